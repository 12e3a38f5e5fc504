// Columns of doubles. The rounding of these is of the size that an audit allows for anyway.
#pragma once

#include <valarray>

#include "parseval/matrix/matrix.hpp"

namespace parseval::auditing {

using Vector = std::valarray<double>;

double dot(const Vector& x, const Vector& y);
double norm(const Vector& x);
bool is_finite(const Vector& x);

// These take float64 matrices.
Vector operator*(const Matrix& a, const Vector& x);
Vector column_of(const Matrix& x, Index column);
Vector row_of(const Matrix& x, Index row);
/// The binary exponent of the largest entry; 0 if there is none.
int exponent_of(const Vector& x);
Vector times_power_of_two(Vector x, int exponent);

}  // namespace parseval::auditing
