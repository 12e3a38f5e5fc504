// The threads that a computation may use, and the progress that it shows.
#pragma once

#include <atomic>
#include <functional>

#include "parseval/runtime/limits.hpp"

namespace parseval {

/// What a supervisor and a computation tell each other. It may lie in memory shared between processes.
struct Activity {
  std::atomic<int> threads{1};  ///< Set by the supervisor: how many threads a computation may use.
  std::atomic<Index> step{0};   ///< The latest solver step.
  std::atomic<Index> bits{0};   ///< The length of the longest exact number of late.
};
Activity& activity();
void use_activity(Activity& shared);

/// Runs task(0), …, task(count − 1), on several threads when `total_cost` repays starting them.
/// Rethrows the exception of the lowest index.
void parallel_for(Index count, double total_cost, const std::function<void(Index)>& task);

}  // namespace parseval
