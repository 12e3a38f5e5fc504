// Operations on grids that move entries without adding any two of them.
#pragma once

#include <numeric>

#include "parseval/kernels/grid.hpp"

namespace parseval {

/// visit(i, j) for every place, in bands of rows so that a walk down the columns stays in the cache.
template <class Visit>
void for_each_place_in_bands(Index rows, Index cols, Visit visit) {
  constexpr Index band = 8;
  for (Index top = 0; top < rows; top += band) {
    for (Index j = 0; j < cols; ++j) {
      for (Index i = top; i < std::min(rows, top + band); ++i) visit(i, j);
    }
  }
}

template <class T>
Grid<T> transposed(const Grid<T>& grid) {
  if (!grid.is_sparse()) {
    auto result = Grid<T>::unset(grid.cols, grid.rows);
    for_each_place_in_bands(grid.rows, grid.cols, [&](Index i, Index j) { result(j, i) = grid(i, j); });
    return result;
  }
  Grid<T> result{grid.cols, grid.rows, typename Grid<T>::Values(grid.stored()),
                 std::vector<std::int32_t>(grid.cols + 1), std::vector<std::int32_t>(grid.stored())};
  for (const std::int32_t j : grid.columns) ++result.starts[j + 1];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  std::vector<std::int32_t> next = result.starts;
  grid.for_each([&](Index i, Index j, const T& value) {
    result.columns[next[j]] = static_cast<std::int32_t>(i);
    result.values[next[j]++] = value;
  });
  return result;
}

/// For a square grid; it needs no transposed copy.
template <class T>
bool is_symmetric(const Grid<T>& grid) {
  bool same = true;
  if (grid.is_sparse()) {
    // Row by row, the mirror images of the entries come from left to right in their own rows.
    std::vector<std::int32_t> next = grid.starts;
    grid.for_each([&](Index i, Index j, const T& value) {
      const Index at = next[j]++;
      same = same && at < grid.starts[j + 1] && grid.columns[at] == i && (j <= i || grid.values[at] == value);
    });
  } else {
    for_each_place_in_bands(grid.rows, grid.cols,
                            [&](Index i, Index j) { same = same && (j >= i || grid(j, i) == grid(i, j)); });
  }
  return same;
}

template <class T>
Grid<T> block_of(const Grid<T>& grid, Span rows, Span cols) {
  const Index expected =
      grid.is_sparse() ? grid.starts[rows.first + rows.count] - grid.starts[rows.first] : grid.stored();
  GridBuilder<T> result(rows.count, cols.count, expected);
  for (Index i = 0; i < rows.count; ++i) {
    if (grid.is_sparse()) {
      grid.for_row(rows.first + i, [&](Index j, const T& value) {
        if (cols.contains(j)) result.put(i, j - cols.first, value);
      });
    } else {
      for (Index j = 0; j < cols.count; ++j) result.put(i, j, grid(rows.first + i, cols.first + j));
    }
  }
  return result.finish();
}

/// One or more grids side by side (across), or each below the last (down).
template <class T>
Grid<T> joined(const std::vector<const Grid<T>*>& parts, Direction direction) {
  const bool across = direction == Direction::across;
  Index length = 0;
  double stored = 0;
  for (const Grid<T>* part : parts) {
    length += across ? part->cols : part->rows;
    stored += part->stored();
  }
  const Index rows = across ? parts.front()->rows : length;
  GridBuilder<T> result(rows, across ? length : parts.front()->cols, stored);
  for (Index i = 0; i < (across ? rows : 1); ++i) {
    Index offset = 0;
    for (const Grid<T>* part : parts) {
      if (across) {
        part->for_row(i, [&](Index j, const T& value) { result.put(i, offset + j, value); });
      } else {
        part->for_each([&](Index row, Index j, const T& value) { result.put(offset + row, j, value); });
      }
      offset += across ? part->cols : part->rows;
    }
  }
  return result.finish();
}

template <class T>
Grid<T> kronecker(const Grid<T>& x, const Grid<T>& y) {
  GridBuilder<T> result(x.rows * y.rows, x.cols * y.cols, static_cast<double>(x.stored()) * y.stored());
  for (Index i = 0; i < x.rows; ++i) {
    for (Index k = 0; k < y.rows; ++k) {
      x.for_row(i, [&](Index j, const T& left) {
        y.for_row(k,
                  [&](Index l, const T& right) { result.put(i * y.rows + k, j * y.cols + l, left * right); });
      });
    }
  }
  return result.finish();
}

template <class T>
Grid<T> rearranged(const Grid<T>& grid, Layout layout) {
  if (layout == Layout::transpose) return transposed(grid);
  if (layout == Layout::diagonal_matrix) {
    GridBuilder<T> result(grid.stored(), grid.stored(), grid.stored());
    for (Index i = 0; i < grid.stored(); ++i) result.put(i, i, grid.values[i]);
    return result.finish();
  }
  if (layout == Layout::diagonal_of) {
    auto result = Grid<T>::unset(std::min(grid.rows, grid.cols), 1);
    for (Index i = 0; i < result.rows; ++i) result(i, 0) = grid.at(i, i);
    return result;
  }
  auto result = Grid<T>::zeros(grid.rows * grid.cols, 1);
  grid.for_each([&](Index i, Index j, const T& value) { result(j * grid.rows + i, 0) = value; });
  return result;
}

/// Entries outside the region become zero.
template <class T>
Grid<T> restricted(const Grid<T>& grid, Region region) {
  return map_nonzeros(grid,
                      [&](Index i, Index j, const T& value) { return region.contains(i, j) ? value : T(); });
}

}  // namespace parseval
