// Tells whether another program's iterates are a method's, up to rounding. docs/audit.md explains how.
#pragma once

#include "parseval/audit/options.hpp"
#include "parseval/audit/result.hpp"

namespace parseval {

/// The method is cg, pipelined-cg, steepest, minres, gmres, lsqr or bicgstab. The iterates x₁, x₂, … are
/// columns, or rows. The matrices may be of any arithmetic that has values. Throws Invalid for a mistake in
/// the request.
Audit audit(std::string_view method, const Matrix& a, const Matrix& b, const Matrix& iterates,
            const AuditOptions& options = {});

}  // namespace parseval
