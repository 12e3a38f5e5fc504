// Which equations a goal follows from. If it is a sum of their multiples, then its gradient at the specimen
// is a combination of theirs. That is linear algebra in the scalars, and not in their products, so it can
// sift many thousand equations for the few that exact algebra then has to look at.
#pragma once

#include "parseval/proof/deduce/knowledge.hpp"

namespace parseval {

/// Equations are taken in by their distance from the goal, `most_rows` at most, and none of `banned`.
std::optional<std::vector<Sandwich>> relevant_equations(const Polynomial& goal, Knowledge& knowledge,
                                                        std::size_t most_rows,
                                                        const std::set<Sandwich>& banned);

}  // namespace parseval
