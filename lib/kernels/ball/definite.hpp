// Definiteness of a symmetric matrix that is known only to lie in balls.
#pragma once

#include "parseval/kernels/ball/products.hpp"

namespace parseval {

/// A positive number below every eigenvalue, by up to 16 bits. Nothing unless double precision shows that the
/// matrix is definite.
std::optional<Ball> eigenvalue_floor(const Balls& symmetric);

/// Throws Undecided where the balls cannot tell.
bool balls_are_positive(const Balls& symmetric, Definiteness wanted);

}  // namespace parseval
