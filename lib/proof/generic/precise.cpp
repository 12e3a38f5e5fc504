#include "parseval/proof/generic/precise.hpp"

#include "parseval/numbers/wide_float.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {

Precise::Precise(const Rational& value) {
  if (value.is_integer() && value.bits() < 50) {
    high = static_cast<double>(*value.numerator().small());
    return;
  }
  constexpr double largest = 1e100;
  high = std::clamp(nearest<double>(value.numerator(), value.denominator()), -largest, largest);
  const Rational rest = value - exact_value(high);
  if (size() < largest) low = nearest<double>(rest.numerator(), rest.denominator());
}

double Dense::size() const {
  double largest = 0;
  for (const Precise& entry : entries) largest = std::max(largest, entry.size());
  return largest;
}

Dense Dense::transposed() const {
  Dense result{cols, rows, entries};
  for (Index k = 0; k < rows * cols; ++k) result.entries[k % cols * rows + k / cols] = entries[k];
  return result;
}

Dense operator*(const Dense& x, const Dense& y) {
  if (x.entries.size() == 1 || y.entries.size() == 1) {
    Dense result = x.entries.size() == 1 ? y : x;
    for (Precise& entry : result.entries) entry = entry * (x.entries.size() == 1 ? x : y).entries[0];
    return result;
  }
  const Index inner = std::min(x.cols, y.rows);
  charge(12.0 * static_cast<double>(x.rows * inner * y.cols));
  Dense result{x.rows, y.cols, std::vector<Precise>(x.rows * y.cols)};
  for (Index i = 0; i < x.rows; ++i) {
    for (Index j = 0; j < y.cols; ++j) {
      Precise& sum = result.entries[i * y.cols + j];
      for (Index k = 0; k < inner; ++k) sum = sum + x.entries[i * x.cols + k] * y.entries[k * y.cols + j];
    }
  }
  return result;
}

}  // namespace parseval
