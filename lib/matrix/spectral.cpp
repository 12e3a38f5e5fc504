#include "parseval/matrix/spectral.hpp"

#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

bool is_empty(const Matrix& x) { return x.rows() == 0 || x.cols() == 0; }

Matrix function_of_symmetric(RealFunction function, const Matrix& a, std::string_view name) {
  require_symmetric(a, name);
  return is_empty(a) ? a : a.arithmetic().matrix_function(function, a.formed());
}

}  // namespace

bool is_known_symmetric(const Matrix& x) {
  return x.is_square() && x.arithmetic().is_symmetric(x) == Answer::yes;
}

Matrix eigenvalues(const Matrix& a, const Matrix& b) {
  require_symmetric(a, "the argument of eigvals");
  if (b) {
    require_shape(b, a.height(), a.height(), "the second argument of eigvals");
    require_symmetric(b, "the second argument of eigvals");
  }
  if (is_empty(a)) return zeros(a.arithmetic(), 0, 1);
  if (b &&
      !b.arithmetic().settle(b.arithmetic().is_positive(b.formed(), Definiteness::definite), "definiteness"))
    throw Undefined("the second argument of eigvals is not positive definite");
  return a.arithmetic().eigenvalues(a.formed(), b ? convert(b, a.arithmetic()).formed() : b);
}

Matrix singular_values(const Matrix& x) {
  return is_empty(x) ? zeros(x.arithmetic(), 0, 1) : x.arithmetic().singular_values(x.formed());
}

Matrix operator_norm(const Matrix& x) {
  const Arithmetic& arithmetic = x.arithmetic();
  if (is_empty(x)) return constant(arithmetic, 0);
  const Matrix formed = x.formed();
  if (!is_known_symmetric(formed)) return singular_values(formed)(0, 0);
  const auto [least, greatest] = arithmetic.ends_of_spectrum(formed);
  return constant(arithmetic, larger(greatest, -least));
}

Matrix condition_number(const Matrix& x) {
  if (is_empty(x)) throw Undefined("an empty matrix has no condition number");
  const Arithmetic& arithmetic = x.arithmetic();
  const Matrix formed = x.formed();
  // A rank is cheap, where to show that a singular value of a large matrix is zero is out of reach.
  std::optional<bool> has_full_rank;
  const auto sign_of_least = [&](const Surd& least) {
    if (least.evident_sign()) return least.sign();
    if (!has_full_rank.has_value()) has_full_rank = rank(formed) == std::min(x.rows(), x.cols());
    return *has_full_rank ? least.sign() : 0;
  };
  if (is_known_symmetric(formed)) {
    const auto [least, greatest] = arithmetic.ends_of_spectrum(formed);
    if (sign_of_least(least) > 0) return constant(arithmetic, greatest / least);
  }
  const Matrix sigma = singular_values(formed);
  const Surd least = value_of(sigma(sigma.rows() - 1, 0));
  if (sign_of_least(least) == 0)
    throw Undefined("the matrix is singular, so its condition number is infinite");
  return constant(arithmetic, value_of(sigma(0, 0)) / least);
}

Matrix energy_norm(const Matrix& v, const Matrix& a) {
  require_shape(a, v.height(), v.height(), "the second argument of norm");
  const Index exponent = excess_exponent(v);
  const Matrix near_one = shifted(v, -exponent);
  const Matrix square = dot(near_one, a * near_one);
  try {
    return shifted(sqrt(square), exponent);
  } catch (const Undecided&) {  // It is too near zero to show its sign, which A may vouch for.
    if (!a.arithmetic().shows_values() || !is_positive(a, Definiteness::semidefinite)) throw;
    return a.arithmetic().root_of_nonnegative(square);
  }
}

Matrix matrix_sqrt(const Matrix& a) {
  return function_of_symmetric(RealFunction::sqrt, a, "the argument of sqrtm");
}

Matrix matrix_log(const Matrix& a) {
  return function_of_symmetric(RealFunction::log, a, "the argument of logm");
}

Matrix log_determinant(const Matrix& a) {
  require_symmetric(a, "the argument of logdet");
  return a.arithmetic().log_determinant(a.formed());
}

Matrix function_of(RealFunction function, const Matrix& scalar) {
  if ((function == RealFunction::log || function == RealFunction::log10) && sign(scalar) <= 0)
    throw Undefined("the logarithm of a number that is not positive, " + describe(scalar));
  return scalar.arithmetic().apply(function, scalar.formed());
}

}  // namespace parseval
