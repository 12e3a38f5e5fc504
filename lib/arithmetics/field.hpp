// The textbook arithmetic over any field of numbers T, entry by entry. The modular, floating-point and
// exact arithmetics derive from it and override what is particular to them.
#pragma once

#include <atomic>
#include <mutex>

#include "parseval/arithmetics/numeric.hpp"
#include "parseval/kernels/elimination.hpp"
#include "parseval/kernels/product.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/kernels/sliced.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

template <class T>
struct GridStorage : Storage {
  GridStorage(const Arithmetic& arithmetic, Grid<T> entries)
      : Storage(arithmetic, entries.rows, entries.cols), grid(std::move(entries)) {}

  /// For one more product with a column. Null until so many have come that slices are likely to pay.
  const Sliced<T>* slices() const {
    constexpr Index repays_slicing = 6;
    if (++products_ < repays_slicing) return nullptr;
    std::call_once(found_, [this] { slices_ = Sliced<T>::of(grid); });
    return slices_ ? &*slices_ : nullptr;
  }

  bool is_symmetric() const {
    std::call_once(mirrored_, [this] { symmetric_ = parseval::is_symmetric(grid); });
    return symmetric_;
  }

  Grid<T> grid;

 private:
  mutable std::once_flag mirrored_;
  mutable bool symmetric_ = false;
  mutable std::once_flag found_;
  mutable std::atomic<Index> products_ = 0;
  mutable std::optional<Sliced<T>> slices_;
};

template <class T>
class FieldArithmetic : public NumericArithmetic {
 public:
  using NumericArithmetic::NumericArithmetic;

  Matrix add(const Matrix& x, const Matrix& y) const override {
    return combine(x, y, [](const T& a, const T& b) { return a + b; });
  }
  Matrix add_multiple(Matrix&& x, const Matrix& scalar, Matrix&& y) const override {
    const T factor = number(scalar);
    if (overwrite(x, y, [factor](const T& own, const T& other) { return own + factor * other; }))
      return std::move(x);
    if (overwrite(y, x, [factor](const T& own, const T& other) { return other + factor * own; }))
      return std::move(y);
    return combine(x, y, [factor](const T& a, const T& b) { return a + factor * b; });
  }
  Matrix negate(const Matrix& x) const override {
    return each(x, [](const T& value) { return -value; });
  }
  Matrix scale(const Matrix& scalar, const Matrix& x) const override {
    return each(x, [factor = number(scalar)](const T& value) { return factor * value; });
  }
  Matrix divide(const Matrix& x, const Matrix& scalar) const override {
    const T divisor = number(scalar);
    if (vanishes(divisor)) throw Undefined("division by zero");
    if constexpr (Rounded<T>) {
      return each(x, [divisor](const T& value) { return value / divisor; });
    } else {
      return each(x, [factor = reciprocal(divisor)](const T& value) { return factor * value; });
    }
  }

  Matrix multiply(const Matrix& x, const Matrix& y) const override {
    const Grid<T>& left = entries(x);
    const Grid<T>& right = entries(y);
    charge(cost() * multiplications(left, right));
    if (left.is_sparse() && right.cols == 1) return sparse_times(x, right, std::identity());
    return wrap(product(left, right));
  }
  Matrix multiple_times(const Matrix& scalar, const Matrix& a, const Matrix& x) const override {
    if (!entries(a).is_sparse()) return Arithmetic::multiple_times(scalar, a, x);
    charge(2 * cost() * entries(a).stored());
    return sparse_times(a, entries(x), [factor = number(scalar)](const T& value) { return factor * value; });
  }
  Matrix row_times(const Matrix& x, const Matrix& a) const override {
    return entries(a).is_sparse() && is_symmetric(a) == Answer::yes ? multiply(a, x)
                                                                    : Arithmetic::row_times(x, a);
  }
  Matrix dot(const Matrix& x, const Matrix& y) const override {
    if (x.cols() != 1 || y.cols() != 1) return Arithmetic::dot(x, y);
    charge(cost() * x.rows());
    const T* const left = entries(x).values.data();
    const T* const right = entries(y).values.data();
    return wrap_number(on_vector_unit<T>([&] { return dot_product(left, right, x.rows()); }));
  }

  Matrix rearrange(const Matrix& x, Layout layout) const override {
    return wrap(rearranged(entries(x), layout));
  }
  Matrix block(const Matrix& x, Span rows, Span cols) const override {
    return wrap(block_of(entries(x), rows, cols));
  }
  Matrix restrict_to(const Matrix& x, Region region) const override {
    return wrap(restricted(entries(x), region));
  }
  Matrix kron(const Matrix& x, const Matrix& y) const override {
    return wrap(kronecker(entries(x), entries(y)));
  }
  Matrix join(const std::vector<Matrix>& parts, Direction direction) const override {
    std::vector<const Grid<T>*> grids;
    grids.reserve(parts.size());
    for (const Matrix& part : parts) grids.push_back(&entries(part));
    return wrap(joined(grids, direction));
  }

  std::optional<Position> first_difference(const Matrix& x, const Matrix& y) const override {
    return find_pair(entries(x), entries(y), [](Index, Index, const T& a, const T& b) { return !(a == b); });
  }
  Answer is_symmetric(const Matrix& x) const override {
    // A sparse matrix is never updated in place, so its answer keeps.
    if (!entries(x).is_sparse()) return answer_of(parseval::is_symmetric(entries(x)));
    return answer_of(static_cast<const GridStorage<T>&>(x.storage()).is_symmetric());
  }
  Answer is_zero(const Matrix& x) const override {
    const auto& values = entries(x).values;
    return answer_of(
        std::all_of(values.begin(), values.end(), [](const T& value) { return vanishes(value); }));
  }

  std::shared_ptr<const Factorization> factor(const Matrix& x) const override {
    Elimination<T> elimination = eliminate(x, Pivoting::sparse);
    if (elimination.rank() < x.rows()) throw Undefined("the matrix is singular");
    return factorization_by(std::move(elimination), x.rows());
  }
  Matrix determinant(const Matrix& x) const override {
    return wrap_number(eliminate(x, Pivoting::sparse).determinant());
  }
  std::vector<Index> independent_rows(const Matrix& x) const override {
    const Elimination<T> elimination = eliminate(x, Pivoting::in_order);
    std::vector<Index> rows;
    for (const auto& step : elimination.steps()) rows.push_back(step.source);
    return rows;
  }
  Ldl ldl(const Matrix& x) const override {
    const Elimination<T> elimination = eliminate(x, Pivoting::diagonal);
    if (const auto row = elimination.stuck()) throw zero_pivot(*row);
    return {wrap(transposed(elimination.unit_upper())), wrap(elimination.pivots())};
  }

 protected:
  /// Also makes this arithmetic's prime or precision current on the calling thread.
  virtual const Grid<T>& entries(const Matrix& x) const {
    return static_cast<const GridStorage<T>&>(x.storage()).grid;
  }
  virtual Matrix wrap(Grid<T> grid) const {
    charge(100 + cost() * grid.stored());
    return Matrix(std::make_shared<GridStorage<T>>(*this, std::move(grid)));
  }
  /// Of one multiplication, for the work budget.
  virtual double cost() const { return 1; }

  T number(const Matrix& scalar) const { return entries(scalar).values.front(); }
  Matrix wrap_number(T value) const {
    auto grid = Grid<T>::unset(1, 1);
    grid(0, 0) = std::move(value);
    return wrap(std::move(grid));
  }
  template <class Function>
  Matrix each(const Matrix& x, Function function) const {
    const Grid<T>& grid = entries(x);
    if (grid.is_sparse())
      return wrap(map_nonzeros(grid, [&](Index, Index, const T& value) { return function(value); }));
    auto result = Grid<T>::unset(grid.rows, grid.cols);
    on_vector_unit<T>(
        [&] { std::transform(grid.values.begin(), grid.values.end(), result.values.begin(), function); });
    return wrap(std::move(result));
  }

  Elimination<T> eliminate(const Matrix& x, Pivoting pivoting) const {
    return {entries(x), pivoting, cost()};
  }
  template <class Solver>
  std::shared_ptr<const Factorization> factorization_by(Solver solver, Index size) const {
    return std::make_shared<Factors<Solver>>(*this, std::move(solver), size);
  }
  static Undefined zero_pivot(Index row) {
    return Undefined("there is no LDL' factorization: pivot " + std::to_string(row + 1) +
                     " is zero, and an entry below it is not");
  }

 private:
  template <class Solver>
  struct Factors final : Factorization {
    Factors(const FieldArithmetic& owner, Solver solver, Index size)
        : owner(owner), solver(std::move(solver)), size(size) {}
    Matrix solve(const Matrix& right_side) const override {
      // An Elimination charges for itself.
      if constexpr (!std::same_as<Solver, Elimination<T>>)
        charge(owner.cost() * size * size * right_side.cols());
      return owner.wrap(solver.solve(owner.entries(right_side)));
    }
    Matrix inverse() const override { return solve(owner.identity(size)); }

    const FieldArithmetic& owner;
    Solver solver;
    Index size;
  };

  template <class Weight>
  Matrix sparse_times(const Matrix& a, const Grid<T>& column, Weight weight) const {
    if constexpr (std::is_trivially_copyable_v<T>) {
      if (const Sliced<T>* slices = static_cast<const GridStorage<T>&>(a.storage()).slices())
        return wrap(slices->times(column, weight));
    }
    return wrap(weighted_product(entries(a), column, weight));
  }

  /// In place, where nobody else can see it. That keeps a solver's vectors in the cache.
  template <class Function>
  bool overwrite(Matrix& target, const Matrix& other, Function function) const {
    if (!target.is_only_handle() || entries(target).is_sparse() || entries(other).is_sparse()) return false;
    const Index count = entries(target).stored();
    charge(100 + cost() * count);
    T* const own = const_cast<T*>(entries(target).values.data());
    const T* const from = entries(other).values.data();
    on_vector_unit<T>([=] { std::transform(own, own + count, from, own, function); });
    return true;
  }

  template <class Function>
  Matrix combine(const Matrix& x, const Matrix& y, Function function) const {
    const Grid<T>& left = entries(x);
    const Grid<T>& right = entries(y);
    if (left.is_sparse() || right.is_sparse()) return wrap(zip(left, right, function));
    auto result = Grid<T>::unset(left.rows, left.cols);
    on_vector_unit<T>([&] {
      std::transform(left.values.begin(), left.values.end(), right.values.begin(), result.values.begin(),
                     function);
    });
    return wrap(std::move(result));
  }
};

/// Where the magnitude is greatest; a NaN counts as greatest.
template <class T>
Position largest_in(const Grid<T>& grid) {
  using std::abs;
  Position at;
  T largest{};
  grid.for_each([&](Index i, Index j, const T& value) {
    T size = abs(value);
    if (largest < size || !(size == size)) {  // NOLINT(misc-redundant-expression): true for a NaN
      largest = std::move(size);
      at = {i, j};
    }
  });
  return at;
}

/// A field with an order and square roots.
template <class T>
class OrderedArithmetic : public FieldArithmetic<T> {
 public:
  using FieldArithmetic<T>::FieldArithmetic;

  Position largest_entry(const Matrix& x) const override { return largest_in(this->entries(x)); }

  Matrix absolute(const Matrix& x) const override {
    using std::abs;
    return this->each(x, [](const T& value) { return abs(value); });
  }

  Sign sign(const Matrix& scalar) const override { return sign_of(value_of(scalar).sign()); }

  Answer is_positive(const Matrix& x, Definiteness wanted) const override {
    return answer_of(
        this->eliminate(x, Pivoting::diagonal).shows(wanted, [](const T& pivot) { return T() < pivot; }));
  }
};

}  // namespace parseval
