// Sums of products of grid entries.
//
// Each kernel fixes its order of summation, and the build forbids fused multiply-adds, so a
// floating-point result has the same bits on every processor.
#pragma once

#include <array>
#include <functional>

#include "parseval/kernels/blocked_product.hpp"

namespace parseval {

/// Eight interleaved partial sums, which a compiler can keep in vector registers. Wide floats sum in that
/// order too, so that 53 of their bits give what float64 gives wherever its range suffices.
template <class T>
T dot_product(const T* x, const T* y, Index count) {
  constexpr Index lanes = Rounded<T> ? 8 : 1;
  T sum{};
  Index i = 0;
  if (count >= lanes) {
    std::array<T, lanes> partial{};
    for (; i + lanes <= count; i += lanes) {
      for (Index lane = 0; lane < lanes; ++lane) add_product(partial[lane], x[i + lane], y[i + lane]);
    }
    sum = std::move(partial[0]);
    for (Index lane = 1; lane < lanes; ++lane) sum = sum + partial[lane];
  }
  for (; i < count; ++i) add_product(sum, x[i], y[i]);
  return sum;
}

/// sum += factor · x
template <class T>
void add_multiple(T* __restrict sum, const T& factor, const T* __restrict x, Index count) {
  for (Index i = 0; i < count; ++i) add_product(sum[i], factor, x[i]);
}

/// About how many multiplications x·y takes.
template <class T>
double multiplications(const Grid<T>& x, const Grid<T>& y) {
  return static_cast<double>(x.stored()) * y.stored() / std::max<Index>(y.rows, 1);
}

/// Σₖ weight(xᵢₖ) · yₖ for a column y.
template <class T, class Weight>
T weighted_row(const Grid<T>& x, Index i, const Grid<T>& y, const Weight& weight) {
  T sum{};
  x.for_row(i, [&](Index k, const T& left) { add_product(sum, weight(left), y.values[k]); });
  return sum;
}

template <class T, class Weight>
Grid<T> weighted_product(const Grid<T>& x, const Grid<T>& column, Weight weight) {
  auto result = Grid<T>::unset(x.rows, 1);
  for (Index i = 0; i < x.rows; ++i) result.values[i] = weighted_row(x, i, column, weight);
  return result;
}

/// Sets row i of `result`, which is dense and zero, to that of x·y.
template <class T>
void product_row(const Grid<T>& x, const Grid<T>& y, Index i, Grid<T>& result) {
  T* const row = result.values.data() + i * y.cols;
  if (y.is_sparse()) {
    x.for_row(i, [&](Index k, const T& left) {
      y.for_row(k, [&](Index j, const T& right) { add_product(row[j], left, right); });
    });
  } else if (y.cols > 1) {
    x.for_row(i, [&](Index k, const T& left) { add_multiple(row, left, &y(k, 0), y.cols); });
  } else if (y.cols == 1 && x.is_sparse()) {
    *row = weighted_row(x, i, y, std::identity());
  } else if (y.cols == 1) {
    *row = dot_product(x.values.data() + i * x.cols, y.values.data(), x.cols);
  }
}

/// Gustavson's method: one row at a time, in a dense accumulator.
template <class T>
Grid<T> sparse_product(const Grid<T>& x, const Grid<T>& y) {
  // Where many products fall on each entry, as in U'U, their number would reserve far too much.
  const double products = multiplications(x, y);
  const double expected =
      worth_sparse(x.rows, y.cols, products) ? std::min(products, 4.0 * (x.stored() + y.stored())) : products;
  GridBuilder<T> result(x.rows, y.cols, expected);
  std::vector<T> sums(y.cols);
  std::vector<Index> touched_in_row(y.cols, -1);
  std::vector<Index> touched;
  for (Index i = 0; i < x.rows; ++i) {
    x.for_row(i, [&](Index k, const T& left) {
      y.for_row(k, [&](Index j, const T& right) {
        if (std::exchange(touched_in_row[j], i) != i) touched.push_back(j);
        add_product(sums[j], left, right);
      });
    });
    std::sort(touched.begin(), touched.end());
    for (const Index j : touched) result.put(i, j, std::exchange(sums[j], T()));
    touched.clear();
  }
  return result.finish();
}

template <class T>
Grid<T> product(const Grid<T>& x, const Grid<T>& y) {
  if (x.is_sparse() && y.is_sparse()) return sparse_product(x, y);
  auto result = Grid<T>::zeros(x.rows, y.cols);
  constexpr Index repays_tiles = 4;
  if (std::floating_point<T> && !x.is_sparse() && !y.is_sparse() &&
      std::min({x.rows, x.cols, y.cols}) >= repays_tiles) {
    accumulate_product(window_on(result), Accumulate::add, window_on(x), window_on(y));
    return result;
  }
  on_vector_unit<T>([&] {
    for (Index i = 0; i < x.rows; ++i) product_row(x, y, i, result);
  });
  return result;
}

}  // namespace parseval
