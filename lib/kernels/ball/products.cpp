#include "parseval/kernels/ball/products.hpp"

#if __FLINT_VERSION >= 3
#include <flint/arb_mat.h>
#else
#include <arb_mat.h>
#endif

#include "parseval/kernels/product.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

static_assert(sizeof(Ball) == sizeof(arb_struct), "Arb reads a row of balls as an array of its own");

class ArbMatrix {
 public:
  ArbMatrix(Index rows, Index cols) {
    require_within_limits(rows, cols, static_cast<double>(rows) * static_cast<double>(cols));
    arb_mat_init(matrix_, rows, cols);
  }
  explicit ArbMatrix(const Balls& grid) : ArbMatrix(grid.rows, grid.cols) {
    grid.for_each(
        [&](Index i, Index j, const Ball& value) { arb_set(arb_mat_entry(matrix_, i, j), value.raw()); });
  }
  ArbMatrix(const ArbMatrix&) = delete;
  ArbMatrix& operator=(const ArbMatrix&) = delete;
  ~ArbMatrix() { arb_mat_clear(matrix_); }

  arb_mat_struct* raw() { return matrix_; }
  /// Moves the entries out.
  Balls release() {
    auto grid = Balls::unset(arb_mat_nrows(matrix_), arb_mat_ncols(matrix_));
    for (Index i = 0; i < grid.rows; ++i) {
      for (Index j = 0; j < grid.cols; ++j) arb_swap(grid(i, j).raw(), arb_mat_entry(matrix_, i, j));
    }
    return grid;
  }

 private:
  arb_mat_t matrix_;
};

void set_dot(Ball& result, arb_srcptr x, arb_srcptr y, Index count) {
  arb_dot(result.raw(), nullptr, 0, x, 1, y, 1, count, Ball::precision());
}

/// Of one product of their entries, to judge by the last of each.
double cost_of_a_term(const Balls& x, const Balls& y) {
  const auto bits = [](const Balls& grid) {
    return grid.values.empty() ? 0 : arb_bits(grid.values.back().raw());
  };
  return 30 + product_cost(bits(x), bits(y)) / 2;
}

Balls times_column(const Balls& x, const Balls& column) {
  auto result = Balls::unset(x.rows, 1);
  std::vector<arb_struct> gathered;  // They share the column's digits, and own nothing.
  for (Index i = 0; i < x.rows && x.stored() > 0; ++i) {
    if (!x.is_sparse()) {
      set_dot(result.values[i], x(i, 0).raw(), column.values.front().raw(), x.cols);
      continue;
    }
    gathered.clear();
    x.for_row(i, [&](Index j, const Ball&) { gathered.push_back(*column.values[j].raw()); });
    set_dot(result.values[i], x.values.front().raw() + x.starts[i], gathered.data(),
            static_cast<Index>(gathered.size()));
  }
  return result;
}

void charge_cube(const Balls& a) {
  charge(Ball::cost() * static_cast<double>(a.stored()) * static_cast<double>(a.rows));
}

}  // namespace

Ball ball_dot(const Balls& x, const Balls& y) {
  charge(cost_of_a_term(x, y) * static_cast<double>(x.stored()));
  Ball result;
  if (x.stored() > 0) set_dot(result, x.values.front().raw(), y.values.front().raw(), x.stored());
  return result;
}

Balls ball_product(const Balls& x, const Balls& y) {
  charge(cost_of_a_term(x, y) * multiplications(x, y));
  if (y.cols == 1) return times_column(x, y);
  if (x.is_sparse() || y.is_sparse()) return product(x, y);
  ArbMatrix result(x.rows, y.cols);
  arb_mat_mul(result.raw(), ArbMatrix(x).raw(), ArbMatrix(y).raw(), Ball::precision());
  return result.release();
}

Balls ball_combination(const Balls& x, const Ball& factor, const Balls& y) {
  charge((60 + product_cost(arb_bits(factor.raw()), Ball::precision()) / 2) *
         static_cast<double>(y.stored()));
  const auto combine = [&](const Ball& left, const Ball& right) { return fused(left, factor, right); };
  if (x.is_sparse() || y.is_sparse()) return zip(x, y, combine);
  Balls result{x.rows, x.cols, {}, {}, {}};
  result.values.reserve(x.values.size());
  std::transform(x.values.begin(), x.values.end(), y.values.begin(), std::back_inserter(result.values),
                 combine);
  return result;
}

Balls diagonal_matrix(const Balls& column) { return rearranged(column, Layout::diagonal_matrix); }

Balls ball_identity(Index size) { return diagonal_matrix(Balls::filled(size, 1, 1)); }

Ball norm_bound(const Balls& x) {
  Ball greatest;
  for (Index i = 0; i < x.rows; ++i) {
    Ball sum;
    x.for_row(i, [&](Index, const Ball& value) { sum.widen(value); });
    if (!sum.is_finite()) return sum;
    greatest = larger(greatest, sum.bound());
  }
  return greatest.bound();
}

Index greatest_exponent(const Balls& x) {
  std::optional<Index> greatest;
  for (const Ball& value : x.values) {
    if (arf_is_special(arb_midref(value.raw())) == 0)
      greatest = std::max(value.exponent(), greatest.value_or(value.exponent()));
  }
  return greatest.value_or(0);
}

Ball dense_determinant(const Balls& a) {
  charge_cube(a);
  return Ball::from(arb_mat_det, ArbMatrix(a).raw());
}

std::optional<Balls> dense_inverse(const Balls& a) {
  charge_cube(a);
  ArbMatrix result(a.rows, a.cols);
  if (arb_mat_inv(result.raw(), ArbMatrix(a).raw(), Ball::precision()) == 0) return std::nullopt;
  return result.release();
}

}  // namespace parseval
