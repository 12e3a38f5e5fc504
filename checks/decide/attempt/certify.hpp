// Certificates for the decisions of definiteness that a claim has made.
#pragma once

#include "checks/decide/attempt/verdict.hpp"
#include "checks/evaluate/definiteness_log.hpp"

namespace parseval {

/// Certifies the last decision, which settled the claim, and as many earlier ones as fit the log's limit.
void certify(const DefinitenessLog& log, const std::string& label, Finding& finding);

}  // namespace parseval
