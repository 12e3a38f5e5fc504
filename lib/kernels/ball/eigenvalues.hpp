// Certified eigenvalues and functions of symmetric matrices. Floats of `bits` bits find the answer, and balls
// bound what those left undone, so nothing here trusts the floats. Where no bound comes of it, the balls are
// not finite.
#pragma once

#include "parseval/kernels/ball/products.hpp"

namespace parseval {

/// A v = λ B v, for a symmetric A and an spd B.
struct BallPencil {
  Balls a;
  std::optional<Balls> b{};  ///< Nothing for I.
};

/// The work of the two functions that take all eigenvectors.
double cost_of_eigensystem(Index size, Index bits);

/// Ascending, with multiplicity.
std::vector<Ball> enclose_eigenvalues(const BallPencil& pencil, Index bits);

/// The square root of a semidefinite matrix, or the logarithm of a definite one.
Balls enclose_function(RealFunction function, const Balls& a, Index bits);

}  // namespace parseval
