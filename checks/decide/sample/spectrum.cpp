#include "checks/decide/sample/spectrum.hpp"

#include <cmath>

#include "parseval/kernels/dense_float.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/wide_float.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {

Doubles to_doubles(const Matrix& x, const Rational& unit) {
  const Matrix exact = convert(x, exact_arithmetic());
  auto result = Doubles::zeros(x.rows(), x.cols());
  exact_entries(exact).for_each([&](Index i, Index j, const Surd& entry) {
    const Rational value = entry.approximation(entry.plain() != nullptr ? 64 : 40);
    result(i, j) =
        nearest<double>(value.numerator() * unit.denominator(), value.denominator() * unit.numerator());
  });
  charge(300 * static_cast<double>(result.stored()));
  return result;
}

double largest_of(const Doubles& x) {
  double largest = 0;
  for (const double value : x.values) largest = std::max(largest, std::abs(value));
  return largest;
}

Matrix rounded_to_bits(const Doubles& x, int bits) {
  int exponent = 0;
  std::frexp(largest_of(x), &exponent);
  const auto whole = [&](Index, Index, double value) {
    return Integer(std::lround(std::ldexp(value, bits - exponent)));
  };
  return exact_matrix(map_nonzeros(x, whole), dyadic(1, exponent - bits));
}

Spectrum spectrum_of(const Doubles& symmetric) {
  const Index size = symmetric.rows;
  charge(static_cast<double>(size * size * (100 + 5 * size)));
  const auto [values, vectors] = DenseFloat<double>::eigensystem(symmetric, nullptr, true);
  return {{values.values.begin(), values.values.end()}, transposed(vectors)};
}

}  // namespace parseval
