// A sparse matrix, laid out for many products with a column.
//
// Rows of like length stand side by side in slices, so that their sums run in step, with no branch that
// depends on a row. Where the columns of a slice are consecutive, or its values are equal, as on a regular
// grid, those are not read from memory.
#pragma once

#include <array>
#include <numeric>

#include "parseval/kernels/grid.hpp"
#include "parseval/kernels/simd/vector_unit.hpp"

namespace parseval {

template <class T>
class Sliced {
 public:
  /// Nothing for a small matrix, or where a few long rows would leave the slices mostly empty.
  static std::optional<Sliced> of(const Grid<T>& grid) {
    if (grid.rows < window) return std::nullopt;
    Sliced result(grid);
    Index places = 0;
    for (Index first = 0; first < grid.rows; first += height) places += length_of(grid, result.order_[first]);
    if (places * height > 2 * grid.stored()) return std::nullopt;
    result.places_.reserve(places);
    result.columns_.reserve(places * height + read_ahead + height);
    result.values_.reserve(places * height);
    for (Index first = 0; first < grid.rows; first += height) result.add_slice(grid, &result.order_[first]);
    result.columns_.insert(result.columns_.end(), read_ahead + height, 0);
    return result;
  }

  /// As weighted_product(), and summed in the same order.
  template <class Weight>
  Grid<T> times(const Grid<T>& column, Weight weight) const {
    auto result = Grid<T>::unset(rows_, 1);
    on_vector_unit<T>([&, x = column.values.data(), y = result.values.data()] {
      Cursor next{places_.data(), columns_.data(), values_.data()};
      const std::int32_t* rows = order_.data();
      for (const Slice& slice : slices_) {
        if (slice.is_regular) {
          const Lane sums = sum_slice<true>(next, slice.places, x, weight);
          each_lane([to = y + rows[0], &sums](Index k) { to[k] = sums[k]; });
        } else {
          const Lane sums = sum_slice<false>(next, slice.places, x, weight);
          each_lane([&](Index k) { y[rows[k]] = sums[k]; });
        }
        rows += height;
      }
    });
    return result;
  }

 private:
  static constexpr Index height = 8;
  /// Rows are sorted among so many, and so stay near their neighbours.
  static constexpr Index window = 256;
  /// The processor cannot foresee scattered entries of the column, so they are asked for this early.
  static constexpr Index read_ahead = 512;
  static constexpr std::int32_t scattered = -1;
  using Lane = std::array<T, height>;
  using Indices = std::array<std::int32_t, height>;

  struct Slice {
    std::int32_t places;
    bool is_regular;  ///< Its rows are consecutive, and so are the columns of each place.
  };
  /// One entry of each row of a slice.
  struct Place {
    std::int32_t first_column;
    bool has_one_value;
  };

  template <class Visit>
  static void each_lane(Visit visit) {
#pragma GCC unroll 8
    for (Index k = 0; k < height; ++k) visit(k);
  }

  struct Cursor {
    const Place* place;
    const std::int32_t* columns;
    const T* values;
  };

  /// Compiled apart for a regular slice, which the compiler then sums in vector registers.
  template <bool is_regular, class Weight>
  static Lane sum_slice(Cursor& next, Index places, const T* x, Weight weight) {
    auto& [place, columns, values] = next;
    Lane sums{};
    for (const Place* const end = place + places; place != end; ++place) {
      Lane entries;
      if (is_regular || place->first_column != scattered) {
        each_lane([&, from = x + place->first_column](Index k) { entries[k] = from[k]; });
      } else {
        for (Index k = 0; k < height; ++k) entries[k] = x[next.columns[k]];
        columns += height;
        stream(columns + 3 * read_ahead);
        each_lane([ahead = columns + read_ahead, x](Index k) { __builtin_prefetch(x + ahead[k]); });
      }
      if (place->has_one_value) {
        each_lane([&, value = T(weight(*values++))](Index k) { add_product(sums[k], value, entries[k]); });
      } else {
        each_lane([&, own = values](Index k) { add_product(sums[k], T(weight(own[k])), entries[k]); });
        values += height;
        stream(values + read_ahead);
      }
    }
    return sums;
  }

  /// Asks for what is read once, in a way that leaves the solver's vectors in the cache.
  static void stream(const void* address) { __builtin_prefetch(address, 0, 0); }

  static Index length_of(const Grid<T>& grid, Index row) { return grid.starts[row + 1] - grid.starts[row]; }

  static std::int32_t first_if_consecutive(const std::int32_t* indices) {
    bool all = true;
    each_lane([&](Index k) { all = all && indices[k] == indices[0] + k; });
    return all ? indices[0] : scattered;
  }

  /// The last row is repeated to fill its slice.
  explicit Sliced(const Grid<T>& grid) : rows_(grid.rows), order_(grid.rows) {
    std::iota(order_.begin(), order_.end(), 0);
    for (Index first = 0; first < rows_; first += window) {
      std::stable_sort(order_.begin() + first, order_.begin() + std::min(rows_, first + window),
                       [&](Index i, Index j) { return length_of(grid, i) > length_of(grid, j); });
    }
    order_.resize((rows_ + height - 1) / height * height, order_.back());
  }

  /// A short row is filled with zeros.
  void add_slice(const Grid<T>& grid, const std::int32_t* rows) {
    slices_.push_back(
        {static_cast<std::int32_t>(length_of(grid, rows[0])), first_if_consecutive(rows) != scattered});
    Indices columns{};
    for (Index place = 0; place < slices_.back().places; ++place) {
      Lane values{};
      for (Index k = 0; k < height && place < length_of(grid, rows[k]); ++k) {
        columns[k] = grid.columns[grid.starts[rows[k]] + place];
        values[k] = grid.values[grid.starts[rows[k]] + place];
      }
      const Place& added =
          places_.emplace_back(Place{first_if_consecutive(columns.data()),
                                     std::count(values.begin(), values.end(), values[0]) == height});
      if (added.first_column == scattered) {
        columns_.insert(columns_.end(), columns.begin(), columns.end());
        slices_.back().is_regular = false;
      }
      values_.insert(values_.end(), values.begin(), values.begin() + (added.has_one_value ? 1 : height));
    }
  }

  template <class Element>
  using Block = std::vector<Element, GridAllocator<Element>>;

  Index rows_;
  std::vector<std::int32_t> order_;
  std::vector<Slice> slices_;
  Block<Place> places_;
  Block<std::int32_t> columns_;
  Block<T> values_;
};

}  // namespace parseval
