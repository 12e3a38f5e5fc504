// Factorizations of dense floating-point grids, by Eigen. T is float, double or WideFloat.
#pragma once

#include <memory>

#include "parseval/kernels/grid.hpp"

namespace parseval {

template <class T>
struct DenseFloat {
  /// The lower factor of a symmetric matrix; nothing if a pivot is not positive.
  static std::optional<Grid<T>> cholesky(const Grid<T>& a);

  struct Eigensystem {
    Grid<T> values;   ///< A column, ascending. They are NaN if the iteration fails.
    Grid<T> vectors;  ///< One in each column, with V'BV = I.
  };
  /// A v = λ B v, for a symmetric A and an spd B, which is I if it is null.
  static Eigensystem eigensystem(const Grid<T>& a, const Grid<T>* b, bool with_vectors);
  /// A column, descending.
  static Grid<T> singular_values(const Grid<T>& x);

  /// Singular values of at most max(m, n)·ε times the largest count as zero, as in MATLAB and SciPy.
  static Grid<T> pseudoinverse(const Grid<T>& x);
};

}  // namespace parseval
