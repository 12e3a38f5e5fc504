#include "parseval/solvers/run.hpp"

#include <fmt/format.h>

#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/activity.hpp"

namespace parseval {

void break_down(std::string_view solver, Index step, std::string_view cause) {
  throw Undefined(fmt::format("{} breaks down at step {}: {}; steps = {} gets at the part before it", solver,
                              step, cause, step - 1));
}

bool has_converged(const Arithmetic::StoppingTest& solved, const Matrix& residual) {
  return solved(residual, 0, Arithmetic::Fall::into_rounding) == Answer::yes;
}

void require_system(const Matrix& a, const Matrix& b, const Matrix& x0) {
  require_square(a, "A");
  require_shape(b, a.rows(), 1, "b");
  if (x0) require_shape(x0, a.rows(), 1, "the starting point");
}

Index step_limit(std::optional<Index> steps, Index fallback) {
  if (steps && *steps < 0) throw Invalid("steps must not be negative");
  return steps.value_or(fallback);
}

History::History(State first, Advance advance, Index budget_bytes)
    : advance_(std::move(advance)), budget_(budget_bytes), kept_{{0, first}}, last_(std::move(first)) {}

Index History::bytes_of(const State& state) {
  Index bytes = 0;
  for (const Matrix& part : state) bytes += part ? part.arithmetic().recomputable_bytes(part) : 0;
  return bytes;
}

void History::take_step() {
  activity().step.store(steps_ + 1, std::memory_order_relaxed);
  last_ = advance_(std::move(last_), steps_ + 1);
  if (++steps_ % spacing_ != 0) return;
  kept_.emplace(steps_, last_);
  if (static_cast<Index>(kept_.size()) * bytes_of(last_) <= budget_) return;
  spacing_ *= 2;
  std::erase_if(kept_, [&](const auto& entry) { return entry.first % spacing_ != 0; });
}

const History::State& History::at(Index k) const {
  if (k < 0 || k > steps_) throw Invalid(fmt::format("step {} lies outside a run of {} steps", k, steps_));
  if (k == steps_) return last_;
  auto start = std::prev(kept_.upper_bound(k));
  const auto later = recent_.upper_bound(k);
  if (later != recent_.begin() && std::prev(later)->first > start->first) start = std::prev(later);
  constexpr std::size_t most_recent = 3;
  while (start->first < k) {
    const Index next = start->first + 1;
    start = recent_.insert_or_assign(next, advance_(start->second, next)).first;
    if (recent_.size() > most_recent)
      recent_.erase(recent_.begin() == start ? std::prev(recent_.end()) : recent_.begin());
  }
  return start->second;
}

}  // namespace parseval
