// One claim, on one set of values, in one arithmetic.
#pragma once

#include "checks/decide/attempt/claim.hpp"

namespace parseval {

/// An item of `arithmetic` or --arithmetic: how a claim is decided in it, and what that is worth.
struct ArithmeticChoice {
  std::string name;
  const Arithmetic* arithmetic;  ///< Null for modular, which is one arithmetic for each prime.
  Attempt (*decide)(const Claim& claim, const Arithmetic* arithmetic, Session& session);
  /// Whether a pass is about the mathematics, and a miss refutes it.
  bool is_rigorous;

  /// Its word is taken, and so is that of balls or a prime where they are certain.
  static ArithmeticChoice exact();
  /// Several primes must agree.
  static ArithmeticChoice modular();
  /// A pass is examined for underflow, and confirmed.
  static ArithmeticChoice floating(const Arithmetic& format);
};
/// From the body of an `arithmetic` statement. Throws Fault.
std::vector<ArithmeticChoice> arithmetics_in(const Expr& list);

Attempt attempt(const Claim& claim, const ArithmeticChoice& choice, Session& session);

}  // namespace parseval
