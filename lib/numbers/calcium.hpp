// Exact algebraic numbers and the test for a tie, by Calcium.
#pragma once

#include "parseval/numbers/lazy_real.hpp"

namespace parseval {

/// The real roots of Σ coefficients[k] xᵏ, each as often as it is one, not sorted. Those of degree 1 or 2
/// are a PlainReal.
std::vector<LazyPtr> real_roots(const std::vector<Integer>& coefficients);

/// Whether a number with no definition() in it is zero. Throws Undecided if Calcium cannot tell, or if its
/// algebraic numbers are past limits::algebraic_degree.
bool is_exactly_zero(const LazyReal& number);

}  // namespace parseval
