#include "parseval/runtime/retention.hpp"

#include <atomic>
#include <limits>

namespace parseval {
namespace {

std::atomic<Index> spare = Index{1} << 30;

}  // namespace

Retention::~Retention() {
  if (borrowed_ != 0) spare += borrowed_;
}

void Retention::keep_all() {
  budget_ = std::numeric_limits<Index>::max();
  spacing_ = 1;
}

void Retention::count_again(Index bytes) {
  again_ += bytes;
  if (again_ <= patience * whole_) return;
  again_ = 0;
  const Index wanted = whole_ - borrowed_;
  if (spare.fetch_sub(wanted) < wanted) {
    spare += wanted;
    return;
  }
  borrowed_ = whole_;
  spacing_ = 1;
}

void set_spare_memory(Index bytes) { spare = bytes; }

}  // namespace parseval
