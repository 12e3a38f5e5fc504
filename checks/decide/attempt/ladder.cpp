#include "checks/decide/attempt/ladder.hpp"

#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using State = Attempt::State;

constexpr Index usual_widest = 16384;

bool same_miss(const Attempt& narrow, const Attempt& wide) {
  if (narrow.state != State::fails || wide.state != State::fails) return false;
  const Evidence& first = *narrow.truth.failure;
  const Evidence& second = *wide.truth.failure;
  if (first.instance != second.instance || first.where.begin != second.where.begin) return false;
  if (!first.left || !second.left) return !first.left && !second.left;
  const auto gap = [](const Evidence& miss) { return abs(value_of(miss.left) - value_of(miss.right)); };
  return !(gap(second) < Surd(1'000'000) * abs(gap(first) - gap(second)));
}

}  // namespace

Ladder widen(const Subject& subject, Widths plan) {
  Ladder ladder;
  if (plan.below) ladder.last = std::move(*plan.below);
  const Index widest = std::min(std::max(usual_widest, 2 * plan.first_bits), limits::most_float_bits);
  try {
    for (Index bits = plan.first_bits; bits <= widest; bits *= 2) {
      Attempt result = subject(wide_float_arithmetic(bits));
      const bool has_no_value = result.state == State::mistake || result.state == State::undecided;
      if (has_no_value && ladder.bits > 0) break;
      ladder.end = result.state == State::holds     ? Ladder::End::holds
                   : same_miss(ladder.last, result) ? Ladder::End::settled_miss
                                                    : Ladder::End::open;
      ladder.last = std::move(result);
      if (has_no_value) break;
      ladder.bits = bits;
      if (ladder.end != Ladder::End::open && !plan.goes_on(ladder.end)) break;
    }
  } catch (const OverBudget&) {  // What the last precision showed stands.
  }
  return ladder;
}

}  // namespace parseval
