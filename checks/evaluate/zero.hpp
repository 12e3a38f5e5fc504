// The shapes of sums and products in which an empty sum takes part. A Zero stands here for any value of
// which no more than the shape matters.
#pragma once

#include "checks/evaluate/value.hpp"

namespace parseval {

/// Nothing is known of the shape of `I`, or of what is no matrix.
Zero shape_of(const Value& value);

// These throw Invalid where the known sizes do not fit.
Zero shape_of_sum(const Zero& left, const Zero& right);
Zero shape_of_product(const Zero& left, const Zero& right);

/// A zero that is known to be 1×1 is the whole number.
Value zero_of(const Zero& shape);

}  // namespace parseval
