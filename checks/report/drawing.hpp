// What a figure looks like. The packaged plotting libraries draw on a canvas, which a code host cannot show.
#pragma once

#include <map>

#include "checks/decide/attempt/verdict.hpp"
#include "checks/report/axis.hpp"
#include "checks/report/xml.hpp"

namespace parseval {

/// All frames share the axes. page/figure.css has the colours.
class Drawing {
 public:
  explicit Drawing(const Figure& figure);

  /// Of the box that holds the data, where there is room.
  static constexpr double width = 560;
  static constexpr double height = 300;
  /// What the ticks' labels need outside the box.
  double left_margin() const;
  double right_margin() const;
  static constexpr double lower_margin = 22;

  /// Makes an <svg> of any size the box. The marks stretch with it, and texts and strokes keep their size.
  /// Each frame is a group with its setting in `data-setting`, as JSON; all but `shown` are hidden.
  void fill(Node svg, std::size_t shown) const;

  /// The first layer of each name but the empty one.
  std::vector<const Layer*> legend() const;
  /// What stands for a layer in the legend, in the 28 × 12 pixels from (x, y).
  void draw_sample(Node svg, const Layer& layer, double x, double y) const;
  static constexpr double sample_width = 28;

 private:
  double scale_height() const;
  double down(double value) const;
  std::string point(double x, double y) const;
  std::string class_of(const Layer& layer, std::string_view kind) const;
  void draw_axes(Node svg, Node marks) const;
  void draw_layer(Node group, const Layer& layer) const;

  const Figure& figure_;
  Axis x_{false};
  Axis y_;
  std::vector<Tick> x_ticks_, y_ticks_;
  std::vector<const Layer*> series_;  ///< The first layer of each name.
  std::map<std::string_view, std::size_t> series_numbers_;
};

/// One decimal is a tenth of a pixel.
std::string pixels(double value);

}  // namespace parseval
