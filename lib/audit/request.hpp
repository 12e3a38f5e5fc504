// From what a user hands over to the subjects that it may mean.
#pragma once

#include "parseval/audit/options.hpp"
#include "parseval/audit/subject.hpp"

namespace parseval::auditing {

AuditOptions in_float64(AuditOptions options);

/// The likeliest comes first. The others have a leading x₀, the iterates as rows, K on the other side, or
/// only the ends of cycles. Throws Invalid for a mistake.
std::vector<Subject> readings_of(MethodFamily family, const Matrix& a, const Matrix& b,
                                 const Matrix& iterates, const AuditOptions& options);

}  // namespace parseval::auditing
