#pragma once

#include <cmath>

#include "parseval/kernels/product.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {

/// The pseudoinverse of a floating-point matrix with no more rows than columns, by one-sided Jacobi
/// rotations: G·X = B with G orthogonal and the rows of B orthogonal, so X⁺ = Σ bᵢ'gᵢ / |bᵢ|².
/// Singular values |bᵢ| of at most max(m, n)·ε times the largest count as zero, as in MATLAB and SciPy.
/// The entries should be near 1 in size, since they are squared.
template <class T>
Grid<T> jacobi_pseudoinverse(const Grid<T>& x, const T& epsilon, double cost) {
  using std::abs;
  using std::sqrt;
  auto b = Grid<T>::zeros(x.rows, x.cols);
  auto g = Grid<T>::zeros(x.rows, x.rows);
  x.for_each([&](Index i, Index j, const T& value) { b(i, j) = value; });
  for (Index i = 0; i < x.rows; ++i) g(i, i) = T(1);
  const auto overlap = [&](Index i, Index j) { return dot_product(&b(i, 0), &b(j, 0), b.cols); };
  const auto rotate = [](Grid<T>& grid, Index i, Index j, const T& cosine, const T& sine) {
    for (Index k = 0; k < grid.cols; ++k) {
      const T first = grid(i, k);
      grid(i, k) = cosine * first - sine * grid(j, k);
      grid(j, k) = sine * first + cosine * grid(j, k);
    }
  };

  constexpr int most_sweeps = 100;
  const T negligible = epsilon * epsilon;
  const T orthogonal = epsilon * sqrt(T(x.cols));
  bool rotated = true;
  for (int sweep = 0; std::exchange(rotated, false); ++sweep) {
    if (sweep == most_sweeps) throw Undecided("the singular values did not converge");
    charge(8 * cost * x.rows * x.rows * x.cols);
    for (Index i = 0; i < x.rows; ++i) {
      for (Index j = 0; j < i; ++j) {
        const T own = overlap(i, i);
        const T other = overlap(j, j);
        const T shared = overlap(i, j);
        if (own < negligible || other < negligible || !(orthogonal * sqrt(own) * sqrt(other) < abs(shared)))
          continue;
        const T zeta = (other - own) / (T(2) * shared);
        const T tangent = T(zeta < T(0) ? -1 : 1) / (abs(zeta) + sqrt(T(1) + zeta * zeta));
        const T cosine = T(1) / sqrt(T(1) + tangent * tangent);
        rotate(b, i, j, cosine, cosine * tangent);
        rotate(g, i, j, cosine, cosine * tangent);
        rotated = true;
      }
    }
  }

  T largest(0);
  for (Index i = 0; i < x.rows; ++i) largest = std::max(largest, overlap(i, i));
  const T cutoff = largest * negligible * T(x.cols) * T(x.cols);
  for (Index i = 0; i < x.rows; ++i) {
    const T square = overlap(i, i);
    for (Index k = 0; k < g.cols; ++k) g(i, k) = cutoff < square ? g(i, k) / square : T(0);
  }
  return product(transposed(b), g);
}

}  // namespace parseval
