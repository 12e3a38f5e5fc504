// A process that decides the items of some units. Time and memory can only be limited from outside: GMP
// neither checks for a signal to stop, nor survives a failed allocation.
#pragma once

#include <sys/types.h>

#include <chrono>

#include "checks/run/limits.hpp"
#include "checks/run/plan.hpp"
#include "parseval/runtime/activity.hpp"

namespace parseval {

class Worker {
 public:
  Worker(std::deque<Unit> units, const Plan& plan, const JudgeOptions& options, const ResourceLimits& limits);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Kills the process, if it still runs, and waits for it.
  ~Worker();

  /// The items that have not been answered; the first is under way.
  std::deque<Unit> units;
  std::size_t case_index() const { return units.front().case_index; }
  std::size_t item_index() const { return units.front().items.front(); }
  void drop_item();
  /// What is known of that one, if anything is.
  std::optional<ItemResult> so_far;

  int descriptor() const { return descriptor_; }
  Activity& activity() const { return *activity_; }
  double seconds_on_item() const;
  bool on_first_item() const { return first_; }

  /// Reads what has arrived, and calls `deliver` as each item under way is finished. False once the process
  /// has ended.
  bool receive(const std::function<void(ItemResult)>& deliver);

  /// After the end: whether it was the limit of memory, and else what ended it.
  bool ran_out_of_memory() const;
  std::string cause_of_death() const;

 private:
  pid_t process_ = -1;
  int status_ = 0;
  int descriptor_ = -1;
  Activity* activity_ = nullptr;
  std::string unread_;
  bool first_ = true;
  std::chrono::steady_clock::time_point item_started_ = std::chrono::steady_clock::now();
};

}  // namespace parseval
