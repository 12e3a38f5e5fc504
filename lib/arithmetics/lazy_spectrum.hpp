// Eigenvalues and functions of exact symmetric matrices, as exact numbers. Those of a small rational matrix
// are the roots of its characteristic polynomial. Any other is enclosed numerically when it is read, and is
// found as such a root only for a tie.
#pragma once

#include "parseval/matrix/arithmetic.hpp"

namespace parseval {

/// Ascending. `b` is spd, or no matrix.
std::vector<Surd> exact_eigenvalues(const Matrix& a, const Matrix& b);

/// The square root of a semidefinite matrix, or the logarithm of a definite one.
Matrix exact_matrix_function(RealFunction function, const Matrix& a);

}  // namespace parseval
