// Matrices of balls and nothing else. What they cannot tell is Undecided.
#pragma once

#include "parseval/kernels/ball/products.hpp"
#include "parseval/matrix/arithmetic.hpp"
#include "parseval/numbers/effort.hpp"

namespace parseval {

std::unique_ptr<const Arithmetic> make_plain_ball_arithmetic(Effort effort);

/// Of a formed matrix of such an arithmetic.
const Balls& balls_in(const Matrix& x);

}  // namespace parseval
