// Whether underflow or overflow has touched a floating-point pass.
#pragma once

#include "checks/decide/attempt/claim.hpp"

namespace parseval {

/// For a claim that held while something left the range of `format`. That may be harmless, as where the
/// fill of a factorization dies away. So the claim is computed again at the same precision with a wider
/// range, and there is no objection only if every number that it compares comes out the same.
std::optional<Fault> objection_from_range(const Claim& claim, const Arithmetic& format,
                                          const Session& session);

}  // namespace parseval
