#include "parseval/runtime/activity.hpp"

#include <flint/flint.h>

#include <exception>
#include <thread>

namespace parseval {
namespace {

Activity own_activity;
Activity* current_activity = &own_activity;

/// FLINT and MPFR keep a cache for each thread, which is lost with the thread unless that frees it.
void free_caches_when_this_thread_ends() {
  struct Cleanup {
    ~Cleanup() { flint_cleanup(); }
  };
  thread_local const Cleanup cleanup;
}

}  // namespace

Activity& activity() { return *current_activity; }
void use_activity(Activity& shared) { current_activity = &shared; }

void parallel_for(Index count, double total_cost, const std::function<void(Index)>& task) {
  constexpr double worth_threads = 1e5;
  const int threads = total_cost < worth_threads ? 1 : activity().threads.load(std::memory_order_relaxed);
  if (threads <= 1 || count <= 1) {
    for (Index i = 0; i < count; ++i) task(i);
    return;
  }
  std::exception_ptr failure;
  Index failed_at = count;
  const std::thread::id caller = std::this_thread::get_id();
#pragma omp parallel for schedule(guided) num_threads(threads)
  for (Index i = 0; i < count; ++i) {
    if (std::this_thread::get_id() != caller) free_caches_when_this_thread_ends();
    try {
      task(i);
    } catch (...) {
#pragma omp critical
      if (i < failed_at) {
        failed_at = i;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace parseval
