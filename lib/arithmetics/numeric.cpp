#include "parseval/arithmetics/numeric.hpp"

#include <fmt/format.h>

#include "parseval/matrix/generators.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

Contrast contrast_at(const Matrix& x, const Matrix& y, Position at) {
  return {x.is_scalar() ? std::nullopt : std::optional(at), x(at.row, at.col), y(at.row, at.col)};
}

Matrix NumericArithmetic::zeros(Extent rows, Extent cols) const {
  return from_exact(filled(rows.count(), cols.count(), 0));
}

Matrix NumericArithmetic::identity(Extent size) const {
  return from_exact(tridiagonal(size.count(), 0, 1, 0));
}

Matrix NumericArithmetic::shift(const Matrix& x, Index exponent) const {
  return scale(constant(*this, dyadic(1, exponent)), x);
}

Judgement NumericArithmetic::equal(const Matrix& x, const Matrix& y) const {
  const auto at = parseval::first_difference(x, y);
  return at ? Judgement{Answer::no, Basis::certain, contrast_at(x, y, *at)} : Judgement{Answer::yes};
}

Judgement NumericArithmetic::ordered(const Matrix& x, Order order, const Matrix& y,
                                     const Leeway& /*leeway*/) const {
  const Answer answer = has_order(sign(x - y), order);
  if (answer == Answer::cannot_tell) return cannot_tell("order");
  return answer == Answer::no ? Judgement{answer, Basis::certain, contrast_at(x, y, {})} : Judgement{answer};
}

Judgement NumericArithmetic::positive(const Matrix& square, Definiteness wanted,
                                      const Leeway& /*leeway*/) const {
  const Answer symmetric = is_symmetric(square);
  if (symmetric == Answer::no) {
    Judgement refusal = equal(square, transpose(square));
    refusal.reason = "the matrix is not symmetric";
    return refusal;
  }
  const Answer answer = symmetric == Answer::yes ? is_positive(square, wanted) : symmetric;
  return answer == Answer::cannot_tell ? cannot_tell("definiteness") : Judgement{answer};
}

void NumericArithmetic::require_symmetric(const Matrix& x, std::string_view name) const {
  if (settle(is_symmetric(x), "symmetry")) return;
  const auto at = asymmetry(x, transpose(x));
  if (!at) return;
  throw Invalid(fmt::format("{0} must be symmetric, but its entry [{1}, {2}] is {3} and [{2}, {1}] is {4}",
                            name, at->row + 1, at->col + 1, describe(x(at->row, at->col)),
                            describe(x(at->col, at->row))));
}

// With R spanning the rows of X and C its columns, X⁺ = R'(C'XR')⁻¹C'.
Matrix NumericArithmetic::pseudoinverse(const Matrix& x) const {
  const std::vector<Index> rows = independent_rows(x);
  if (rows.empty()) return zeros(x.cols(), x.rows());
  if (x.is_square() && static_cast<Index>(rows.size()) == x.rows()) return inverse(x);
  const Matrix mirror = transpose(x);
  const Matrix right = transpose(pick_rows(x, rows));
  const Matrix left = pick_rows(mirror, independent_rows(mirror));
  return right * solve(left * x * right, left);
}

Matrix NumericArithmetic::cholesky(const Matrix& a) const {
  const Ldl factors = ldl(a);
  std::vector<Matrix> roots;
  for (Index k = 0; k < a.rows(); ++k) {
    const Matrix pivot = factors.pivots(k, 0);
    if (parseval::sign(pivot) <= 0) {
      throw Undefined(
          fmt::format("the matrix is not positive definite: pivot {} is {}", k + 1, describe(pivot)));
    }
    roots.push_back(parseval::sqrt(pivot));
  }
  return roots.empty() ? a : factors.L * diag(vcat(roots));
}

}  // namespace parseval
