#include "parseval/numbers/lazy_real.hpp"

#include <flint/fmpq.h>

#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

bool are_alike(const LazyReal& a, const LazyReal& b, Index& visits) {
  return &a == &b || (a.depth == b.depth && --visits > 0 && a.is_like(b, visits));
}

}  // namespace

LazyReal::LazyReal(Index depth) : depth(depth) {
  charge(100);
  if (depth > limits::nested_operations) {
    throw Undecided("an irrational number is the result of a chain of more operations than the limit of " +
                    std::to_string(limits::nested_operations));
  }
}

const Ball& LazyReal::enclosure(Effort effort) const {
  if (effort.bits <= spent_.bits && effort.spectral_bits <= spent_.spectral_bits) return ball_;
  effort = {std::max(effort.bits, spent_.bits), std::max(effort.spectral_bits, spent_.spectral_bits)};
  const BallPrecision precision(effort.bits);
  charge(Ball::cost());
  ball_ = enclose(effort);
  spent_ = effort;
  return ball_;
}

bool are_alike(const LazyReal& a, const LazyReal& b) {
  // Parts that are shared within each number are met once for each way to them.
  Index visits = 100'000;
  return are_alike(a, b, visits);
}

bool PlainReal::is_like(const LazyReal& other, Index& /*visits*/) const {
  const auto* const twin = as<PlainReal>(other);
  return twin != nullptr && twin->value == value;
}

bool CosineOfPi::is_like(const LazyReal& other, Index& /*visits*/) const {
  const auto* const twin = as<CosineOfPi>(other);
  return twin != nullptr && twin->fraction == fraction;
}

Ball CosineOfPi::enclose(Effort /*effort*/) const {
  const fmpq borrowed{*fraction.numerator().raw(), *fraction.denominator().raw()};
  return Ball::from(arb_cos_pi_fmpq, &borrowed);
}

bool FunctionOfReal::is_like(const LazyReal& other, Index& visits) const {
  const auto* const twin = as<FunctionOfReal>(other);
  return twin != nullptr && twin->function == function && are_alike(*argument, *twin->argument, visits);
}

bool PairOfReals::is_like(const LazyReal& other, Index& visits) const {
  const auto* const twin = as<PairOfReals>(other);
  if (twin == nullptr || twin->join != join) return false;
  return (are_alike(*left, *twin->left, visits) && are_alike(*right, *twin->right, visits)) ||
         (are_alike(*left, *twin->right, visits) && are_alike(*right, *twin->left, visits));
}

Ball PairOfReals::enclose(Effort effort) const {
  const Ball& first = left->enclosure(effort);
  const Ball& second = right->enclosure(effort);
  return join == Join::sum ? first + second : first * second;
}

}  // namespace parseval
