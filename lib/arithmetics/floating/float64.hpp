// Into and out of the matrices of float64_arithmetic(), with no exact numbers between.
#pragma once

#include "parseval/kernels/grid.hpp"
#include "parseval/matrix/handle.hpp"

namespace parseval {

Matrix float64_matrix(Grid<double> entries);
/// Valid while `x` lives.
const Grid<double>& float64_entries(const Matrix& x);

}  // namespace parseval
