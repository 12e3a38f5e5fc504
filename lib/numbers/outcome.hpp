// The ways in which a computation ends without a value. They are kept apart because only one of them,
// Undefined, is a fact about the mathematics.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace parseval {

/// The value does not exist: a division by zero, a singular inverse, a breakdown.
struct Undefined : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The value may exist, but this arithmetic cannot say, or a limit was reached.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Undecided in the course of a run.
struct Unfinished : Undecided {
  Unfinished(const Undecided& cause, std::int64_t step, std::int64_t steps)
      : Undecided(cause), step(step), steps(steps) {}
  std::int64_t step;   ///< The one that was under way.
  std::int64_t steps;  ///< Those that were asked for.
};

/// The request is a mistake: shapes that do not fit, an index out of range, a malformed file.
struct Invalid : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A step past the end of a floating-point run that stopped by itself. Without rounding, it might exist.
struct EndedEarly : Invalid {
  using Invalid::Invalid;
};

/// A floating-point NaN or infinity was about to decide something.
struct NotFinite : std::runtime_error {
  NotFinite() : std::runtime_error("a value is NaN or infinite") {}
};

}  // namespace parseval
