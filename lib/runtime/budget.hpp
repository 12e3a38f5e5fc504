// Accounting for effort. Budgets count word operations and not seconds, so that a search ends at the
// same point on every machine.
#pragma once

#include <exception>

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

}  // namespace parseval
