// How much of a recurrence is kept, and how much is computed again when it is read.
#pragma once

#include "parseval/runtime/limits.hpp"

namespace parseval {

/// A long recurrence on a large system would fill the memory, so past a budget only every spacing()-th step
/// is kept. One that is read out of order, again and again, is kept whole after all if the process can spare
/// it.
class Retention {
 public:
  static constexpr Index default_budget = Index{64} << 20;
  /// How many times over a recurrence is computed again before memory is spent to end that.
  static constexpr Index patience = 8;

  explicit Retention(Index budget_bytes = default_budget) : budget_(budget_bytes) {}
  Retention(const Retention&) = delete;
  Retention& operator=(const Retention&) = delete;
  ~Retention();

  Index spacing() const { return spacing_; }
  bool allows(Index kept_bytes) const { return kept_bytes - borrowed_ <= budget_; }
  /// The caller then drops the steps between.
  void double_spacing() { spacing_ *= 2; }
  /// Whatever that takes.
  void keep_all();

  /// The bytes of all that has been computed, each counted once.
  Index whole() const { return whole_; }
  void count_new(Index bytes) { whole_ += bytes; }
  void count_again(Index bytes);

 private:
  Index budget_;
  Index borrowed_ = 0;
  Index spacing_ = 1;
  Index whole_ = 0;
  Index again_ = 0;
};

/// What all recurrences together may hold beyond their budgets; 1 GiB unless this is called before any
/// exists.
void set_spare_memory(Index bytes);

}  // namespace parseval
