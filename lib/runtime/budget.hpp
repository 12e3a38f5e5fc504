// Accounting for effort. Budgets count word operations and not seconds, so that a search ends at the
// same point on every machine.
#pragma once

#include <exception>
#include <functional>
#include <limits>

namespace parseval {

/// Thrown when the innermost WorkBudget of this thread is used up.
struct OverBudget : std::exception {
  const char* what() const noexcept override { return "the work budget is used up"; }
};

/// Counts about `operations` word multiplications against this thread's budget.
void charge(double operations);

/// Bounds the work that this thread does during the object's life.
class WorkBudget {
 public:
  explicit WorkBudget(double operations);
  ~WorkBudget();
  WorkBudget(const WorkBudget&) = delete;
  WorkBudget& operator=(const WorkBudget&) = delete;
  double spent() const;

 private:
  double outer_spent_;
  double outer_limit_;
};

/// Pauses this thread's work from time to time for something else, which may end that work by throwing.
/// Work that is charged before it is done is paused before it starts.
class Interlude {
 public:
  /// It is told the work so far, without its own, and returns how much more may pass before it is called
  /// again.
  using Callback = std::function<double(double spent)>;
  Interlude(double first_after, Callback callback);
  /// Keeps an outer one from coming during its life, as while a lock is held.
  Interlude() : Interlude(std::numeric_limits<double>::infinity(), {}) {}
  ~Interlude();
  Interlude(const Interlude&) = delete;
  Interlude& operator=(const Interlude&) = delete;

 private:
  friend void charge(double operations);
  void play();

  Callback callback_;
  double granted_;
  Interlude* outer_;
  double outer_left_;
};

}  // namespace parseval
