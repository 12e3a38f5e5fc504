// What an arithmetic that rounds nothing makes of a floating-point result, within a budget of work.
#pragma once

#include "checks/decide/attempt/claim.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {

/// Word operations that are left for each way; 2e9 are about a second.
struct Budgets {
  double modular;
  double exact;
  double wide;
};

/// Calls `work` with a meter, within what is left of a budget. Returns whether that sufficed.
template <class Work>
bool spend(double& left, Work work) {
  if (left <= 0) return false;
  const WorkBudget budget(left);
  try {
    work(budget);
  } catch (const OverBudget&) {  // The meter shows it.
  }
  return (left -= budget.spent()) >= 0;
}

/// What another arithmetic found, and which. By default none could, for want of work.
struct Opinion {
  Confirmation source{Confirmation::By::nothing, 0, "that would pass the budget of work"};
  Attempt result{Attempt::State::undecided};
};

/// Modulo a prime where that can decide, and else exactly. The subject must evaluate in `session`.
Opinion rigorous_opinion(const Subject& subject, const Claim& claim, const Session& session,
                         Budgets& budgets);

}  // namespace parseval
