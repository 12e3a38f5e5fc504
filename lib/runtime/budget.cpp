#include "parseval/runtime/budget.hpp"

#include <algorithm>
#include <limits>

namespace parseval {
namespace {

thread_local double spent_so_far = 0;
thread_local double current_limit = std::numeric_limits<double>::infinity();

}  // namespace

void charge(double operations) {
  spent_so_far += operations;
  if (spent_so_far > current_limit) throw OverBudget();
}

WorkBudget::WorkBudget(double operations) : outer_spent_(spent_so_far), outer_limit_(current_limit) {
  current_limit = std::min(operations, current_limit - spent_so_far);
  spent_so_far = 0;
}

WorkBudget::~WorkBudget() {
  spent_so_far += outer_spent_;
  current_limit = outer_limit_;
}

double WorkBudget::spent() const { return spent_so_far; }

}  // namespace parseval
