#pragma once

#include <concepts>

namespace parseval {

/// Runs a loop over floats with the widest vector instructions that this processor has, chosen when the
/// program starts. They change no result, since they neither fuse nor reorder operations.
template <std::floating_point T, class Loop>
#if defined(__x86_64__) && !defined(__clang__) && !defined(PARSEVAL_SANITIZED)
[[gnu::target_clones("avx512f", "avx2", "default"), gnu::flatten]]
#endif
auto on_vector_unit(Loop loop) {
  return loop();
}

/// Other numbers gain nothing.
template <class T, class Loop>
auto on_vector_unit(Loop loop) {
  return loop();
}

}  // namespace parseval
