#pragma once

#include "parseval/numbers/rational.hpp"
#include "parseval/numbers/real_function.hpp"

namespace parseval {

/// Each returns its function's value to more than `bits` bits, the same on every machine.
Rational function_approximation(RealFunction function, const Rational& x, Index bits);
Rational chi2_quantile_approximation(const Rational& probability, const Rational& degrees, Index bits);

}  // namespace parseval
