#include "parseval/proof/squares.hpp"

#include <span>

#include "parseval/matrix/algebra.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using Kind = Term::Kind;

struct Factors {
  std::vector<Matrix> scalars;
  std::vector<Matrix> matrices;
};

void collect(const Matrix& x, bool transposed, bool as_scalar, Factors& factors) {
  charge(100);
  const Term& term = term_of(x);
  if (term.kind == Kind::named || term.kind == Kind::transpose) {
    collect(term.operands[0], transposed != (term.kind == Kind::transpose), as_scalar, factors);
  } else if (term.kind == Kind::scaled) {
    collect(term.operands[0], false, true, factors);
    collect(term.operands[1], transposed, as_scalar || x.is_scalar(), factors);
  } else if (as_scalar) {
    factors.scalars.push_back(x);
  } else if (term.kind == Kind::product) {
    collect(term.operands[transposed ? 1 : 0], transposed, false, factors);
    collect(term.operands[transposed ? 0 : 1], transposed, false, factors);
  } else if (term.kind != Kind::identity) {
    factors.matrices.push_back(transposed ? transpose(x) : x);
  }
}

Squares congruence(const Matrix& outer, Squares inner) {
  Matrix value = outer * inner.value * transpose(outer);
  return {Squares::Kind::congruence, std::move(value), {std::move(inner)}, outer};
}

Squares unit(const Arithmetic& arithmetic, Extent size) {
  return {Squares::Kind::plain, identity(arithmetic, size)};
}

std::optional<Squares> nest(std::span<const Matrix> factors, const Arithmetic& arithmetic, Extent size) {
  if (factors.empty()) return unit(arithmetic, size);
  const Matrix& first = factors.front();
  if (factors.size() == 1)
    return guess_squares(term_of(first).kind == Kind::transpose ? term_of(first).operands[0] : first);
  if (first.width() != factors.back().height()) return std::nullopt;
  auto inner = nest(factors.subspan(1, factors.size() - 2), arithmetic, first.width());
  return inner ? std::optional(congruence(first, std::move(*inner))) : std::nullopt;
}

std::optional<Squares> guess_product(const Matrix& x) {
  Factors factors;
  collect(x, false, false, factors);
  auto result = nest(factors.matrices, x.arithmetic(), x.height());
  auto& scalars = factors.scalars;
  while (result && !scalars.empty()) {
    const Matrix scalar = scalars.back();
    scalars.pop_back();
    const auto twin = std::find_if(scalars.begin(), scalars.end(),
                                   [&](const Matrix& other) { return other.same_object(scalar); });
    auto factor = twin == scalars.end() ? guess_squares(scalar) : congruence(scalar, unit(x.arithmetic(), 1));
    if (twin != scalars.end()) scalars.erase(twin);
    if (!factor) return std::nullopt;
    Matrix value = factor->value * result->value;
    result = Squares{Squares::Kind::scaled, std::move(value), {std::move(*factor), std::move(*result)}};
  }
  return result;
}

}  // namespace

std::optional<Squares> guess_squares(const Matrix& x) {
  charge(100);
  const Term& term = term_of(x);
  if (x.height() != x.width()) return std::nullopt;
  switch (term.kind) {
    case Kind::letter:
    case Kind::number:
    case Kind::identity:
    case Kind::zero: {
      const bool plain = term.kind == Kind::letter
                             ? term.property == Property::semidefinite || term.property == Property::definite
                             : term.number.sign() >= 0;
      return plain ? std::optional(Squares{Squares::Kind::plain, x}) : std::nullopt;
    }
    case Kind::named:
    case Kind::transpose: return guess_squares(term.operands[0]);
    case Kind::scaled:
    case Kind::product: return guess_product(x);
    case Kind::sum: {
      auto left = guess_squares(term.operands[0]);
      auto right = guess_squares(term.operands[1]);
      if (!left || !right) return std::nullopt;
      Matrix value = left->value + right->value;
      return Squares{Squares::Kind::sum, std::move(value), {std::move(*left), std::move(*right)}};
    }
    case Kind::inverse:
    case Kind::pseudoinverse: {
      auto inner = guess_squares(term.operands[0]);
      if (!inner) return std::nullopt;
      const bool proper = term.kind == Kind::inverse;
      // The inverse is that of the user's own formula, since only that one is assumed to exist.
      return Squares{proper ? Squares::Kind::inverse : Squares::Kind::pseudoinverse,
                     x,
                     {std::move(*inner)},
                     term.operands[0]};
    }
    default: return std::nullopt;
  }
}

}  // namespace parseval
