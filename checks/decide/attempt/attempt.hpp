// One claim, on one set of values, in one arithmetic.
#pragma once

#include "checks/decide/attempt/claim.hpp"

namespace parseval {

/// As evaluate_claim(), but it does not take one prime's word, nor floating point's for a pass.
Attempt attempt(const Claim& claim, const ArithmeticChoice& choice, Session& session);

}  // namespace parseval
