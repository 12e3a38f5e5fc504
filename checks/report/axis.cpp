#include "checks/report/axis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/language/source.hpp"

namespace parseval {

double text_width(std::string_view text) { return 8 * static_cast<double>(display_width(text)); }

double widest_label(const std::vector<Tick>& ticks) {
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, text_width(tick.label));
  return widest;
}

void Axis::include(double value) {
  if (!holds(value)) {
    if (value < 0 || label_off_scale_.empty()) label_off_scale_ = value < 0 ? "≤ 0" : "0";
    return;
  }
  is_whole_ = is_whole_ && value == std::floor(value);
  low_ = std::min(low_, position_of(value));
  high_ = std::max(high_, position_of(value));
}

void Axis::pad(double share) {
  if (low_ > high_) low_ = high_ = 0;
  const double margin = high_ > low_ ? share * span() : std::max(1.0, std::abs(low_) / 10);
  low_ = is_logarithmic_ ? std::floor(low_ - margin) : low_ - margin;
  high_ = is_logarithmic_ ? std::ceil(high_ + margin) : high_ + margin;
}

void Axis::widen_to(double span) {
  const double twice_the_middle = low_ + high_;
  low_ = (twice_the_middle - span) / 2;
  high_ = (twice_the_middle + span) / 2;
}

std::vector<Tick> Axis::ticks_every(double step) const {
  std::vector<Tick> all;
  for (int k = 0; k < 12; ++k) {
    const double at = (std::ceil(low_ / step) + k) * step + 0.0;  // The sum turns −0 into 0.
    if (at <= high_)
      all.push_back(
          {share_at(at), is_logarithmic_ ? fmt::format("1e{:.0f}", at) : fmt::format("{:.8g}", at)});
  }
  return all;
}

std::vector<Tick> Axis::ticks(double width) const {
  constexpr double most_steps = 8;
  constexpr double gap = 8;
  double decade = std::pow(10, std::floor(std::log10(span() / most_steps)));
  if (is_logarithmic_ || is_whole_) decade = std::max(decade, 1.0);
  std::vector<Tick> chosen;
  for (const double multiple : {1, 2, 5, 10, 20, 50}) {
    const double step = multiple * decade;
    if (span() / step > most_steps) continue;
    std::vector<Tick> fewer = ticks_every(step);
    if (!chosen.empty() && fewer.size() < 2) break;
    chosen = std::move(fewer);
    if (widest_label(chosen) + gap <= width * step / span()) break;
  }
  return chosen;
}

}  // namespace parseval
