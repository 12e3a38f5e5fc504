// What all solver runs share: how they stop, and how they remember their steps.
#pragma once

#include <functional>
#include <map>

#include "parseval/matrix/matrix.hpp"

namespace parseval {

enum class Stop {
  solved,        ///< The residual is zero.
  step_limit,    ///< The steps asked for were taken.
  actions_used,  ///< Every fixed action was taken.
};

/// Throws Undefined, naming the step.
[[noreturn]] void break_down(std::string_view solver, Index step, std::string_view cause);

/// Whether a zero denominator is only what rounding does to a run that has found its solution: the residual
/// has fallen to √ε of the first. Where nothing is rounded, it must be zero.
bool has_converged(const Arithmetic::StoppingTest& solved, const Matrix& residual);

/// Checks that A is square and that b, and x0 if given, are columns of its size.
void require_system(const Matrix& a, const Matrix& b, const Matrix& x0);

/// The given limit, which must not be negative, or else `fallback`.
Index step_limit(std::optional<Index> steps, Index fallback);

/// The vectors of a recurrence at every step. A long run on a large system would fill the memory, so
/// past a budget only evenly spaced states are kept, and the others are computed again when they are read.
class History {
 public:
  using State = std::vector<Matrix>;
  /// From the state after step k − 1 to the state after step k. It may move vectors out of
  /// the state, so that those that are not kept are updated in place.
  using Advance = std::function<State(State state, Index k)>;

  static constexpr Index default_budget = Index{64} << 20;

  History(State first, Advance advance, Index budget_bytes = default_budget);

  Index steps() const { return steps_; }
  void take_step();
  /// Valid until the next call.
  const State& at(Index k) const;

 private:
  static Index bytes_of(const State& state);

  Advance advance_;
  Index budget_;
  Index steps_ = 0;
  Index spacing_ = 1;
  std::map<Index, State> kept_;
  State last_;
  /// A claim that walks through the steps reads k − 1, k and k + 1 in any order.
  mutable std::map<Index, State> recent_;
};

}  // namespace parseval
