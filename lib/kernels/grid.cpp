#include "parseval/kernels/grid.hpp"

#include <sys/mman.h>

#include <memory>
#include <string>

#include "parseval/numbers/outcome.hpp"

namespace parseval {

void advise_large_block([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
  constexpr std::size_t largest_page = 65536;
  if (std::align(largest_page, 1, block, bytes) != nullptr)
    madvise(block, bytes / largest_page * largest_page, MADV_HUGEPAGE);
#endif
}

void require_within_limits(Index rows, Index cols, double stored) {
  if (std::max(rows, cols) > limits::dimension) {
    throw Undecided("a matrix has more rows or columns than the limit of " +
                    std::to_string(limits::dimension));
  }
  if (stored > limits::stored_entries) {
    throw Undecided("a matrix would store more entries than the limit of " +
                    std::to_string(limits::stored_entries));
  }
}

}  // namespace parseval
