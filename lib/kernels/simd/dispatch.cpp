#include "parseval/kernels/simd/dispatch.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

constexpr std::array<std::string_view, 3> names{"plain", "avx2", "avx512"};

Kernels best_of_this_processor() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return __builtin_cpu_supports("avx512f") ? Kernels::avx512 : Kernels::avx2;
#endif
  return Kernels::plain;
}

Kernels cap() {
  const char* const wanted = std::getenv("PARSEVAL_KERNELS");
  if (wanted == nullptr || *wanted == '\0') return Kernels::avx512;
  const auto* const found = std::find(names.begin(), names.end(), wanted);
  if (found == names.end())
    throw Invalid("PARSEVAL_KERNELS is plain, avx2 or avx512, and not " + std::string(wanted));
  return static_cast<Kernels>(found - names.begin());
}

}  // namespace

Kernels kernels() {
  static const Kernels chosen = std::min(best_of_this_processor(), cap());
  return chosen;
}

std::string_view name_of(Kernels level) { return names.at(static_cast<std::size_t>(level)); }

}  // namespace parseval
