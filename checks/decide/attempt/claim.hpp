// A claim, and what one evaluation of it finds.
#pragma once

#include "checks/decide/attempt/verdict.hpp"
#include "checks/evaluate/session.hpp"

namespace parseval {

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
  /// Tells a verdict that is known before the work that explains it, which a limit may cut short.
  std::function<void(const Finding&)> announce = [](const Finding&) {};

  /// The assumptions that apply, and then the claim's own `where`.
  std::vector<const Expr*> conditions() const;
  /// Its body, without an `all` around it.
  const Expr& instances() const;
};

/// How a floating-point pass under the default tolerance was examined.
struct Confirmation {
  /// Each is weaker than those before it.
  enum class By { exact_numbers, prime, precision, nothing };

  By by = By::exact_numbers;
  Index bits = 0;              ///< Of that precision.
  std::string obstacle{};      ///< Where nothing confirmed it.
  bool beside_orders = false;  ///< The claim has orders or counts too, and they were not examined.

  /// Keeps the weaker of the two.
  void include(const Confirmation& other);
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
  bool left_range = false;      ///< Something underflowed or overflowed on the way.
  std::optional<Confirmation> confirmation{};
  std::string way{};  ///< How an exact answer came, if not from exact numbers: "in certified balls".

  static Attempt of(Truth truth);
  static Attempt of(const Fault& fault);
};

/// Decides a claim, or a part of one, in the arithmetic that it is given.
using Subject = std::function<Attempt(const Arithmetic&)>;

/// Takes what the arithmetic says on trust. Never throws, but for OverBudget. The values of the givens are
/// in the session.
Attempt evaluate_claim(const Claim& claim, const Arithmetic& arithmetic, Session& session);

/// A nonzero residue settles the matter, unless a zero residue was believed on the way to it. Any other
/// result, a breakdown included, may be the prime's bad luck, and counts only when three primes give it.
/// For a pass, the caller may ask for fewer.
constexpr int primes_that_agree = 3;
Attempt modulo_primes(const Subject& subject, const Claim& claim, const Session& session,
                      int primes_for_a_pass = primes_that_agree);

/// As many primes as modulo_primes() may need.
std::vector<std::uint64_t> draw_primes(std::uint64_t seed, int bits = 62);

Problem problem_of(const Fault& fault);

}  // namespace parseval
