// The library's exceptions, as faults at a place in the text.
#pragma once

#include <stdexcept>

#include "checks/language/source.hpp"

namespace parseval {

/// Rethrows the exception in flight as a Fault at `where`, if it is one of the library's.
[[noreturn]] void rethrow_at(Location where);

/// compute(), with the library's exceptions turned into a Fault at `where`.
template <class Compute>
auto located(Location where, Compute compute) {
  try {
    return compute();
  } catch (const std::runtime_error&) {
    rethrow_at(where);
  }
}

}  // namespace parseval
