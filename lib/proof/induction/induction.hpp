// Proofs about recurrences, orders and traces, for every size and every step.
#pragma once

#include "parseval/proof/theory.hpp"

namespace parseval {

struct Induction {
  /// Empty if there is no proof, which says nothing against the theory. docs/certificates.md gives the
  /// format.
  std::string certificate;
  std::vector<std::string> invariants;  ///< That the proof rests on, besides the claims.
  std::string obstacle;                 ///< The step that failed.
  std::vector<std::string> unproved;    ///< Facts that seem true.
};

/// Proves every conjecture. An `optional` one that has no proof is left out, and erased. The budget counts
/// work, so the result is the same on every machine.
Induction prove_by_induction(const Theory& theory, std::vector<Conjecture>& optional, double budget);

}  // namespace parseval
