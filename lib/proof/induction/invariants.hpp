// Facts that hold at every step of the specimen, and so may hold in general.
#pragma once

#include "parseval/proof/induction/phrases.hpp"

namespace parseval {

struct Guess {
  Assertion says;
  bool is_minor = false;  ///< Its like follow from the others in a few lines, as a rule.
};

/// With `signs`, also which terms are positive.
std::vector<Guess> guess_invariants(Phrases& phrases, bool signs);

}  // namespace parseval
