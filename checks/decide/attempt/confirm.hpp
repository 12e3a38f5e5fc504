// Under the default tolerance an equation or a predicate claims the mathematics, and closeness does not show
// that. So a floating-point pass stands only if it is also not refuted.
#pragma once

#include "checks/decide/attempt/claim.hpp"

namespace parseval {

/// Examines `pass`, an attempt in `format` on the givens of `session`: modulo a prime where that can decide,
/// else exactly, else by more precision, each within a budget of work. Returns it with its confirmation, or
/// returns what overturns it.
Attempt confirmed(Attempt pass, const Claim& claim, const Arithmetic& format, Session& session);

}  // namespace parseval
