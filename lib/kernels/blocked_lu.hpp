// Dense LU with partial pivoting, for floats and for residues.
//
// It halves the columns until few are left, so nearly all its work is in products of blocks.
#pragma once

#include <numeric>

#include "parseval/kernels/product.hpp"

namespace parseval {

/// What an LU needs to know of its numbers, for those that are rounded.
struct PlainField {
  /// To the form in which a number may be a factor.
  template <class T>
  void reduce(T& /*value*/) const {}
  template <class T>
  bool is_worse_pivot(const T& x, const T& y) const {
    using std::abs;
    return abs(x) < abs(y);
  }
  template <class T>
  auto division_by(const T& pivot) const {
    return [pivot](const T& value) { return value / pivot; };
  }
};

template <class T, class Field = PlainField>
class BlockedLu {
 public:
  /// Of a dense matrix with no more columns than rows. It stops at a column that has no pivot.
  explicit BlockedLu(Grid<T> a, Field field = {}) : lu_(std::move(a)), field_(field), sources_(lu_.rows) {
    std::iota(sources_.begin(), sources_.end(), 0);
    has_full_rank_ = factor({0, lu_.cols});
  }

  bool has_full_rank() const { return has_full_rank_; }

  // The rest is for a square matrix of full rank.
  const T& pivot(Index k) const { return lu_(k, k); }

  /// L and U, if no rows were exchanged. The ones of L are left out.
  const Grid<T>* factors_in_order() const {
    return std::is_sorted(sources_.begin(), sources_.end()) ? &lu_ : nullptr;
  }

  T determinant() const {
    T result(is_odd_ ? -1 : 1);
    for (Index k = 0; k < lu_.rows; ++k) field_.reduce(result = result * pivot(k));
    return result;
  }

  Grid<T> solve(const Grid<T>& right_side) const {
    auto x = Grid<T>::zeros(right_side.rows, right_side.cols);
    for (Index i = 0; i < x.rows; ++i)
      right_side.for_row(sources_[i], [&](Index j, const T& value) { x(i, j) = value; });
    substitute<Triangle::lower>({0, x.rows}, window_on(x));
    substitute<Triangle::upper>({0, x.rows}, window_on(x));
    return x;
  }

 private:
  enum class Triangle { lower, upper };
  static constexpr Index narrow = 8;

  /// The first is a multiple of `narrow`.
  static std::pair<Span, Span> halves_of(Span whole) {
    const Index half = (whole.count / 2 + narrow - 1) / narrow * narrow;
    return {{whole.first, half}, {whole.first + half, whole.count - half}};
  }

  static void subtract_product(Window<T> sum, Window<const T> x, Window<const T> y) {
    accumulate_product(sum, Accumulate::subtract, x, y);
  }

  bool factor(Span columns) {
    if (columns.count <= narrow) return factor_panel(columns);
    const auto [left, right] = halves_of(columns);
    if (!factor(left)) return false;
    const Window<T> all = window_on(lu_);
    const Span below{right.first, lu_.rows - right.first};
    substitute<Triangle::lower>(left, all.part({0, lu_.rows}, right));
    subtract_product(all.part(below, right), all.part(below, left), all.part(left, right));
    return factor(right);
  }

  /// On a copy whose columns are contiguous.
  bool factor_panel(Span columns) {
    const Index top = columns.first;
    auto panel = Grid<T>::unset(columns.count, lu_.rows - top);
    const auto exchange = [&] {
      for (Index i = 0; i < panel.cols; ++i) {
        for (Index j = 0; j < panel.rows; ++j)
          panel(j, i) = std::exchange(lu_(top + i, top + j), panel(j, i));
      }
    };
    std::fill(panel.values.begin(), panel.values.end(), T());
    exchange();
    for (Index k = 0; k < panel.rows; ++k) {
      T* const column = &panel(k, 0);
      on_vector_unit<T>([&, field = field_, count = panel.cols] {
        for (Index j = 0; j < k; ++j) {
          field.reduce(column[j]);
          add_multiple(column + j + 1, T(-column[j]), &panel(j, 0) + j + 1, count - j - 1);
        }
        for (Index i = k; i < count; ++i) field.reduce(column[i]);
      });
      const Index best =
          std::max_element(column + k, column + panel.cols,
                           [&](const T& x, const T& y) { return field_.is_worse_pivot(x, y); }) -
          column;
      if (is_zero(column[best])) return false;
      if (best != k) {
        for (Index j = 0; j < panel.rows; ++j) std::swap(panel(j, k), panel(j, best));
        std::swap_ranges(&lu_(top + k, 0), &lu_(top + k, 0) + lu_.cols, &lu_(top + best, 0));
        std::swap(sources_[top + k], sources_[top + best]);
        is_odd_ = !is_odd_;
      }
      on_vector_unit<T>([&, divide = divisions_.emplace_back(field_.division_by(column[k]))] {
        std::transform(column + k + 1, column + panel.cols, column + k + 1, divide);
      });
    }
    exchange();
    return true;
  }

  /// Divides these rows of x by that triangle of the block on the diagonal. The lower has ones on its own.
  template <Triangle triangle>
  void substitute(Span rows, Window<T> x) const {
    constexpr bool is_lower = triangle == Triangle::lower;
    const bool is_a_column = x.stride == 1;
    if (rows.count > narrow && !is_a_column) {
      auto [first, second] = halves_of(rows);
      if (!is_lower) std::swap(first, second);
      substitute<triangle>(first, x);
      subtract_product(x.part(second, {0, x.cols}), window_on(lu_).part(second, first),
                       x.part(first, {0, x.cols}));
      return substitute<triangle>(second, x);
    }
    on_vector_unit<T>([&, field = field_] {
      for (Index done = 0; done < rows.count; ++done) {
        const Index i = rows.first + (is_lower ? done : rows.count - 1 - done);
        const Index from = is_lower ? rows.first : i + 1;
        T* const row = x.row(i);
        if (is_a_column) {
          *row = *row - dot_product(&lu_(i, 0) + from, x.row(from), done);
        } else {
          for (Index k = from; k < from + done; ++k) add_multiple(row, T(-lu_(i, k)), x.row(k), x.cols);
        }
        for (Index j = 0; j < x.cols; ++j) field.reduce(row[j]);
        if (!is_lower) std::transform(row, row + x.cols, row, divisions_[i]);
      }
    });
  }

  Grid<T> lu_;
  Field field_;
  std::vector<Index> sources_;  ///< The row of the matrix that each row came from.
  std::vector<decltype(field_.division_by(T()))> divisions_;  ///< By each pivot.
  bool is_odd_ = false;
  bool has_full_rank_ = false;
};

}  // namespace parseval
