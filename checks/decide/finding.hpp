// Attempts in words.
#pragma once

#include "checks/decide/attempt.hpp"

namespace parseval {

/// What one attempt establishes about a `check` or a `refute`. A floating-point miss is diagnosed, on the
/// givens that are in `session`.
Finding finding_of(const Claim& claim, const ArithmeticChoice& choice, const Attempt& result,
                   const Session& session);

/// An error, or undecided, by the kind of fault.
Finding finding_of(const Fault& fault, const std::string& arithmetic);

Residual residual_of(const Evidence& worst);
/// "exactly", "modulo 3 primes", "within the tolerance"
std::string manner_of(const ArithmeticChoice& choice, const Attempt& result);

/// "3 undefined instances were skipped"
std::string skipped_text(Index instances);

NamedValue named_value(std::string name, const Value& value);

}  // namespace parseval
