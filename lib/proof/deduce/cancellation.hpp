// Writes a goal, times a unit, as a sum of multiples of a few equations. It divides only by scalars that are
// known not to be zero.
#pragma once

#include "parseval/proof/deduce/knowledge.hpp"

namespace parseval {

struct Cancellation {
  Known proof{};
  // Where there is none:
  std::vector<char16_t> remainder{};  ///< The scalars in what is left of the goal.
  std::vector<char16_t> blocking{};   ///< Those in the equations that are left, and which may be zero.
  std::vector<Sandwich> unused{};     ///< The equations that those came from.
};

Cancellation cancel(const Polynomial& goal, const std::vector<Sandwich>& equations, Knowledge& knowledge);

}  // namespace parseval
