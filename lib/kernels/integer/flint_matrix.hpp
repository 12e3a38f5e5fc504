#pragma once

#include "parseval/kernels/grid.hpp"
#include "parseval/numbers/integer.hpp"

#include <flint/fmpz_mat.h>

namespace parseval {

/// Owns a dense FLINT matrix, for the kernels that FLINT does best.
class FlintMatrix {
 public:
  FlintMatrix(Index rows, Index cols) {
    require_within_limits(rows, cols, static_cast<double>(rows) * static_cast<double>(cols));
    fmpz_mat_init(matrix_, rows, cols);
  }
  explicit FlintMatrix(const Grid<Integer>& grid) : FlintMatrix(grid.rows, grid.cols) {
    grid.for_each([&](Index i, Index j, const Integer& value) {
      fmpz_set(fmpz_mat_entry(matrix_, i, j), value.raw());
    });
  }
  FlintMatrix(const FlintMatrix&) = delete;
  FlintMatrix& operator=(const FlintMatrix&) = delete;
  ~FlintMatrix() { fmpz_mat_clear(matrix_); }

  fmpz_mat_struct* raw() { return matrix_; }

  /// Moves the entries out.
  Grid<Integer> release() {
    auto grid = Grid<Integer>::zeros(fmpz_mat_nrows(matrix_), fmpz_mat_ncols(matrix_));
    for (Index i = 0; i < grid.rows; ++i) {
      for (Index j = 0; j < grid.cols; ++j) fmpz_swap(grid(i, j).raw(), fmpz_mat_entry(matrix_, i, j));
    }
    return grid;
  }

 private:
  fmpz_mat_t matrix_;
};

}  // namespace parseval
