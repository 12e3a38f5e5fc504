// Gaussian elimination over any field, for dense and sparse grids alike.
#pragma once

#include <cmath>
#include <numeric>
#include <queue>

#include "parseval/kernels/grid.hpp"
#include "parseval/kernels/ordering.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {

enum class Pivoting {
  in_order,  ///< Rows in order, any pivot: finds the first independent rows.
  sparse,    ///< Rows in a fill-reducing order, any pivot: for solving.
  diagonal,  ///< Rows in order, diagonal pivots: LDL' of a symmetric matrix. Stops where it cannot go on.
};

/// Takes the rows of A one at a time and subtracts multiples of the earlier reduced rows, so that
///   row(steps[k].source) = steps[k].reduced + Σ multiplier · steps[earlier].reduced.
/// The cost is that of the nonzero operations, each charged as `cost`.
template <class T>
class Elimination {
 public:
  struct Entry {
    Index at;
    T value;
  };
  /// A row that was independent of the earlier ones.
  struct Step {
    Index source;
    Index pivot_column;
    T pivot;
    T pivot_inverse;                 ///< Exact fields only, where a division costs far more than a product.
    std::vector<Entry> reduced;      ///< By column, without the pivot.
    std::vector<Entry> multipliers;  ///< By earlier step.
  };

  Elimination(const Grid<T>& a, Pivoting pivoting, double cost)
      : size_(a.rows), cost_(cost), step_of_column_(a.cols, -1), row_(a.cols), seen_in_row_(a.cols, -1) {
    std::vector<Index> order(a.rows);
    std::iota(order.begin(), order.end(), 0);
    if (pivoting == Pivoting::sparse && a.is_sparse() && a.rows == a.cols)
      order = fill_reducing_order(a.starts, a.columns);
    for (auto i = order.begin(); i != order.end() && !stuck_; ++i) take_row(a, *i, pivoting);
  }

  const std::vector<Step>& steps() const { return steps_; }
  Index rank() const { return static_cast<Index>(steps_.size()); }
  /// With diagonal pivoting: the row whose pivot was zero while the rest of it was not.
  std::optional<Index> stuck() const { return stuck_; }

  /// With diagonal pivoting: whether the matrix is as definite as is wanted.
  template <class IsPositive>
  bool shows(Definiteness wanted, IsPositive is_positive) const {
    return !stuck_ && (wanted == Definiteness::semidefinite || rank() == size_) &&
           std::all_of(steps_.begin(), steps_.end(),
                       [&](const Step& step) { return is_positive(step.pivot); });
  }

  T determinant() const {
    if (rank() < size_) return T();
    T result(1);
    std::vector<Index> permutation(size_);
    for (const Step& step : steps_) {
      result = result * step.pivot;
      permutation[step.source] = step.pivot_column;
    }
    for (Index i = 0; i < size_; ++i) {
      for (; permutation[i] != i; result = -result) std::swap(permutation[i], permutation[permutation[i]]);
    }
    return result;
  }

  /// A⁻¹B for a square A of full rank.
  Grid<T> solve(const Grid<T>& b) const {
    charge(cost_ * stored_ * b.cols);
    const Index width = b.cols;
    auto forward = Grid<T>::zeros(size_, width);
    auto x = Grid<T>::zeros(size_, width);
    const auto subtract = [&](T* row, const std::vector<Entry>& entries, const Grid<T>& from) {
      for (const Entry& entry : entries) {
        const T factor = -entry.value;
        for (Index j = 0; j < width; ++j) add_product(row[j], factor, from(entry.at, j));
      }
    };
    for (Index k = 0; k < size_ && width > 0; ++k) {
      b.for_row(steps_[k].source, [&](Index j, const T& value) { forward(k, j) = value; });
      subtract(&forward(k, 0), steps_[k].multipliers, forward);
    }
    for (Index k = size_ - 1; k >= 0 && width > 0; --k) {
      subtract(&forward(k, 0), steps_[k].reduced, x);
      for (Index j = 0; j < width; ++j) x(steps_[k].pivot_column, j) = over_pivot(forward(k, j), steps_[k]);
    }
    return x;
  }

  /// With diagonal pivoting: L' of A = L D L'. A zero pivot gets a row of the identity.
  Grid<T> unit_upper() const {
    GridBuilder<T> upper(size_, size_, stored_ / 2 + size_);
    for (Index i = 0; i < size_; ++i) {
      upper.put(i, i, T(1));
      if (step_of_column_[i] < 0) continue;
      const Step& step = steps_[step_of_column_[i]];
      for (const Entry& entry : step.reduced) upper.put(i, entry.at, over_pivot(entry.value, step));
    }
    return upper.finish();
  }

  /// With diagonal pivoting: the diagonal of D, as a column.
  Grid<T> pivots() const {
    auto result = Grid<T>::zeros(size_, 1);
    for (const Step& step : steps_) result(step.source, 0) = step.pivot;
    return result;
  }

 private:
  static T over_pivot(const T& value, const Step& step) {
    if constexpr (Rounded<T>) return value / step.pivot;
    return value * step.pivot_inverse;
  }

  void take_row(const Grid<T>& a, Index i, Pivoting pivoting) {
    std::priority_queue<Index, std::vector<Index>, std::greater<>> due;  // Earlier steps, in their order.
    std::vector<Index> free_columns;
    const auto touch = [&](Index j) -> T& {
      if (seen_in_row_[j] != i) {
        seen_in_row_[j] = i;
        if (step_of_column_[j] >= 0) {
          due.push(step_of_column_[j]);
        } else {
          free_columns.push_back(j);
        }
      }
      return row_[j];
    };
    a.for_row(i, [&](Index j, const T& value) { touch(j) = value; });

    Step step{i, -1, T(), T(), {}, {}};
    while (!due.empty()) {
      const Index earlier = due.top();
      due.pop();
      const Step& used = steps_[earlier];
      T leading = std::exchange(row_[used.pivot_column], T());
      auto needed = used.reduced.begin();
      if (pivoting == Pivoting::diagonal) {
        // The left of the row is read from its mirror image. Computed on its own it would round differently,
        // and then U'D⁻¹U could be far from an ill-conditioned A.
        needed = std::partition_point(needed, used.reduced.end(),
                                      [&](const Entry& entry) { return entry.at < i; });
        leading = needed != used.reduced.end() && needed->at == i ? needed->value : T();
      }
      if (is_blank(leading)) continue;
      charge(cost_ * static_cast<double>(used.reduced.end() - needed));
      step.multipliers.push_back({earlier, over_pivot(leading, used)});
      const T factor = -step.multipliers.back().value;
      for (auto entry = used.reduced.begin(); entry != needed; ++entry) touch(entry->at);
      for (; needed != used.reduced.end(); ++needed) add_product(touch(needed->at), factor, needed->value);
    }

    std::sort(free_columns.begin(), free_columns.end());
    for (const Index j : free_columns) {
      T value = std::exchange(row_[j], T());
      const bool mirrors_earlier = pivoting == Pivoting::diagonal && j < i;  // Zero, but for rounding.
      if (!is_blank(value) && !mirrors_earlier) step.reduced.push_back({j, std::move(value)});
    }
    keep(std::move(step), pivoting);
  }

  /// Only what may become the pivot is asked whether it is zero.
  void keep(Step step, Pivoting pivoting) {
    auto& entries = step.reduced;
    auto pivot = std::find_if(entries.begin(), entries.end(),
                              [&](const Entry& e) { return e.at == step.source && !is_zero(e.value); });
    if (pivot == entries.end()) {
      entries.erase(entries.begin(), std::find_if(entries.begin(), entries.end(),
                                                  [](const Entry& e) { return !is_zero(e.value); }));
      if (entries.empty()) return;
      pivot = entries.end();
    }
    if (pivoting == Pivoting::diagonal && pivot == entries.end()) {
      stuck_ = step.source;
      return;
    }
    if constexpr (Rounded<T>) {
      using std::abs;
      const auto largest =
          std::max_element(entries.begin(), entries.end(),
                           [](const Entry& x, const Entry& y) { return abs(x.value) < abs(y.value); });
      // Partial pivoting, but a sparse matrix keeps its diagonal, and so its ordering, unless that is small.
      const T slack(pivoting == Pivoting::sparse ? 100 : 1);
      if (pivot == entries.end() ||
          (pivoting != Pivoting::diagonal && slack * abs(pivot->value) < abs(largest->value)))
        pivot = largest;
    } else {
      if (pivot == entries.end()) pivot = entries.begin();
      step.pivot_inverse = reciprocal(pivot->value);
    }
    step.pivot_column = pivot->at;
    step.pivot = std::move(pivot->value);
    entries.erase(pivot);
    step_of_column_[step.pivot_column] = rank();
    stored_ += static_cast<double>(entries.size() + step.multipliers.size() + 1);
    steps_.push_back(std::move(step));
  }

  Index size_;
  double cost_;
  double stored_ = 0;
  std::vector<Step> steps_;
  std::optional<Index> stuck_;
  std::vector<Index> step_of_column_;
  std::vector<T> row_;  ///< The row being reduced; zero between rows.
  std::vector<Index> seen_in_row_;
};

}  // namespace parseval
