// Loops over floats, compiled once for each level of dispatch.hpp.
#pragma once

#include <concepts>

#include "parseval/kernels/simd/dispatch.hpp"
#include "parseval/runtime/limits.hpp"

namespace parseval {

#if defined(__x86_64__)
template <class Loop>
[[gnu::target("avx2,fma"), gnu::flatten]] auto with_avx2(Loop loop) {
  return loop();
}

template <class Loop>
[[gnu::target("avx512f,fma"), gnu::flatten]] auto with_avx512(Loop loop) {
  return loop();
}
#endif

/// The compiler's own vector types; their operators work lane by lane.
template <Index count>
struct Lanes {
  using Reals [[gnu::vector_size(8 * count), gnu::aligned(8), gnu::may_alias]] = double;
  using Words [[gnu::vector_size(8 * count), gnu::aligned(8), gnu::may_alias]] = std::uint64_t;
};

/// loop(Lanes<count>()), for the count of doubles that fill a register. Wider instructions change no result,
/// since they reorder nothing, and fuse nothing but in sources whose results are exact.
template <class Loop>
auto on_lanes(Loop loop) {
#if defined(__x86_64__)
  const Kernels level = kernels();
  if (level == Kernels::avx512) return with_avx512([&] { return loop(Lanes<8>()); });
  if (level == Kernels::avx2) return with_avx2([&] { return loop(Lanes<4>()); });
#endif
  return loop(Lanes<2>());
}

/// For a loop that the compiler vectorizes. Numbers other than the processor's floats gain nothing.
template <class T, class Loop>
auto on_vector_unit(Loop loop) {
  if constexpr (std::floating_point<T>) {
    return on_lanes([loop](auto /*lanes*/) { return loop(); });
  } else {
    return loop();
  }
}

}  // namespace parseval
