// Says how a step is wrong, where that can be seen.
#pragma once

#include "parseval/audit/options.hpp"
#include "parseval/audit/walk.hpp"

namespace parseval::auditing {

/// `options` are as the user gave them, in float64.
std::vector<std::string> explain(const Subject& subject, const AuditOptions& options,
                                 const Deviation& deviation);

}  // namespace parseval::auditing
