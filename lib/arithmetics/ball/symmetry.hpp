// Balls never show that two entries are equal, but the way in which a matrix was made often does.
#pragma once

#include "parseval/arithmetics/ball/derivation.hpp"

namespace parseval {

/// A sufficient test for a square matrix. It knows products that read the same backwards, such as P'AP and u
/// u', X + X', tables of entries that are made alike, and sums, multiples, inverses and diagonal blocks of
/// these.
bool is_symmetric_by_form(const DerivationPtr& x);

}  // namespace parseval
