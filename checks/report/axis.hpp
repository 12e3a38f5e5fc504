// From the numbers of a figure to places along one of its sides.
#pragma once

#include <cmath>
#include <string>
#include <vector>

namespace parseval {

/// Of a text in a figure, in pixels; a little too much for most fonts.
double text_width(std::string_view text);

struct Tick {
  double share;  ///< From 0 at the low end to 1 at the high end.
  std::string label;
};

class Axis {
 public:
  explicit Axis(bool is_logarithmic) : is_logarithmic_(is_logarithmic) {}

  void include(double value);
  /// Once all values are included: leaves a margin of this share at both ends.
  void pad(double share);
  /// In decades, if it is logarithmic.
  double span() const { return high_ - low_; }
  void widen_to(double span);

  /// Whether a value has a place on it, which on a logarithmic axis only positive ones have.
  bool holds(double value) const { return !is_logarithmic_ || value > 0; }
  double share_of(double value) const { return share_at(position_of(value)); }
  /// For the values that it does not hold: "0" or "≤ 0", or nothing if there were none.
  const std::string& label_off_scale() const { return label_off_scale_; }

  /// At most nine, at multiples of 1, 2 or 5, and at whole numbers if all values are. Their labels fit side
  /// by side in `width` pixels, unless that would leave fewer than two.
  std::vector<Tick> ticks(double width = INFINITY) const;

 private:
  double position_of(double value) const { return is_logarithmic_ ? std::log10(value) : value; }
  double share_at(double position) const { return (position - low_) / span(); }
  std::vector<Tick> ticks_every(double step) const;

  bool is_logarithmic_;
  bool is_whole_ = true;
  double low_ = INFINITY;
  double high_ = -INFINITY;
  std::string label_off_scale_;
};

double widest_label(const std::vector<Tick>& ticks);

}  // namespace parseval
