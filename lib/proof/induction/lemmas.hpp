// The candidates that need no guessing: the claim at every step, the user's other claims, and what the rules
// of inverses and columns suggest.
#pragma once

#include "parseval/proof/induction/leaves.hpp"

namespace parseval {

/// Those under the conjecture, and those of the lemmas that have a meaning beside it.
std::vector<const Rule*> rules_in_reach(const Conjecture& conjecture, const Theory& theory);

std::vector<Candidate> stated_candidates(const Resources& resources, const Theory& theory,
                                         const Levels& levels, const Zone& zone);

}  // namespace parseval
