#include "parseval/proof/blocks.hpp"

namespace parseval {
namespace {

using Kind = Term::Kind;

Blocks identity_blocks(const std::vector<Extent>& parts, const Rational& factor = 1) {
  Blocks result = zero_blocks(parts, parts);
  for (std::size_t k = 0; k < parts.size(); ++k) result(k, k).add(Monomial(), factor);
  return result;
}

}  // namespace

Blocks zero_blocks(std::vector<Extent> rows, std::vector<Extent> cols) {
  Blocks result{std::move(rows), std::move(cols), {}};
  for (const Extent height : result.rows) {
    for (const Extent width : result.cols) result.entries.push_back({height, width});
  }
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

const Blocks& Expander::of(const Term& term) {
  if (const auto known = known_.find(&term); known != known_.end()) return known->second;
  Blocks result = compute(term);
  return known_[&term] = std::move(result);
}

Blocks Expander::difference(const Matrix& left, const Matrix& right) {
  const Blocks& first = of(term_of(left));
  return sum(first, of(term_of(right)), -1);
}

Blocks Expander::product(const Blocks& x, const Blocks& y) const {
  Blocks result = zero_blocks(x.rows, y.cols);
  for (std::size_t i = 0; i < x.rows.size(); ++i) {
    for (std::size_t j = 0; j < y.cols.size(); ++j) {
      for (std::size_t k = 0; k < x.cols.size(); ++k)
        result(i, j).add(alphabet_.product(x(i, k), y(k, j)), 1);
    }
  }
  return result;
}

Blocks Expander::transposed(const Blocks& x) const {
  Blocks result = zero_blocks(x.cols, x.rows);
  for (std::size_t i = 0; i < x.rows.size(); ++i) {
    for (std::size_t j = 0; j < x.cols.size(); ++j) result(j, i) = alphabet_.transposed(x(i, j));
  }
  return result;
}

std::vector<std::pair<std::string, Blocks>> Expander::equations_of(Kind kind, const Blocks& x,
                                                                   const Blocks& z) const {
  const Blocks xz = product(x, z);
  const Blocks zx = product(z, x);
  if (kind == Kind::inverse) {
    return {{"inv(X) * X == I", sum(zx, identity_blocks(x.rows), -1)},
            {"X * inv(X) == I", sum(xz, identity_blocks(x.rows), -1)}};
  }
  return {{"X * pinv(X) * X == X", sum(product(xz, x), x, -1)},
          {"pinv(X) * X * pinv(X) == pinv(X)", sum(product(zx, z), z, -1)},
          {"(X * pinv(X))' == X * pinv(X)", sum(transposed(xz), xz, -1)},
          {"(pinv(X) * X)' == pinv(X) * X", sum(transposed(zx), zx, -1)}};
}

Blocks Expander::compute(const Term& term) {
  Blocks result = zero_blocks(term.rows.parts(), term.cols.parts());
  if (term.kind == Kind::zero) return result;
  if (term.kind == Kind::number || term.kind == Kind::identity)
    return identity_blocks(result.rows, term.kind == Kind::number ? term.number : 1);
  if (term.operands.empty()) return atom(term);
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
    default: return atom(term);
  }
}

}  // namespace parseval
