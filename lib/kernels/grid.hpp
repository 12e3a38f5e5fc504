// A table of numbers of any type, dense or sparse. Every arithmetic stores its matrices in one.
#pragma once

#include <algorithm>
#include <boost/core/noinit_adaptor.hpp>
#include <concepts>
#include <optional>
#include <utility>
#include <vector>

#include "parseval/kernels/shape.hpp"

namespace parseval {

__extension__ using SignedDoubleWord = __int128;

template <class Builtin>
requires std::is_arithmetic_v<Builtin> || std::same_as<Builtin, SignedDoubleWord>
bool is_zero(Builtin value) { return value == 0; }

/// A number type whose operations round.
template <class T>
concept Rounded = std::floating_point<T> || requires(const T& value) {
  isfinite(value);
};

/// is_zero, for use where a member of that name hides it.
template <class T>
bool vanishes(const T& value) {
  return is_zero(value);
}

/// Whether a value is held as zero, so that a grid may pass over it. Numbers for which is_zero() is dear, or
/// may have no answer, give their own.
template <class T>
bool is_blank(const T& value) {
  return is_zero(value);
}

template <class T>
void add_product(T& sum, const T& a, const T& b) {
  sum = std::move(sum) + a * b;
}

/// Throws Undecided if a matrix of this shape, with this many stored entries, is past the limits.
void require_within_limits(Index rows, Index cols, double stored);

/// Asks for huge pages behind a large block; small pages would cost more to map than the block to fill.
void advise_large_block(void* block, std::size_t bytes);

/// Leaves new floats unset, which saves a pass over memory in the vector kernels.
template <class T>
struct GridAllocator : boost::noinit_adaptor<std::allocator<T>> {
  template <class Other>
  struct rebind {  // NOLINT(readability-identifier-naming): the standard's name
    using other = GridAllocator<Other>;
  };
  T* allocate(std::size_t count) {
    T* const block = std::allocator<T>::allocate(count);
    if (count * sizeof(T) >= std::size_t{4} << 20) advise_large_block(block, count * sizeof(T));
    return block;
  }
};

/// Row by row: every entry, or, when sparse, compressed rows with ascending columns and no stored blank.
template <class T>
struct Grid {
  using Values = std::vector<T, GridAllocator<T>>;

  Index rows = 0;
  Index cols = 0;
  Values values;
  std::vector<std::int32_t> starts;   ///< Sparse only: row i is values[starts[i] .. starts[i+1]).
  std::vector<std::int32_t> columns;  ///< Sparse only.

  /// Dense, with entries that the caller must set.
  static Grid unset(Index rows, Index cols) {
    require_within_limits(rows, cols, static_cast<double>(rows) * static_cast<double>(cols));
    return {rows, cols, Values(rows * cols), {}, {}};
  }
  static Grid zeros(Index rows, Index cols) {
    Grid grid = unset(rows, cols);
    if constexpr (!std::is_class_v<T>) std::fill(grid.values.begin(), grid.values.end(), T());
    return grid;
  }

  static Grid filled(Index rows, Index cols, const T& value) {
    Grid grid = unset(rows, cols);
    std::fill(grid.values.begin(), grid.values.end(), value);
    return grid;
  }

  bool is_sparse() const { return !starts.empty(); }
  Index stored() const { return static_cast<Index>(values.size()); }

  /// Dense only.
  T& operator()(Index i, Index j) { return values[i * cols + j]; }
  const T& operator()(Index i, Index j) const { return values[i * cols + j]; }

  T at(Index i, Index j) const {
    if (!is_sparse()) return (*this)(i, j);
    const auto end = columns.begin() + starts[i + 1];
    const auto found = std::lower_bound(columns.begin() + starts[i], end, j);
    return found != end && *found == j ? values[found - columns.begin()] : T();
  }

  /// visit(j, value) for the nonzero entries of row i, from left to right.
  template <class Visit>
  void for_row(Index i, Visit visit) const {
    if (is_sparse()) {
      for (Index at = starts[i]; at < starts[i + 1]; ++at) visit(Index{columns[at]}, values[at]);
    } else {
      for (Index j = 0; j < cols; ++j) {
        if (!is_blank((*this)(i, j))) visit(j, (*this)(i, j));
      }
    }
  }

  /// visit(i, j, value) for the nonzero entries, row by row.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Index i = 0; i < rows; ++i) for_row(i, [&](Index j, const T& value) { visit(i, j, value); });
  }
};

/// Vectors and small or well-filled matrices are dense.
inline bool worth_sparse(Index rows, Index cols, double nonzeros) {
  const double all = static_cast<double>(rows) * static_cast<double>(cols);
  return rows > 1 && cols > 1 && all > 100 && 4 * nonzeros < all;
}

/// Takes entries in row order, and within a row in column order.
template <class T>
class GridBuilder {
 public:
  /// `expected` is about the number of nonzero entries; it chooses between dense and sparse.
  GridBuilder(Index rows, Index cols, double expected) {
    if (!worth_sparse(rows, cols, expected)) {
      grid_ = Grid<T>::zeros(rows, cols);
      return;
    }
    require_within_limits(rows, cols, expected);
    grid_ = {rows, cols, {}, {0}, {}};
    grid_.starts.reserve(rows + 1);
    grid_.values.reserve(static_cast<std::size_t>(expected));
    grid_.columns.reserve(static_cast<std::size_t>(expected));
  }

  void put(Index i, Index j, T value) {
    if (!grid_.is_sparse()) {
      grid_(i, j) = std::move(value);
    } else if (!is_blank(value)) {
      start_row(i);
      grid_.columns.push_back(static_cast<std::int32_t>(j));
      grid_.values.push_back(std::move(value));
    }
  }

  Grid<T> finish() {
    if (grid_.is_sparse()) start_row(grid_.rows);
    return std::move(grid_);
  }

 private:
  void start_row(Index i) {
    if (grid_.stored() > limits::stored_entries) require_within_limits(0, 0, grid_.stored());
    while (static_cast<Index>(grid_.starts.size()) <= i)
      grid_.starts.push_back(static_cast<std::int32_t>(grid_.stored()));
  }

  Grid<T> grid_;
};

/// The grid of convert(i, j, value) for each nonzero value; zeros stay zero.
template <class T, class Convert>
auto map_nonzeros(const Grid<T>& grid, Convert convert) {
  using Converted = decltype(convert(0, 0, grid.values[0]));
  if (grid.is_sparse() && worth_sparse(grid.rows, grid.cols, grid.stored())) {
    Grid<Converted> same_pattern{grid.rows, grid.cols, typename Grid<Converted>::Values(grid.stored()),
                                 grid.starts, grid.columns};
    Index at = 0;
    grid.for_each(
        [&](Index i, Index j, const T& value) { same_pattern.values[at++] = convert(i, j, value); });
    if (std::none_of(same_pattern.values.begin(), same_pattern.values.end(),
                     [](const Converted& value) { return is_blank(value); }))
      return same_pattern;
    GridBuilder<Converted> thinner(grid.rows, grid.cols, grid.stored());
    same_pattern.for_each([&](Index i, Index j, const Converted& value) { thinner.put(i, j, value); });
    return thinner.finish();
  }
  GridBuilder<Converted> result(grid.rows, grid.cols, grid.stored());
  grid.for_each([&](Index i, Index j, const T& value) { result.put(i, j, convert(i, j, value)); });
  return result.finish();
}

/// visit(i, j, x, y) wherever one of two grids of one shape is nonzero, row by row, until it returns true.
template <class T, class Visit>
std::optional<Position> find_pair(const Grid<T>& x, const Grid<T>& y, Visit visit) {
  const T zero{};
  const auto begin = [](const Grid<T>& g, Index i) -> Index {
    return g.is_sparse() ? g.starts[i] : i * g.cols;
  };
  for (Index i = 0; i < x.rows; ++i) {
    const auto column = [&](const Grid<T>& g, Index at) -> Index {
      if (at == begin(g, i + 1)) return g.cols;
      return g.is_sparse() ? g.columns[at] : at - i * g.cols;
    };
    for (Index at_x = begin(x, i), at_y = begin(y, i);;) {
      const Index in_x = column(x, at_x);
      const Index in_y = column(y, at_y);
      const Index j = std::min(in_x, in_y);
      if (j == x.cols) break;
      const T& left = in_x == j ? x.values[at_x++] : zero;
      const T& right = in_y == j ? y.values[at_y++] : zero;
      if ((!is_blank(left) || !is_blank(right)) && visit(i, j, left, right)) return Position{i, j};
    }
  }
  return std::nullopt;
}

/// The grid of combine(x, y), entry by entry, where combine(0, 0) = 0.
template <class T, class Combine>
Grid<T> zip(const Grid<T>& x, const Grid<T>& y, Combine combine) {
  GridBuilder<T> result(x.rows, x.cols, std::max(x.stored(), y.stored()));
  find_pair(x, y, [&](Index i, Index j, const T& left, const T& right) {
    result.put(i, j, combine(left, right));
    return false;
  });
  return result.finish();
}

}  // namespace parseval
