#pragma once

#include "checks/decide/sample/trials.hpp"

namespace parseval {

/// Replaces the session's givens, on which the claim is false, by smaller ones on which it still is:
/// the sizes first, and then the entries. The work is bounded.
void shrink(const Claim& claim, const ArithmeticChoice& choice, const Trials& trials, Session& session);

}  // namespace parseval
