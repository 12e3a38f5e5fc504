// One instance that a proof is about, which shows that it is about something.
#pragma once

#include "checks/decide/attempt/claim.hpp"

namespace parseval {

/// Leaves in the session givens on which the hypotheses hold and the claim is defined, if it finds any. It
/// prefers those that take three steps, then those with no zero entry, and then small ones.
bool find_witness(const Claim& claim, Session& session);

}  // namespace parseval
