// Small matrices in double precision. They only steer the search; no verdict rests on them.
#pragma once

#include "parseval/kernels/grid.hpp"
#include "parseval/matrix/matrix.hpp"

namespace parseval {

using Doubles = Grid<double>;

/// Past this many rows or columns, the search does without.
constexpr Index most_for_steering = 64;

/// x / unit, dense.
Doubles to_doubles(const Matrix& x, const Rational& unit);
/// Rounded to whole multiples of one power of two, so that the largest entry has `bits` bits.
Matrix rounded_to_bits(const Doubles& x, int bits);
double largest_of(const Doubles& x);

/// symmetric = vectors' · diag(values) · vectors
struct Spectrum {
  std::vector<double> values;  ///< Ascending.
  Doubles vectors;             ///< One in each row.
};
Spectrum spectrum_of(const Doubles& symmetric);

}  // namespace parseval
