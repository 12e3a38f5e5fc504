// The built-in audit(…).
#pragma once

#include "checks/evaluate/call.hpp"
#include "parseval/audit/audit.hpp"

namespace parseval {

/// Its arguments are computed in float64, whatever the arithmetic of the context.
Audit audit_in(const Expr& call, const Context& context);

}  // namespace parseval
