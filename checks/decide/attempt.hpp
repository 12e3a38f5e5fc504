// One claim, on one set of values, in one arithmetic.
#pragma once

#include "checks/decide/verdict.hpp"
#include "checks/evaluate/session.hpp"

namespace parseval {

/// An item of `arithmetic` or --arithmetic.
struct ArithmeticChoice {
  std::string name;
  const Arithmetic* arithmetic = nullptr;  ///< Null for modular, which is one arithmetic for each prime.

  static ArithmeticChoice of(const Arithmetic& arithmetic) { return {arithmetic.name(), &arithmetic}; }
  static ArithmeticChoice modular() { return {"modular"}; }
  bool rounds() const { return arithmetic != nullptr && arithmetic->rounds(); }
};
/// From the body of an `arithmetic` statement. Throws Fault.
std::vector<ArithmeticChoice> arithmetics_in(const Expr& list);

/// A claim with all that deciding it takes.
struct Claim {
  const Statement& statement;
  Dependencies dependencies;
  std::optional<Rational> tolerance{};
  std::uint64_t seed = 0;
  /// Trials on which it is undefined are skipped. A proof is about the others only.
  bool skips_undefined() const { return statement.where_defined || statement.kind == Statement::Kind::prove; }
  /// For modular arithmetic. It is called only there, since it reads every file that the case names.
  std::function<const std::vector<std::uint64_t>&()> primes{};

  /// The assumptions that apply, and then the claim's own `where`.
  std::vector<const Expr*> conditions() const;
  /// Its body, without an `all` around it.
  const Expr& instances() const;
};

struct Attempt {
  /// Derailed is a fault that rounding may have caused.
  enum class State { holds, fails, excluded, vacuous, undefined, derailed, undecided, mistake };

  State state = State::holds;
  Truth truth{};
  std::optional<Fault> fault{};
  int primes = 0;               ///< How many agreed.
  bool certain = false;         ///< A nonzero residue, with no zero believed on the way to it.
  Index skipped_instances = 0;  ///< By `where defined`.
};

/// Never throws, but for OverBudget. The values of the givens are in the session.
Attempt attempt(const Claim& claim, const ArithmeticChoice& choice, Session& session);

/// As many primes as attempt() may need.
std::vector<std::uint64_t> draw_primes(std::uint64_t seed, int bits = 62);

Problem problem_of(const Fault& fault);

}  // namespace parseval
