// Loops over floats, compiled once for each level of dispatch.hpp.
#pragma once

#include <concepts>

#include "parseval/kernels/simd/dispatch.hpp"

namespace parseval {

#if defined(__x86_64__)
template <class Loop>
[[gnu::target("avx2"), gnu::flatten]] auto with_avx2(Loop loop) {
  return loop();
}

template <class Loop>
[[gnu::target("avx512f"), gnu::flatten]] auto with_avx512(Loop loop) {
  return loop();
}
#endif

/// Wider instructions change no result, since they neither fuse nor reorder operations. Numbers other than
/// the processor's floats gain nothing.
template <class T, class Loop>
auto on_vector_unit(Loop loop) {
#if defined(__x86_64__)
  if constexpr (std::floating_point<T>) {
    const Kernels level = kernels();
    if (level == Kernels::avx512) return with_avx512(loop);
    if (level == Kernels::avx2) return with_avx2(loop);
  }
#endif
  return loop();
}

}  // namespace parseval
