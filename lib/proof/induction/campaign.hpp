// Proves one conjecture from candidates, and then each candidate that was cited, until none is left to prove.
#pragma once

#include "parseval/proof/induction/goals.hpp"

namespace parseval {

/// What a proof found on its way, for a verdict.
struct Findings {
  std::vector<std::string> invariants{};
  std::vector<std::string> unproved{};
  std::string obstacle{};
};

/// The step of a certificate that proves the conjecture. Its hypotheses have the numbers from 1.
std::optional<CertificateJson> prove_conjecture(const Conjecture& conjecture, const Theory& theory,
                                                Workshop& workshop, SpareNames& names, Index gap,
                                                Findings& findings);

}  // namespace parseval
