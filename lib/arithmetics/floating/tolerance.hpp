// How floating point judges a claim. docs/verdicts.md states these rules for users.
#pragma once

#include "parseval/matrix/algebra.hpp"

namespace parseval {

Judgement nearly_equal(const Matrix& x, const Matrix& y, const Leeway& leeway);
Judgement nearly_ordered(const Matrix& x, Order order, const Matrix& y, const Leeway& leeway);
Judgement nearly_positive(const Matrix& x, Definiteness wanted, const Leeway& leeway);

}  // namespace parseval
