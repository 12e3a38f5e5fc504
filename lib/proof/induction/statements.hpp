// Assertions and rules as a certificate of version 2 has them.
#pragma once

#include "parseval/proof/certificate_json.hpp"
#include "parseval/proof/deduce/symbols.hpp"

namespace parseval {

CertificateJson guard_json(const Bounds& guard, const SymbolicArithmetic& arithmetic);
CertificateJson says_json(const Assertion& assertion, Notation& notation);
/// With "for", "if" and "says".
CertificateJson assertion_json(const Assertion& assertion, int number, const Workshop& workshop);
CertificateJson rule_json(const Rule& rule, const Workshop& workshop);
/// For a verdict: "r[i]' * r[j] == 0 for 0 <= i, i <= j-1".
std::string assertion_text(const Assertion& assertion, const Workshop& workshop);

}  // namespace parseval
