// A claim that is an audit.
#pragma once

#include "checks/decide/attempt/claim.hpp"
#include "parseval/audit/audit.hpp"

namespace parseval {

Verdict verdict_of(const Audit& audit);

/// The call of audit that a claim is, itself or by a name; null if it is none.
const Expr* audit_call_in(const Statement& claim, const Program& program);

/// Throws Fault.
Finding audit_finding(const Claim& claim, const Expr& call, Session& session);

}  // namespace parseval
