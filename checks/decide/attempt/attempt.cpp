#include "checks/decide/attempt/attempt.hpp"

#include <fmt/format.h>

#include "checks/decide/attempt/confirm.hpp"
#include "checks/decide/attempt/out_of_range.hpp"
#include "checks/evaluate/sized_family.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

void require_set_values_in_families(const Claim& claim, Session& session) {
  const Context exact = session.root(exact_arithmetic());
  for (const std::size_t slot : claim.dependencies.definitions) {
    const Definition& definition = session.program.definitions()[slot];
    if (!definition.family || definition.kind != Definition::Kind::value) continue;
    located(definition.main->where, [&] {
      const Value value = exact.scope->value(slot);
      if (!definition.is_set_matrix()) {
        as_integer(value, definition.name);
        return;
      }
      const SizedFamily family = sized(*definition.family, exact);
      if (family.contains(as_matrix(value, exact_arithmetic(), definition.name))) return;
      throw Invalid(fmt::format("{}, set to {}, is not in its family {}, here of size {}×{}", definition.name,
                                kind_of(value), definition.family->statement->body->where.text(), family.rows,
                                family.cols));
    });
  }
}

Attempt attempt_in_floats(const Claim& claim, const Arithmetic& format, Session& session) {
  session.forget_out_of_range();
  Attempt result = evaluate_claim(claim, format, session);
  const bool left_range = session.has_left_range();
  if (result.state == Attempt::State::holds && left_range) {
    if (const auto objection = objection_from_range(claim, format, session)) result = Attempt::of(*objection);
  }
  // A stated tolerance claims no more than closeness, and a pass with no residual rests on none.
  if (result.state == Attempt::State::holds && !claim.tolerance && result.truth.worst)
    result = confirmed(std::move(result), claim, format, session);
  result.left_range = left_range;
  return result;
}

}  // namespace

Attempt attempt(const Claim& claim, const ArithmeticChoice& choice, Session& session) {
  try {
    require_set_values_in_families(claim, session);
  } catch (const Fault& fault) {
    return Attempt::of(fault);
  }
  if (choice.rounds()) return attempt_in_floats(claim, *choice.arithmetic, session);
  const auto whole = [&](const Arithmetic& arithmetic) { return evaluate_claim(claim, arithmetic, session); };
  return choice.arithmetic != nullptr ? whole(*choice.arithmetic) : modulo_primes(whole, claim, session);
}

}  // namespace parseval
