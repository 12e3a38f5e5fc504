#include "parseval/proof/expansion.hpp"

#include <fmt/format.h>

namespace parseval {
namespace {

using Kind = Term::Kind;

Blocks zero_blocks(std::vector<Extent> rows, std::vector<Extent> cols) {
  Blocks result{std::move(rows), std::move(cols), {}};
  for (const Extent height : result.rows) {
    for (const Extent width : result.cols) result.entries.push_back({height, width});
  }
  return result;
}

Blocks identity_blocks(const std::vector<Extent>& parts, const Rational& factor = 1) {
  Blocks result = zero_blocks(parts, parts);
  for (std::size_t k = 0; k < parts.size(); ++k) result(k, k).add(Monomial(), factor);
  return result;
}

Blocks sum(Blocks x, const Blocks& y, const Rational& factor) {
  for (std::size_t k = 0; k < x.entries.size(); ++k) x.entries[k].add(y.entries[k], factor);
  return x;
}

bool same(const Blocks& x, const Blocks& y) {
  return x.rows == y.rows && x.cols == y.cols &&
         std::equal(x.entries.begin(), x.entries.end(), y.entries.begin(),
                    [](const Polynomial& a, const Polynomial& b) { return a.terms == b.terms; });
}

}  // namespace

Expansion::Expansion(const std::vector<Matrix>& letters, Notation& notation, Strategy strategy)
    : notation_(notation), strategy_(strategy) {
  for (std::size_t k = 0; k < letters.size(); ++k) {
    const Term& letter = term_of(letters[strategy.reversed ? letters.size() - 1 - k : k]);
    const bool symmetric = letter.property != Property::none && letter.property != Property::invertible;
    known_[&letter] = {
        {letter.rows}, {letter.cols}, {alphabet_.add(letter.name, letter.rows, letter.cols, symmetric, 1)}};
  }
}

const Blocks& Expansion::of(const Term& term) {
  if (const auto known = known_.find(&term); known != known_.end()) return known->second;
  Blocks result = compute(term);
  return known_[&term] = std::move(result);
}

Blocks Expansion::difference(const Matrix& left, const Matrix& right) {
  const Blocks& first = of(term_of(left));
  return sum(first, of(term_of(right)), -1);
}

void Expansion::assume(const std::string& rule, const std::string& of, const Blocks& zero) {
  for (std::size_t k = 0; k < zero.entries.size(); ++k) premises_.push_back({rule, of, k, zero.entries[k]});
}

Blocks Expansion::product(const Blocks& x, const Blocks& y) const {
  Blocks result = zero_blocks(x.rows, y.cols);
  for (std::size_t i = 0; i < x.rows.size(); ++i) {
    for (std::size_t j = 0; j < y.cols.size(); ++j) {
      for (std::size_t k = 0; k < x.cols.size(); ++k)
        result(i, j).add(alphabet_.product(x(i, k), y(k, j)), 1);
    }
  }
  return result;
}

Blocks Expansion::transposed(const Blocks& x) const {
  Blocks result = zero_blocks(x.cols, x.rows);
  for (std::size_t i = 0; i < x.rows.size(); ++i) {
    for (std::size_t j = 0; j < x.cols.size(); ++j) result(j, i) = alphabet_.transposed(x(i, j));
  }
  return result;
}

Blocks Expansion::invert(const Term& term) {
  const Blocks& x = of(term.operand(0));
  for (const Inverse& known : inverses_) {
    if (known.kind == term.kind && same(known.argument, x)) return known.letters;
  }
  int weight = 1;
  for (const Polynomial& entry : x.entries) {
    if (strategy_.heavy_inverses && !entry.terms.empty())
      weight = std::max(weight, entry.terms.begin()->first.weight + 1);
  }
  const std::string name = notation_.name(term, "Z");
  Blocks z = zero_blocks(x.cols, x.rows);
  for (std::size_t k = 0; k < z.entries.size(); ++k) {
    Polynomial& entry = z.entries[k];
    entry = alphabet_.add(z.entries.size() == 1 ? name : fmt::format("{}{{{}}}", name, k + 1), entry.rows,
                          entry.cols, false, weight);
  }
  inverses_.push_back({term.kind, x, z});

  const std::string argument = notation_.text(term.operand(0));
  const Blocks xz = product(x, z);
  const Blocks zx = product(z, x);
  if (term.kind == Kind::inverse) {
    inverted_.push_back(&term.operand(0));
    assume("inv(X) * X == I", argument, sum(zx, identity_blocks(x.rows), -1));
    assume("X * inv(X) == I", argument, sum(xz, identity_blocks(x.rows), -1));
  } else {
    assume("X * pinv(X) * X == X", argument, sum(product(xz, x), x, -1));
    assume("pinv(X) * X * pinv(X) == pinv(X)", argument, sum(product(zx, z), z, -1));
    assume("(X * pinv(X))' == X * pinv(X)", argument, sum(transposed(xz), xz, -1));
    assume("(pinv(X) * X)' == pinv(X) * X", argument, sum(transposed(zx), zx, -1));
  }
  return z;
}

Blocks Expansion::compute(const Term& term) {
  Blocks result = zero_blocks(term.rows.parts(), term.cols.parts());
  if (term.kind == Kind::zero) return result;
  if (term.kind == Kind::number || term.kind == Kind::identity)
    return identity_blocks(result.rows, term.kind == Kind::number ? term.number : 1);
  const Blocks& first = of(term.operand(0));
  switch (term.kind) {
    case Kind::named: return first;
    case Kind::sum: return sum(first, of(term.operand(1)), 1);
    case Kind::negative: return sum(result, first, -1);
    case Kind::product: return product(first, of(term.operand(1)));
    case Kind::transpose: return transposed(first);
    case Kind::scaled: {
      const Polynomial factor = alphabet_.without_loops(first.entries.front());
      result = of(term.operand(1));
      for (Polynomial& entry : result.entries) entry = alphabet_.product(factor, entry);
      return result;
    }
    case Kind::across:
    case Kind::down: {
      const bool across = term.kind == Kind::across;
      std::size_t offset = 0;
      for (const Matrix& operand : term.operands) {
        const Blocks& part = of(term_of(operand));
        for (std::size_t k = 0; k < part.entries.size(); ++k) {
          result(k / part.cols.size() + (across ? 0 : offset), k % part.cols.size() + (across ? offset : 0)) =
              part.entries[k];
        }
        offset += across ? part.cols.size() : part.rows.size();
      }
      return result;
    }
    default: return invert(term);
  }
}

}  // namespace parseval
