#include "parseval/solvers/run.hpp"

#include <fmt/format.h>

#include "parseval/runtime/activity.hpp"

namespace parseval {
namespace {

std::string_view reason_for(Stop stop, const Method& method) {
  return stop == Stop::solved       ? method.end_reason()
         : stop == Stop::step_limit ? "it reached its limit of steps"
         : stop == Stop::exhausted  ? "no further direction lowers its residual"
                                    : "its actions are used up";
}

}  // namespace

Run::Run(std::shared_ptr<const Method> method, Index budget_bytes)
    : method_(std::move(method)),
      history_(
          method_->fields(), [this](State before) { return advance(std::move(before), true); }, budget_bytes),
      stop_(drive()) {}

State Run::advance(State before, bool forgives, Matrix residual) const {
  Step step{method_->name, before.k + 1, std::move(residual), forgives};
  return method_->advance(std::move(before), std::move(step));
}

Stop Run::drive() {
  const System& system = method_->system;
  const Index limit = system.steps ? *system.steps : method_->fixed_steps().value_or(system.a.cols());
  history_.add(method_->advance({}, {method_->name}));
  try {
    return drive_to(limit);
  } catch (const Undecided& doubt) {
    // After the last step, whether the residual is zero would only have been the reason to stop.
    if (steps() == limit) return Stop::step_limit;
    throw Unfinished(doubt, steps() + 1, limit);
  }
}

Stop Run::drive_to(Index limit) {
  using Fall = Arithmetic::Fall;
  const Arithmetic& arithmetic = method_->system.a.arithmetic();
  const std::optional<Index> fixed_steps = method_->fixed_steps();
  const auto last_residual = [&] { return method_->residual(state(steps())); };
  const auto has_fallen = [&] {
    const auto [first, first_unit] = last_residual();
    return [&, first_unit = first_unit, test = arithmetic.stopping_test(first)](
               const std::pair<Matrix, Index>& residual, Fall fall) {
      return arithmetic.settle(test(residual.first, residual.second - first_unit, fall), "where a run ends");
    };
  }();

  for (;;) {
    if (steps() == fixed_steps) return Stop::actions_used;
    Matrix for_the_step;
    if (!fixed_steps) {
      const auto residual = last_residual();
      if (has_fallen(residual, Fall::complete)) return Stop::solved;
      if (method_->reads_residual()) for_the_step = residual.first;
    }
    if (steps() == limit) return Stop::step_limit;
    activity().step.store(steps() + 1, std::memory_order_relaxed);
    try {
      history_.add(advance(history_.release_last(), false, std::move(for_the_step)));
    } catch (const Exhausted&) {
      return Stop::exhausted;
    } catch (const Breakdown&) {
      // A zero denominator may be only what rounding does to a run that has found its solution.
      if (!has_fallen(last_residual(), Fall::into_rounding)) throw;
      if (!fixed_steps) return Stop::solved;
      history_.add(advance(history_.release_last(), true));
    }
  }
}

Matrix Run::term_if_any(std::size_t field, Index k) const {
  const Field& about = method_->fields()[field];
  if (k < about.first)
    throw Invalid(fmt::format("{} starts at step {}, so it has no term {}", about.name, about.first, k));
  if (k > steps()) {
    const std::string message = fmt::format("there is no step {}: the run ended after {}, since {}", k,
                                            steps(), reason_for(stop_, *method_));
    const bool by_a_zero = stop_ == Stop::solved || stop_ == Stop::exhausted;
    if (by_a_zero && !method_->system.a.arithmetic().zeros_are_true()) throw EndedEarly(message);
    throw Invalid(message);
  }
  const State light = history_.light(k);
  if (Matrix derived = method_->derive(field, about.reads_vectors ? state(k) : light)) return derived;
  const Matrix part = light.parts[field] ? light.parts[field] : state(k).parts[field];
  return part ? shifted(part, about.degree * light.unit) : part;
}

Matrix Run::term(std::size_t field, Index k) const {
  if (Matrix found = term_if_any(field, k)) return found;
  throw Undefined(fmt::format(fmt::runtime(method_->fields()[field].if_absent), k));
}

}  // namespace parseval
