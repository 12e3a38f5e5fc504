// Attempts in words.
#pragma once

#include "checks/decide/attempt/attempt.hpp"

namespace parseval {

/// What one attempt establishes about a `check` or a `refute`.
Finding finding_of(const Claim& claim, const ArithmeticChoice& choice, const Attempt& result);

/// Whether it is a floating-point miss whose cause is not known yet.
bool needs_diagnosis(const Finding& finding);
/// Adds the cause, which it finds on the givens that are in `session`.
void add_diagnosis(Finding& finding, const Claim& claim, const Arithmetic& format, const Attempt& miss,
                   const Session& session);

/// An error, or undecided, by the kind of fault.
Finding finding_of(const Fault& fault, const std::string& arithmetic);

/// "3 undefined instances were skipped"
std::string skipped_text(Index instances);

/// Of a number or a matrix of any size.
NamedValue named_value(std::string name, const Value& value);
/// Of anything that `show` takes. Throws Invalid past its limit of size.
NamedValue shown_value(std::string name, const Value& value);

}  // namespace parseval
