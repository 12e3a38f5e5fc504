#include "parseval/numbers/float_range.hpp"

#include <mpfr.h>

#include <cfenv>

namespace parseval {
namespace {

constexpr int processor_flags = FE_UNDERFLOW | FE_OVERFLOW;
constexpr mpfr_flags_t wide_flags = MPFR_FLAGS_UNDERFLOW | MPFR_FLAGS_OVERFLOW;

thread_local Index exceptions = 0;

bool has_underflowed() { return std::fetestexcept(FE_UNDERFLOW) != 0; }

}  // namespace

Index range_exceptions() {
  if (std::fetestexcept(processor_flags) == 0 && mpfr_flags_test(wide_flags) == 0) return exceptions;
  std::feclearexcept(processor_flags);
  mpfr_flags_clear(wide_flags);
  return ++exceptions;
}

void raise_range_exception() { ++exceptions; }

UnderflowWatch::UnderflowWatch() : raised_before_(has_underflowed()) {}

bool UnderflowWatch::forgive() const {
  const bool own = !raised_before_ && has_underflowed();
  if (own) std::feclearexcept(FE_UNDERFLOW);
  return own;
}

}  // namespace parseval
