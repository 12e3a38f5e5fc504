#pragma once

#include "parseval/kernels/integer/loops.hpp"

namespace parseval {

/// The adjugate over the determinant of an invertible matrix, through enough small primes to pass twice
/// Hadamard's bound, which bounds every minor. Nothing if the matrix is too large for primes of this size.
std::optional<IntegerQuotient> inverse_through_primes(const Grid<Integer>& x);

}  // namespace parseval
