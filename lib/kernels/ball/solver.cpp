#include "parseval/kernels/ball/solver.hpp"

#include "parseval/kernels/ball/definite.hpp"
#include "parseval/kernels/blocked_lu.hpp"
#include "parseval/kernels/elimination.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

BallSolver by_elimination(const Balls& a) {
  const auto factors = std::make_shared<const Elimination<Ball>>(a, Pivoting::sparse, Ball::cost());
  if (factors->rank() < a.rows) throw Undefined("the matrix is singular");
  return [factors](const Balls& b) { return factors->solve(b); };
}

/// As for a diagonal, a band or a tiny matrix.
BallSolver by_elimination_with_little_fill(const Balls& a) {
  constexpr double operations_for_each_entry = 3;
  if (!a.is_sparse() && a.rows > 3 * static_cast<Index>(operations_for_each_entry)) return {};
  try {
    const WorkBudget budget(operations_for_each_entry * Ball::cost() * static_cast<double>(a.stored()));
    return by_elimination(a);
  } catch (const OverBudget&) {  // If it was an outer budget, the next charge finds that too.
  } catch (const Undecided&) {
  }
  return {};
}

/// A positive number below every singular value. The least eigenvalue of (A + A') / 2 is one, if it is
/// positive.
std::optional<Ball> singular_value_floor(const Balls& a) {
  const BallPrecision precision(192);
  const Balls mirror = transposed(a);
  if (const auto twice = eigenvalue_floor(zip(a, mirror, std::plus()))) return scalbln(*twice, -1);
  const auto square = eigenvalue_floor(ball_product(mirror, a));
  return square ? std::optional(apply(RealFunction::sqrt, *square)) : std::nullopt;
}

/// Corrects x by solving for its residual in double precision, for as long as that gains. Whatever x is then,
/// the solution lies within ‖b − A x‖ / σ of it.
class Refinement {
 public:
  Refinement(const Balls& a, Ball floor) : a_(a), floor_(std::move(floor)), exponent_(greatest_exponent(a)) {
    const Grid<double> near = floats_of<double>(a, -exponent_);
    if (!near.is_sparse()) {
      charge(static_cast<double>(near.stored() * near.rows));
      if (auto lu = std::make_shared<const BlockedLu<double>>(near); lu->has_full_rank())
        guess_ = [lu](const Grid<double>& b) { return lu->solve(b); };
    } else if (auto factors = std::make_shared<const Elimination<double>>(near, Pivoting::sparse, 1);
               factors->rank() == a.rows) {
      guess_ = [factors](const Grid<double>& b) { return factors->solve(b); };
    }
  }

  bool is_ready() const { return static_cast<bool>(guess_); }

  Balls operator()(const Balls& b) const {
    const Index wanted = Ball::precision() + std::max<Index>(exponent_ - floor_.exponent(), 0);
    const BallPrecision precision(wanted + 64);
    Balls residual = b;
    auto x = Balls::zeros(b.rows, b.cols);
    const Index lowest = greatest_exponent(b) - wanted;
    for (Index size = greatest_exponent(b); size > lowest && !is_all_radius(residual, size);) {
      const Balls step = balls_of(guess_(floats_of<double>(residual, -size)), size - exponent_);
      Balls next = ball_combination(residual, -1, ball_product(a_, step));
      constexpr Index least_gain = 4;
      const Index next_size = greatest_exponent(next);
      if (!norm_bound(next).is_finite() || (next_size > size - least_gain && !is_all_radius(next, next_size)))
        break;
      x = ball_combination(x, 1, step);
      residual = std::move(next);
      size = next_size;
    }
    std::vector<Ball> errors(b.cols);  // The sum of a column's magnitudes bounds its length.
    residual.for_each([&](Index, Index j, const Ball& value) { errors[j].widen(value); });
    for (Ball& error : errors) error = error / floor_;
    for (Index i = 0; i < x.rows; ++i) {
      for (Index j = 0; j < x.cols; ++j) x(i, j).widen(errors[j]);
    }
    return x;
  }

 private:
  /// Whether no midpoint stands out of the widest radius.
  static bool is_all_radius(const Balls& x, Index size) {
    const auto is_wide = [&](const Ball& value) {
      return mag_cmp_2exp_si(arb_radref(value.raw()), size) >= 0;
    };
    const auto is_centred = [](const Ball& value) { return arf_is_zero(arb_midref(value.raw())) != 0; };
    return std::any_of(x.values.begin(), x.values.end(), is_wide) ||
           std::all_of(x.values.begin(), x.values.end(), is_centred);
  }

  const Balls& a_;
  Ball floor_;
  Index exponent_;
  std::function<Grid<double>(const Grid<double>&)> guess_;
};

}  // namespace

BallSolver ball_solver(const Balls& a) {
  if (BallSolver direct = by_elimination_with_little_fill(a)) return direct;
  if (auto floor = singular_value_floor(a)) {
    if (Refinement refinement(a, std::move(*floor)); refinement.is_ready()) return refinement;
  }
  // Too ill-conditioned for double precision.
  if (a.is_sparse()) return by_elimination(a);
  auto inverse = dense_inverse(a);
  if (!inverse) throw Undecided("balls are too wide to tell whether the matrix is singular");
  return [inverse = std::move(*inverse)](const Balls& b) { return ball_product(inverse, b); };
}

}  // namespace parseval
