// Sums of products of balls, by Arb. They keep no digit that the radii would hide, so a run grows cheaper as
// it loses accuracy.
#pragma once

#include "parseval/kernels/grid.hpp"
#include "parseval/numbers/ball.hpp"

namespace parseval {

using Balls = Grid<Ball>;

/// Of two dense grids with equally many entries.
Ball ball_dot(const Balls& x, const Balls& y);
Balls ball_product(const Balls& x, const Balls& y);
/// x + factor · y
Balls ball_combination(const Balls& x, const Ball& factor, const Balls& y);
/// The square matrix with this column on its diagonal.
Balls diagonal_matrix(const Balls& column);
Balls ball_identity(Index size);

/// A bound on the sums of the magnitudes in each row, and so on the 2-norm of a symmetric matrix.
Ball norm_bound(const Balls& x);
/// Every midpoint is below 2 to this power.
Index greatest_exponent(const Balls& x);

/// The midpoints times 2^exponent, as doubles or WideFloats.
template <class Float>
Grid<Float> floats_of(const Balls& x, Index exponent) {
  return map_nonzeros(
      x, [&](Index, Index, const Ball& value) { return scalbln(value, exponent).rounded<Float>(); });
}
/// Exactly x · 2^exponent.
template <class Number>
Balls balls_of(const Grid<Number>& x, Index exponent = 0) {
  return map_nonzeros(x, [&](Index, Index, const Number& value) { return scalbln(Ball(value), exponent); });
}

// These take a square matrix as if it were dense.
Ball dense_determinant(const Balls& a);
/// Nothing unless every matrix in the balls is invertible.
std::optional<Balls> dense_inverse(const Balls& a);

}  // namespace parseval
