#include "checks/decide/attempt.hpp"

#include <fmt/core.h>

#include <array>

#include "checks/evaluate/builtins.hpp"
#include "checks/evaluate/evaluate.hpp"
#include "checks/evaluate/logic.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/residue.hpp"

namespace parseval {
namespace {

using State = Attempt::State;

constexpr int primes_that_agree = 3;
constexpr std::size_t most_primes = 16;

ArithmeticChoice choice_in(const Expr& item) {
  const std::string name = lowercase(item.name);
  if (item.kind == Expr::Kind::name) {
    if (name == "modular") return ArithmeticChoice::modular();
    for (const Arithmetic* known : {&exact_arithmetic(), &float32_arithmetic(), &float64_arithmetic()}) {
      if (name == known->name()) return ArithmeticChoice::of(*known);
    }
  } else if (item.kind == Expr::Kind::call && name == "float" && item.operands.size() == 1) {
    const Expr& bits = *item.operands.front();
    if (bits.kind == Expr::Kind::number && bits.number.is_integer()) {
      return located(bits.where, [&] {
        return ArithmeticChoice::of(wide_float_arithmetic(bits.number.numerator().small().value_or(0)));
      });
    }
  }
  throw Fault(item.where, "the arithmetics are exact, modular, float32, float64 and float(BITS)");
}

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

State state_of(Fault::Kind kind) {
  switch (kind) {
    case Fault::Kind::undefined: return State::undefined;
    case Fault::Kind::undecided: return State::undecided;
    case Fault::Kind::rounding: return State::derailed;
    default: return State::mistake;
  }
}

Attempt attempt_in(const Claim& claim, const Arithmetic& arithmetic, Session& session) {
  try {
    const Statement& statement = claim.statement;
    require_set_values_in_families(claim, session);
    const Context context = session.root(arithmetic);
    // Which values a claim is about must not depend on the arithmetic.
    const Context for_conditions =
        claim.dependencies.givens.empty() ? context : session.root(exact_arithmetic());
    session.tolerance = claim.tolerance;
    session.absolute_allowed = statement.within != nullptr;
    for (const Expr* condition : claim.conditions()) {
      if (!holds_as_condition(*condition, for_conditions)) return {State::excluded};
    }
    session.dimension = 0;
    session.skipped_instances = 0;
    const Restore skipping(session.skips_undefined_in,
                           statement.where_defined ? &claim.instances() : nullptr);
    const Value value = evaluate(*statement.body, context);
    Truth truth = located(statement.body->where, [&] { return as_truth(value); });
    // What is false is false, with or without a comparison. Only a truth can be empty.
    const State state = !truth.holds ? State::fails : truth.comparisons == 0 ? State::vacuous : State::holds;
    return {.state = state, .truth = std::move(truth), .skipped_instances = session.skipped_instances};
  } catch (const Fault& fault) {
    return {state_of(fault.kind), {}, fault};
  }
}

/// A nonzero residue settles the matter, unless a zero residue was believed on the way to it. Any other
/// result, a breakdown included, may be the prime's bad luck, and counts only when three primes give it.
Attempt attempt_modulo_primes(const Claim& claim, Session& session) {
  std::array<int, static_cast<std::size_t>(State::mistake) + 1> votes{};
  for (const std::uint64_t prime : claim.primes()) {
    Attempt result = attempt_in(claim, modular_arithmetic(prime), session);
    result.primes = ++votes.at(static_cast<std::size_t>(result.state));
    result.certain = result.state == State::fails && !session.has_believed_a_residue();
    if (result.certain || result.state == State::undecided || result.primes == primes_that_agree)
      return result;
  }
  return {
      State::undecided, {}, Fault(claim.statement.claim, "the primes do not agree", Fault::Kind::undecided)};
}

}  // namespace

std::vector<ArithmeticChoice> arithmetics_in(const Expr& list) {
  std::vector<ArithmeticChoice> choices;
  for (const ExprPtr& item : list.operands) {
    ArithmeticChoice choice = choice_in(*item);
    if (std::none_of(choices.begin(), choices.end(),
                     [&](const ArithmeticChoice& earlier) { return earlier.name == choice.name; })) {
      choices.push_back(std::move(choice));
    }
  }
  return choices;
}

std::vector<const Expr*> Claim::conditions() const {
  std::vector<const Expr*> all;
  for (const Statement* assumption : dependencies.assumptions) all.push_back(assumption->body.get());
  for (const ExprPtr& condition : statement.conditions) all.push_back(condition.get());
  return all;
}

const Expr& Claim::instances() const {
  const Expr& whole = *statement.body;
  return calls(whole, "all") ? *whole.operands.front() : whole;
}

Attempt attempt(const Claim& claim, const ArithmeticChoice& choice, Session& session) {
  return choice.arithmetic != nullptr ? attempt_in(claim, *choice.arithmetic, session)
                                      : attempt_modulo_primes(claim, session);
}

std::vector<std::uint64_t> draw_primes(std::uint64_t seed, int bits) {
  Random random(seed);
  std::vector<std::uint64_t> primes;
  while (primes.size() < most_primes) {
    const std::uint64_t prime = random_prime(random, bits);
    if (std::count(primes.begin(), primes.end(), prime) == 0) primes.push_back(prime);
  }
  return primes;
}

Problem problem_of(const Fault& fault) {
  if (fault.where.source == nullptr) return {"", printable(fault.cause), ""};
  return {printable(fault.where.position()), printable(fault.cause), fault.where.excerpt()};
}

}  // namespace parseval
