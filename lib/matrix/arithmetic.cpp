#include "parseval/matrix/arithmetic.hpp"

#include <fmt/core.h>

#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

void Arithmetic::cannot(std::string_view what) const {
  throw Undecided(fmt::format("{} arithmetic cannot decide {}", name_, what));
}

Matrix Arithmetic::zeros(Index rows, Index cols) const { return from_exact(filled(rows, cols, 0)); }
Matrix Arithmetic::identity(Index size) const { return from_exact(tridiagonal(size, 0, 1, 0)); }

Matrix Arithmetic::to_exact(const Matrix& /*x*/) const { cannot("the value of a number"); }
Matrix Arithmetic::block(const Matrix& /*x*/, Span /*rows*/, Span /*cols*/) const { cannot("entries"); }
Matrix Arithmetic::restrict_to(const Matrix& /*x*/, Region /*region*/) const { cannot("entries"); }
Matrix Arithmetic::kron(const Matrix& /*x*/, const Matrix& /*y*/) const { cannot("Kronecker products"); }
std::optional<Position> Arithmetic::first_difference(const Matrix& /*x*/, const Matrix& /*y*/) const {
  cannot("whether two values are equal");
}
Position Arithmetic::largest_entry(const Matrix& /*x*/) const { cannot("order"); }
Matrix Arithmetic::absolute(const Matrix& /*x*/) const { cannot("order"); }
int Arithmetic::sign(const Matrix& /*scalar*/) const { cannot("order"); }
Matrix Arithmetic::sqrt(const Matrix& /*scalar*/) const { cannot("square roots"); }
Matrix Arithmetic::determinant(const Matrix& /*x*/) const { cannot("determinants"); }
std::vector<Index> Arithmetic::independent_rows(const Matrix& /*x*/) const { cannot("rank"); }
Ldl Arithmetic::ldl(const Matrix& /*x*/) const { cannot("factorizations"); }
bool Arithmetic::is_positive(const Matrix& /*x*/, Definiteness /*wanted*/) const { cannot("definiteness"); }

bool Arithmetic::is_zero(const Matrix& x) const { return !first_difference(x, zeros(x.rows(), x.cols())); }

Arithmetic::StoppingTest Arithmetic::stopping_test(const Matrix& /*first_residual*/) const {
  return [this](const Matrix& residual, Index) { return is_zero(residual); };
}

Matrix Arithmetic::shift(const Matrix& x, Index exponent) const {
  return scale(constant(*this, dyadic(1, exponent)), x);
}

void Arithmetic::require_symmetric(const Matrix& x, std::string_view name) const {
  if (is_symmetric(x)) return;
  const Matrix mirror = transpose(x);
  auto at = first_difference(x, mirror);
  if (at && rounds()) {  // A computed matrix is symmetric only up to rounding.
    const Matrix gap = x - mirror;
    at = largest_entry(gap);
    if (!(Surd(default_tolerance(x.rows())) * max_abs(x) < max_abs(gap))) return;
  }
  if (!at) return;
  throw Invalid(fmt::format("{0} must be symmetric, but its entry [{1}, {2}] is {3} and [{2}, {1}] is {4}",
                            name, at->row + 1, at->col + 1, describe(x(at->row, at->col)),
                            describe(x(at->col, at->row))));
}

// With R spanning the rows of X and C its columns, X⁺ = R'(C'XR')⁻¹C'.
Matrix Arithmetic::pseudoinverse(const Matrix& x) const {
  const std::vector<Index> rows = independent_rows(x);
  if (rows.empty()) return zeros(x.cols(), x.rows());
  if (x.rows() == x.cols() && static_cast<Index>(rows.size()) == x.rows()) return inverse(x);
  const Matrix mirror = transpose(x);
  const Matrix right = transpose(pick_rows(x, rows));
  const Matrix left = pick_rows(mirror, independent_rows(mirror));
  return right * solve(left * x * right, left);
}

}  // namespace parseval
