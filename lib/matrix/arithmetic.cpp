#include "parseval/matrix/arithmetic.hpp"

#include <fmt/format.h>

#include "parseval/numbers/outcome.hpp"

namespace parseval {

void Arithmetic::cannot(std::string_view what) const {
  throw Undecided(fmt::format("{} arithmetic cannot decide {}", name_, what));
}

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
Matrix Arithmetic::shift(const Matrix& /*x*/, Index /*exponent*/) const { cannot("powers of two"); }
Matrix Arithmetic::determinant(const Matrix& /*x*/) const { cannot("determinants"); }
std::vector<Index> Arithmetic::independent_rows(const Matrix& /*x*/) const { cannot("rank"); }
Ldl Arithmetic::ldl(const Matrix& /*x*/) const { cannot("factorizations"); }
bool Arithmetic::is_positive(const Matrix& /*x*/, Definiteness /*wanted*/) const { cannot("definiteness"); }

bool Arithmetic::is_zero(const Matrix& x) const { return !first_difference(x, zeros(x.rows(), x.cols())); }

Arithmetic::StoppingTest Arithmetic::stopping_test(const Matrix& /*first_residual*/) const {
  return [this](const Matrix& residual, Index) { return is_zero(residual); };
}

}  // namespace parseval
