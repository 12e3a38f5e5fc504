// Facts that hold at every step of the specimen, and so may hold in general.
#pragma once

#include "parseval/proof/induction/phrases.hpp"

namespace parseval {

struct Guess {
  Assertion says;
  bool is_minor = false;  ///< Its like follow from the others in a few lines, as a rule.
  int length = 0;         ///< Its factors.
};

/// What is tried for a sign too: nothing, the terms, or also the inner products of two.
enum class Signed { nothing, terms, products };
std::vector<Guess> guess_invariants(Phrases& phrases, Signed signs);

}  // namespace parseval
