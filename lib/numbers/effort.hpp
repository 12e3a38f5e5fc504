#pragma once

#include <algorithm>

#include "parseval/runtime/limits.hpp"

namespace parseval {

/// How hard a ball is made narrow. A long run needs thousands of bits where a few digits of its matrix's
/// condition number will do, and those digits are dear. So the two have a precision each.
struct Effort {
  Index bits = 128;
  Index spectral_bits = 53;  ///< Of the floats in which eigenvalues are sought.

  /// The first step is short, since it leaves the processor's floats for those in software.
  Effort raised(Index new_bits) const {
    return {new_bits, spectral_bits < 128 ? 128 : std::min(8 * spectral_bits, new_bits)};
  }
};

}  // namespace parseval
