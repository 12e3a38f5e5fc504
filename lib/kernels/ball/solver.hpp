// Solutions of linear systems in balls.
#pragma once

#include <functional>

#include "parseval/kernels/ball/products.hpp"

namespace parseval {

/// From a right side to balls around the solution.
using BallSolver = std::function<Balls(const Balls&)>;

/// `a` must outlive the solver. Throws Undefined if it is singular, and Undecided if it may be.
BallSolver ball_solver(const Balls& a);

}  // namespace parseval
