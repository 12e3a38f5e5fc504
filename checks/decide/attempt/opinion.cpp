#include "checks/decide/attempt/opinion.hpp"

namespace parseval {

Opinion rigorous_opinion(const Subject& subject, const Claim& claim, const Session& session,
                         Budgets& budgets) {
  using By = Confirmation::By;
  Opinion opinion;
  const bool sufficed = spend(budgets.modular, [&](const WorkBudget&) {
    opinion = {{By::prime}, modulo_primes(subject, claim, session, 1)};
  });
  if (!sufficed) budgets = {};  // No other way is cheaper than a prime.
  if (opinion.result.state == Attempt::State::undecided)
    spend(budgets.exact, [&](const WorkBudget&) {
      opinion = {{By::exact_numbers}, subject(exact_arithmetic())};
    });
  return opinion;
}

}  // namespace parseval
