#include "parseval/runtime/budget.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace parseval {
namespace {

thread_local double spent_so_far = 0;
thread_local double current_limit = std::numeric_limits<double>::infinity();
thread_local double left_until_interlude = std::numeric_limits<double>::infinity();
thread_local Interlude* next_interlude = nullptr;

}  // namespace

void charge(double operations) {
  spent_so_far += operations;
  if (spent_so_far > current_limit) throw OverBudget();
  if ((left_until_interlude -= operations) < 0) next_interlude->play();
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

Interlude::Interlude(double first_after, Callback callback)
    : callback_(std::move(callback)),
      granted_(first_after),
      outer_(std::exchange(next_interlude, this)),
      outer_left_(std::exchange(left_until_interlude, first_after)) {}

Interlude::~Interlude() {
  next_interlude = outer_;
  left_until_interlude = outer_left_;
}

void Interlude::play() {
  const double spent =
      granted_ - std::exchange(left_until_interlude, std::numeric_limits<double>::infinity());
  left_until_interlude = callback_(spent);
  granted_ = spent + left_until_interlude;
}

}  // namespace parseval
