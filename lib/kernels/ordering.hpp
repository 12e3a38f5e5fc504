#pragma once

#include <cstdint>
#include <vector>

#include "parseval/runtime/limits.hpp"

namespace parseval {

/// An order of the rows of a square sparse pattern in which elimination creates little fill
/// (approximate minimum degree).
std::vector<Index> fill_reducing_order(const std::vector<std::int32_t>& starts,
                                       const std::vector<std::int32_t>& columns);

}  // namespace parseval
