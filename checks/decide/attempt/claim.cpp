#include "checks/decide/attempt/claim.hpp"

#include <array>

#include "checks/evaluate/logic.hpp"
#include "parseval/numbers/residue.hpp"

namespace parseval {
namespace {

using State = Attempt::State;

constexpr std::size_t most_primes = 16;

}  // namespace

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

void Confirmation::include(const Confirmation& other) {
  const bool orders = beside_orders || other.beside_orders;
  if (other.by > by || (other.by == by && other.bits < bits)) *this = other;
  beside_orders = orders;
}

// What is false is false, with or without a comparison. Only a truth can be empty.
Attempt Attempt::of(Truth truth) {
  return {!truth.holds             ? State::fails
          : truth.comparisons == 0 ? State::vacuous
                                   : State::holds,
          std::move(truth)};
}

Attempt Attempt::of(const Fault& fault) {
  switch (fault.kind) {
    case Fault::Kind::undefined: return {State::undefined, {}, fault};
    case Fault::Kind::undecided: return {State::undecided, {}, fault};
    case Fault::Kind::rounding: return {State::derailed, {}, fault};
    default: return {State::mistake, {}, fault};
  }
}

Attempt evaluate_claim(const Claim& claim, const Arithmetic& arithmetic, Session& session) {
  try {
    const Statement& statement = claim.statement;
    const Context context = session.root(arithmetic);
    // Which values a claim is about must not depend on the arithmetic.
    const Context for_conditions = arithmetic.is_certain() || claim.dependencies.givens.empty()
                                       ? context
                                       : session.root(exact_arithmetic());
    session.tolerance = claim.tolerance;
    session.absolute_allowed = statement.within != nullptr;
    session.dimension = 0;
    for (const Expr* condition : claim.conditions()) {
      if (!holds_as_condition(*condition, for_conditions)) return {State::excluded};
    }
    session.dimension = 0;
    session.skipped_instances = 0;
    const Restore skipping(session.skips_undefined_in,
                           statement.where_defined ? &claim.instances() : nullptr);
    const Value value = evaluate(*statement.body, context);
    Attempt result = Attempt::of(located(statement.body->where, [&] { return as_truth(value); }));
    result.skipped_instances = session.skipped_instances;
    return result;
  } catch (const Fault& fault) {
    return Attempt::of(fault);
  }
}

Attempt modulo_primes(const Subject& subject, const Claim& claim, const Session& session,
                      int primes_for_a_pass) {
  std::array<int, static_cast<std::size_t>(State::mistake) + 1> votes{};
  for (const std::uint64_t prime : claim.primes()) {
    Attempt result = subject(modular_arithmetic(prime));
    result.primes = ++votes.at(static_cast<std::size_t>(result.state));
    result.certain = result.state == State::fails && !session.has_believed_a_residue();
    if (result.certain || result.state == State::undecided ||
        result.primes == (result.state == State::holds ? primes_for_a_pass : primes_that_agree))
      return result;
  }
  return Attempt::of(Fault(claim.statement.claim, "the primes do not agree", Fault::Kind::undecided));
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
