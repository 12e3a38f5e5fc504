#include "parseval/arithmetics/numeric.hpp"

#include <fmt/format.h>

#include "parseval/arithmetics/lazy_spectrum.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/matrix/spectral.hpp"
#include "parseval/numbers/decimal.hpp"

namespace parseval {
namespace {

std::vector<Surd> eigenvalues_in(const Arithmetic& arithmetic, const Matrix& a, const Matrix& b = {}) {
  if (!arithmetic.shows_values()) arithmetic.cannot("eigenvalues");
  return exact_eigenvalues(arithmetic.to_exact(a), b ? arithmetic.to_exact(b) : b);
}

Matrix column_of(const std::vector<Surd>& values) {
  return exact_matrix(
      Grid<Surd>{static_cast<Index>(values.size()), 1, {values.begin(), values.end()}, {}, {}});
}

}  // namespace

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
  const Matrix entry = x(at->row, at->col);
  const Matrix image = x(at->col, at->row);
  std::string message =
      fmt::format("{0} must be symmetric, but its entry [{1}, {2}] is {3} and [{2}, {1}] is {4}", name,
                  at->row + 1, at->col + 1, describe(entry), describe(image));
  const Rational rounding_of_a_float(1, 100'000);
  if (shows_values() && size_of(x - transpose(x)) < rounding_of_a_float * size_of(x)) {
    message += fmt::format("; they differ by {}, and if that is rounding, use (X + X') / 2 for the matrix X",
                           decimal_text(size_of(entry - image), 2));
  }
  throw Invalid(message);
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

Matrix NumericArithmetic::sqrt(const Matrix& scalar) const {
  if (sign(scalar) == Sign::negative)
    throw Undefined("the square root of a negative number, " + describe(scalar));
  return root_of_nonnegative(scalar);
}

Matrix NumericArithmetic::root_of_nonnegative(const Matrix& /*scalar*/) const { cannot("square roots"); }

Matrix NumericArithmetic::singular_values(const Matrix& x) const {
  const bool is_definite = is_known_symmetric(x) && is_positive(x, Definiteness::definite) == Answer::yes;
  const Matrix tall = x.rows() < x.cols() ? transpose(x) : x;
  std::vector<Surd> values = eigenvalues_in(*this, is_definite ? x : multiply(transpose(tall), tall));
  if (!is_definite) {
    for (Surd& value : values) value = parseval::apply(RealFunction::sqrt, value);
  }
  std::reverse(values.begin(), values.end());
  return from_exact(column_of(values));
}

Matrix NumericArithmetic::eigenvalues(const Matrix& a, const Matrix& b) const {
  return from_exact(column_of(eigenvalues_in(*this, a, b)));
}

std::pair<Surd, Surd> NumericArithmetic::ends_of_spectrum(const Matrix& a) const {
  const Matrix values = eigenvalues(a, {});
  return {value_of(values(0, 0)), value_of(values(a.rows() - 1, 0))};
}

Undefined NumericArithmetic::not_real(RealFunction function) {
  return Undefined(function == RealFunction::sqrt
                       ? "the square root of a matrix with a negative eigenvalue"
                       : "the logarithm of a matrix that is not positive definite");
}

Matrix NumericArithmetic::matrix_function(RealFunction function, const Matrix& a) const {
  if (!settle(is_positive(
                  a, function == RealFunction::sqrt ? Definiteness::semidefinite : Definiteness::definite),
              "eigenvalues"))
    throw not_real(function);
  return from_exact(exact_matrix_function(function, to_exact(a)));
}

Matrix NumericArithmetic::log_determinant(const Matrix& a) const {
  return function_of(RealFunction::log, determinant(a));
}

}  // namespace parseval
