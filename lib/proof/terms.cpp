#include "parseval/proof/terms.hpp"

#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

/// Formulas are walked by recursion, so this also bounds the stack.
constexpr Index most_terms = 5000;

struct FormalInverse final : Factorization {
  explicit FormalInverse(Matrix inverse) : value(std::move(inverse)) {}
  Matrix solve(const Matrix& right_side) const override { return value * right_side; }
  Matrix inverse() const override { return value; }

  Matrix value;
};

}  // namespace

const Term& Term::operand(std::size_t k) const { return term_of(operands[k]); }

// An implicit matrix keeps its formed self alive.
const Term& term_of(const Matrix& x) { return static_cast<const Term&>(x.formed().storage()); }

Extent SymbolicArithmetic::open_size(std::string name) const {
  return Extent(open_sizes_.emplace_back(Extent::Open{std::move(name), {}}));
}

Matrix SymbolicArithmetic::make(Term::Kind kind, Extent rows, Extent cols,
                                std::vector<Matrix> operands) const {
  if (++terms_made_ > most_terms)
    throw Undecided("the formula is past the limit of " + std::to_string(most_terms) + " operations");
  return Matrix(std::make_shared<Term>(*this, kind, rows, cols, std::move(operands)));
}

Matrix SymbolicArithmetic::letter(std::string name, Extent rows, Extent cols, Property property) const {
  auto term = std::make_shared<Term>(*this, Term::Kind::letter, rows, cols);
  term->name = std::move(name);
  term->property = property;
  return Matrix(std::move(term));
}

Matrix SymbolicArithmetic::named(const Matrix& x, std::string name) const {
  if (term_of(x).kind == Term::Kind::number) return x;
  auto term =
      std::make_shared<Term>(*this, Term::Kind::named, x.height(), x.width(), std::vector{x.formed()});
  term->name = std::move(name);
  return Matrix(std::move(term));
}

Matrix SymbolicArithmetic::number(Rational value) const {
  auto term = std::make_shared<Term>(*this, Term::Kind::number, 1, 1);
  term->number = std::move(value);
  return Matrix(std::move(term));
}

Matrix SymbolicArithmetic::from_exact(const Matrix& x) const {
  const auto value = x.is_scalar() ? value_of(x).rational() : std::nullopt;
  if (!value) cannot("a claim about one particular matrix or square root");
  return number(*value);
}

Matrix SymbolicArithmetic::scale(const Matrix& scalar, const Matrix& x) const {
  const Term& factor = term_of(scalar);
  if (factor.kind == Term::Kind::number && factor.number.is_one()) return x;
  if (factor.kind == Term::Kind::number && term_of(x).kind == Term::Kind::number)
    return number(factor.number * term_of(x).number);
  return make(Term::Kind::scaled, x.height(), x.width(), {scalar, x});
}

Matrix SymbolicArithmetic::divide(const Matrix& x, const Matrix& scalar) const {
  const Term& divisor = term_of(scalar);
  const Matrix inverse =
      divisor.kind == Term::Kind::number ? number(reciprocal(divisor.number)) : factor(scalar)->inverse();
  const bool of_one = term_of(x).kind == Term::Kind::number && term_of(x).number.is_one();
  return of_one ? inverse : scale(inverse, x);
}

Matrix SymbolicArithmetic::rearrange(const Matrix& x, Layout layout) const {
  if (layout != Layout::transpose) cannot("diag, vec or trace");
  return make(Term::Kind::transpose, x.width(), x.height(), {x});
}

Matrix SymbolicArithmetic::join(const std::vector<Matrix>& parts, Direction direction) const {
  const bool across = direction == Direction::across;
  Extent::Open total;
  for (const Matrix& part : parts) {
    for (const Extent piece : (across ? part.width() : part.height()).parts()) {
      total.name += (total.parts.empty() ? "" : " + ") + piece.text();
      total.parts.push_back(piece);
    }
  }
  const auto known = std::find_if(open_sizes_.begin(), open_sizes_.end(),
                                  [&](const Extent::Open& other) { return other.parts == total.parts; });
  const Extent length(known != open_sizes_.end() ? *known : open_sizes_.emplace_back(std::move(total)));
  return across ? make(Term::Kind::across, parts.front().height(), length, parts)
                : make(Term::Kind::down, length, parts.front().width(), parts);
}

std::shared_ptr<const Factorization> SymbolicArithmetic::factor(const Matrix& x) const {
  return std::make_shared<FormalInverse>(make(Term::Kind::inverse, x.height(), x.width(), {x}));
}

}  // namespace parseval
