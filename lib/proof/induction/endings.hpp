// What holds in the specimen once a run has taken as many steps as its vectors have entries.
#pragma once

#include "parseval/proof/induction/phrases.hpp"

namespace parseval {

/// n columns that are a basis, because their products with n others form a triangle. Both have the index
/// Levels::j, from 1 to n.
struct Spanning {
  Matrix basis;
  Matrix dual;
  bool zero_below;
};

struct Ending {
  Assertion says;
  std::vector<Spanning> reasons;  ///< The difference of its sides seems orthogonal to each of these.
};

std::vector<Ending> guess_endings(Phrases& phrases);

}  // namespace parseval
