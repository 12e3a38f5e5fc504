// Whether floating point has left its range of exponents. The processor and MPFR keep a flag for that on each
// thread, so watching costs the kernels nothing.
#pragma once

#include "parseval/runtime/limits.hpp"

namespace parseval {

/// Rises if an operation on this thread has overflowed, or lost digits to underflow, since the last call.
/// It clears the flags.
Index range_exceptions();

/// For a rounding that the processor did not do itself.
void raise_range_exception();

/// Lets the caller take back the underflows of its own lifetime, once it knows that they changed nothing.
class UnderflowWatch {
 public:
  UnderflowWatch();
  /// Returns whether there were any.
  bool forgive() const;

 private:
  bool raised_before_;
};

}  // namespace parseval
