// What long numbers cost, for charge() and for the choice between one thread and activity().threads.
#pragma once

#include "parseval/runtime/activity.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {

/// Word multiplications in one product of numbers with these many bits (Karatsuba's law).
double product_cost(Index left_bits, Index right_bits);

}  // namespace parseval
