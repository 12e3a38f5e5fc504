// How far an inequality or a decision of definiteness is from turning over, relative to the size of its
// sides.
#pragma once

#include "checks/decide/attempt/attempt.hpp"

namespace parseval {

/// One comparison of a claim: where it stands in the text, and which time it is met there. All later times
/// than the first few count as one.
using Target = std::pair<std::size_t, int>;

/// The least slack among the comparisons that a claim asserts.
struct Tightness {
  bool attained = false;  ///< One had none, as far as double precision shows that of an eigenvalue.
  std::optional<double> above_zero{};

  void include(const Tightness& other);
};

struct Slacks {
  /// Ties are left out, since they show no way to go.
  std::map<Target, double> by_target;
  Tightness tightness;
};

/// attempt(), with the slack of each order and each decision of definiteness in it.
std::pair<Attempt, Slacks> measured_attempt(const Claim& claim, const ArithmeticChoice& choice,
                                            Session& session);

}  // namespace parseval
