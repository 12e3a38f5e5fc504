// The exact answer, by exact numbers, by balls or by a prime, whichever takes the least counted work.
#pragma once

#include "checks/decide/attempt/claim.hpp"

namespace parseval {

/// Evaluates something in the arithmetic and the session that it is given.
using Task = std::function<Attempt(const Arithmetic&, Session&)>;

/// Of a claim, on the givens that are in `session`.
Attempt decide_exactly(const Claim& claim, Session& session);

/// Calls `show` with exact numbers and, if those take more work than `patience`, with balls. It should throw
/// an undecided Fault where they lack the digits that it needs. The last call that returns is the one that
/// counts. Throws Fault.
void display_exactly(const std::function<void(const Context&)>& show, double patience, Session& session);

/// Exact values and certificates are worth this much work, a second or two, once the verdict is known.
constexpr double patience_for_exact_values = 4e9;

}  // namespace parseval
