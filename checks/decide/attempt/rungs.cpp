#include "checks/decide/attempt/rungs.hpp"

namespace parseval {

// A run loses about as many bits in each step, so two precisions show how many all its steps need. To fall
// short costs a whole run, and so the estimate gets a margin.
Index Rungs::bits_for_the_run(const Fault& doubt) const {
  const Index gained =
      doubt_before_ && doubt_before_->steps == doubt.steps ? doubt.step - doubt_before_->step : 0;
  if (gained <= 0) return 3 * effort_.bits;
  const double per_step = static_cast<double>(effort_.bits - bits_before_) / static_cast<double>(gained);
  const double needed = static_cast<double>(effort_.bits) +
                        1.125 * per_step * static_cast<double>(doubt.steps + 1 - doubt.step) + 64;
  const auto bits = static_cast<Index>(std::min(needed, 16.0 * static_cast<double>(effort_.bits)));
  return std::max(bits, effort_.bits + effort_.bits / 4);
}

bool Rungs::climb(const Fault& doubt) {
  is_stuck_ = doubt_before_ && doubt_before_->where.begin == doubt.where.begin &&
              doubt_before_->cause == doubt.cause && doubt_before_->step == doubt.step;
  const bool is_under_way = doubt.step > 0 && !is_stuck_;
  constexpr Index word = 64;
  constexpr Index least_for_a_small_gap = 1024;
  Index bits = !is_under_way     ? std::max(2 * effort_.bits, least_for_a_small_gap)
               : doubt.steps > 0 ? bits_for_the_run(doubt)
                                 : 2 * effort_.bits;
  bits = (bits + word - 1) / word * word;
  bits_before_ = effort_.bits;
  doubt_before_ = doubt;
  effort_ = is_under_way ? Effort{bits, effort_.spectral_bits} : effort_.raised(bits);
  return bits <= limits::ball_bits;
}

}  // namespace parseval
