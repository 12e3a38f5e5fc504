#include "parseval/numbers/work.hpp"

#include <algorithm>
#include <cmath>

namespace parseval {

double product_cost(Index left_bits, Index right_bits) {
  const Index shorter = std::min(left_bits, right_bits) / 64 + 1;
  const Index longer = std::max(left_bits, right_bits) / 64 + 1;
  constexpr double call_overhead = 8;
  // s^1.585 is taken as s^1.5, because a square root is rounded alike on every processor.
  const auto words = static_cast<double>(shorter);
  constexpr Index schoolbook_words = 36;  // Where the two laws meet.
  return call_overhead +
         static_cast<double>(longer) * (shorter <= schoolbook_words ? words : 6 * std::sqrt(words));
}

}  // namespace parseval
