// Limits on the process that computes.
#pragma once

#include <cstdint>

namespace parseval {

struct ResourceLimits {
  double seconds = 300;  ///< For each claim.
  std::int64_t memory_mib = 4096;
  int jobs = 1;
};

/// The cores that this process may use.
int available_cores();

/// Gives this thread, and those started later, the stack that the deepest evaluation needs.
void reserve_stacks();

/// Sends the failed allocations of GMP, MPFR and FLINT to the handler of `new`. GMP allows that only while no
/// number exists, so main() calls it first.
void check_allocations();

/// Sets up the memory and the stacks of a process that is about to compute. GMP cannot recover from a
/// failed allocation, so `out_of_memory` must end the process.
void prepare_to_compute(const ResourceLimits& allowed, void (*out_of_memory)());

}  // namespace parseval
