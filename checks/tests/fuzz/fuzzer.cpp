// One program serves every target; PARSEVAL_FUZZ_TARGET chooses.
#include <cstdlib>

#include "checks/run/limits.hpp"
#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("PARSEVAL_FUZZ_TARGET");
  parseval::reserve_stacks();
  parseval::feed(target != nullptr ? target : "case", std::string(data, data + size));
  return 0;
}
