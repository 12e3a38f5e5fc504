#include "parseval/audit/vector.hpp"

#include <cmath>

#include "parseval/arithmetics/floating/float64.hpp"
#include "parseval/kernels/product.hpp"

namespace parseval::auditing {

double dot(const Vector& x, const Vector& y) {
  return on_vector_unit<double>([&] { return dot_product(std::begin(x), std::begin(y), std::ssize(x)); });
}

double norm(const Vector& x) { return std::sqrt(dot(x, x)); }

bool is_finite(const Vector& x) {
  return std::all_of(std::begin(x), std::end(x), [](double value) { return std::isfinite(value); });
}

Vector operator*(const Matrix& a, const Vector& x) {
  return column_of(a * float64_matrix({std::ssize(x), 1, {std::begin(x), std::end(x)}, {}, {}}), 0);
}

Vector column_of(const Matrix& x, Index column) {
  const Grid<double>& grid = float64_entries(x);
  if (grid.cols == 1 && !grid.is_sparse()) return {grid.values.data(), grid.values.size()};
  Vector entries(grid.rows);
  for (Index i = 0; i < grid.rows; ++i) entries[i] = grid.at(i, column);
  return entries;
}

Vector row_of(const Matrix& x, Index row) {
  Vector entries(x.cols());
  float64_entries(x).for_row(row, [&](Index j, double value) { entries[j] = value; });
  return entries;
}

int exponent_of(const Vector& x) {
  const double largest = x.size() == 0 ? 0 : std::abs(x).max();
  return largest > 0 && std::isfinite(largest) ? std::ilogb(largest) : 0;
}

// In two factors, since the power itself may be out of range.
Vector times_power_of_two(Vector x, int exponent) {
  x = x * std::ldexp(1, exponent / 2) * std::ldexp(1, exponent - exponent / 2);
  return x;
}

}  // namespace parseval::auditing
