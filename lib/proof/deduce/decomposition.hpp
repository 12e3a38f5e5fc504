// Guesses how a scalar is a sum of squares. A guess has the scalar's value at the specimen, and no more is
// claimed.
#pragma once

#include "parseval/proof/deduce/knowledge.hpp"

namespace parseval {

/// Hands each guess to `accept`, until that returns true. Says whether it did.
bool guess_decompositions(const Polynomial& scalar, Knowledge& knowledge,
                          const std::function<bool(const std::vector<Square>&)>& accept);

/// The sign of a sum, from those of its scalars. Null if a term has none.
Known termwise_sign(const Polynomial& scalar, Knowledge& knowledge);

/// The column v for which a scalar that is linear in the column w is w'v. Of a quadratic one, the gradient.
Polynomial gradient_in(const Polynomial& scalar, char16_t w, Symbols& symbols);

/// A loop read from either end; nothing for any other scalar.
std::vector<Word> readings_of(char16_t scalar, const Alphabet& alphabet);

}  // namespace parseval
