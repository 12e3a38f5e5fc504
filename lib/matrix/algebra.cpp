#include "parseval/matrix/algebra.hpp"

#include <fmt/format.h>

#include "parseval/matrix/generators.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

Matrix solve(const Matrix& a, const Matrix& b) {
  require_square(a, "the matrix of a linear system");
  if (!a.is_scalar()) require_shape(b, a.height(), b.width(), "the right side");
  return a.is_scalar() ? b / a : inverse(a) * b;
}

Matrix pseudoinverse(const Matrix& x) { return x.arithmetic().pseudoinverse(x.formed()); }

Matrix power(const Matrix& x, const Integer& exponent) {
  require_square(x, "the base of a power");
  if (exponent.sign() < 0)
    return power(x.is_scalar() ? constant(x.arithmetic(), 1) / x : inverse(x), -exponent);
  if (is_zero(exponent)) return identity(x.arithmetic(), x.height());
  Matrix result = x;
  for (Index bit = exponent.bits() - 2; bit >= 0; --bit) {
    // Numbers that have grown this long go on growing at their rate; refuse before they fill the memory.
    const Index length = x.arithmetic().growing_bits(result);
    if (length > 100'000 && (Integer(length) << (bit + 1)) > limits::power_bits)
      throw Undecided(
          fmt::format("this power would be longer than the limit of {} bits", limits::power_bits));
    result = result * result;
    if (fmpz_tstbit(exponent.raw(), bit) != 0) result = result * x;
  }
  return result;
}

Matrix determinant(const Matrix& x) {
  require_square(x, "the argument of det");
  return x.arithmetic().determinant(x.formed());
}

Index rank(const Matrix& x) { return x.arithmetic().rank(x.formed()); }

Matrix pick_rows(const Matrix& x, const std::vector<Index>& rows) {
  std::vector<Matrix> picked;
  picked.reserve(rows.size());
  for (const Index i : rows) picked.push_back(block(x, {i, 1}, {0, x.cols()}));
  return vcat(picked);
}

Matrix symmetric_kron(const Matrix& w, const Matrix& v) {
  require_square(w, "the first argument of symkron");
  require_shape(v, w.rows(), w.rows(), "the second argument of symkron");
  const Matrix product = kron(w, v);
  const Matrix g = convert(symmetrizer(w.rows()), w.arithmetic());
  return g * product * g;
}

Ldl ldl(const Matrix& a) {
  require_symmetric(a, "a matrix to factor");
  return a.arithmetic().ldl(a.formed());
}

Matrix cholesky(const Matrix& a) {
  require_symmetric(a, "a matrix to factor");
  return a.arithmetic().cholesky(a.formed());
}

bool is_positive(const Matrix& x, Definiteness wanted) {
  const Matrix formed = x.formed();
  const Arithmetic& arithmetic = x.arithmetic();
  return x.is_square() && arithmetic.settle(arithmetic.is_symmetric(formed), "symmetry") &&
         arithmetic.settle(arithmetic.is_positive(formed, wanted), "definiteness");
}

void require_symmetric(const Matrix& x, std::string_view name) {
  require_square(x, name);
  if (const Implicit* implicit = x.storage().implicit()) {
    try {
      x.arithmetic().require_symmetric(implicit->symmetry_witness(), name);
      return;
    } catch (const Invalid&) {  // The message should quote entries of x itself.
      x.arithmetic().require_symmetric(x.formed(), name);
      throw;
    }
  }
  x.arithmetic().require_symmetric(x, name);
}

Surd max_abs(const Matrix& x) {
  if (x.rows() == 0 || x.cols() == 0) return {};
  return value_of(x.arithmetic().greatest_magnitude(x.formed()));
}

Rational size_of(const Matrix& x) {
  const Surd size = max_abs(x);
  return size.approximation(size.plain() != nullptr ? 64 : 16);
}

Surd relative_error(const Matrix& x, const Matrix& y) {
  const Surd gap = max_abs(x - y);
  const Surd size = is_blank(gap) ? 1 : max_abs(y);
  return is_zero(size) && is_zero(gap) ? Surd() : gap / size;
}

Index excess_exponent(const Matrix& x) { return x.arithmetic().excess_exponent(x); }

Matrix shifted(const Matrix& x, Index exponent) {
  return exponent == 0 ? x : x.arithmetic().shift(x.formed(), exponent);
}

Matrix frobenius(const Matrix& x) {
  if (x.height().is_open() || x.width().is_open())
    return sqrt(trace(x.height() == 1 ? x * transpose(x) : dot(x, x)));
  const Index exponent = excess_exponent(x);
  const Matrix near_one = shifted(x, -exponent);
  // A sparse matrix is too large to stack.
  constexpr double most_stacked = 1e7;
  const bool stack =
      x.cols() != 1 && static_cast<double>(x.rows()) * static_cast<double>(x.cols()) <= most_stacked;
  const Matrix entries = stack ? vec(near_one) : near_one;
  return shifted(x.arithmetic().root_of_nonnegative(trace(dot(entries, entries))), exponent);
}

}  // namespace parseval
