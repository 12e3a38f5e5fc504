#include "checks/report/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/report/json.hpp"

namespace parseval {
namespace {

/// A logarithmic scale has no zero, so zeros get a strip of their own below it, after a gap.
constexpr double zero_strip = 26;
constexpr double zero_gap = 8;
/// Of the box on a phone.
constexpr double least_width = 240;

std::string percent(double share) { return fmt::format("{:.2f}%", 100 * share); }

}  // namespace

std::string pixels(double value) { return fmt::format("{:.1f}", value); }

Drawing::Drawing(const Figure& figure) : figure_(figure), y_(figure.logarithmic) {
  for (const Frame& frame : figure.frames) {
    for (const Layer& layer : frame.layers) {
      for (const double value : layer.x) x_.include(value);
      for (const double value : layer.y) y_.include(value);
      for (const double value : layer.upper) y_.include(value);
      if (series_numbers_.emplace(layer.name, series_.size()).second) series_.push_back(&layer);
    }
  }
  x_.pad(0.02);
  y_.pad(figure.logarithmic ? 0.01 : 0.06);
  if (figure.equal_scales) {
    const double per_pixel = std::max(x_.span() / width, y_.span() / scale_height());
    x_.widen_to(per_pixel * width);
    y_.widen_to(per_pixel * scale_height());
  }
  x_ticks_ = x_.ticks(least_width);
  y_ticks_ = y_.ticks();
}

double Drawing::left_margin() const {
  return std::max({widest_label(y_ticks_) + 10, text_width(y_.label_off_scale()) + 10, right_margin()});
}

double Drawing::right_margin() const { return widest_label(x_ticks_) / 2 + 4; }

double Drawing::scale_height() const {
  return y_.label_off_scale().empty() ? height : height - zero_strip - zero_gap;
}

double Drawing::down(double value) const {
  return y_.holds(value) ? (1 - y_.share_of(value)) * scale_height() : height - zero_strip / 2;
}

std::string Drawing::point(double x, double y) const {
  return pixels(x_.share_of(x) * width) + "," + pixels(down(y));
}

/// A name keeps its look. When the colours run out, they come again with other dashes and marks.
std::string Drawing::class_of(const Layer& layer, std::string_view kind) const {
  constexpr std::size_t colours = 6;
  constexpr std::size_t patterns = 5;
  const std::size_t number = series_numbers_.at(layer.name);
  const std::size_t pattern = number / colours % patterns;
  return fmt::format("{} c{}{}", kind, number % colours, pattern == 0 ? "" : fmt::format(" p{}", pattern));
}

void Drawing::fill(Node svg, std::size_t shown) const {
  const auto marks = add(
      svg, "svg", {{"viewBox", fmt::format("0 0 {} {}", width, height)}, {"preserveAspectRatio", "none"}});
  draw_axes(svg, marks);
  for (const Frame& frame : figure_.frames) {
    auto group = add(marks, "g", {{"class", "frame"}, {"data-setting", json_list(frame.setting)}});
    if (&frame != &figure_.frames[shown]) group.append_attribute("display") = "none";
    for (const Layer& layer : frame.layers) draw_layer(group, layer);
  }
}

void Drawing::draw_axes(Node svg, Node marks) const {
  std::string grid = fmt::format("M0,0H{}V{}H0Z", width, scale_height());
  for (const Tick& tick : x_ticks_) {
    grid += fmt::format("M{},0V{}", pixels(tick.share * width), scale_height());
    add(svg, "text", {{"class", "x"}, {"x", percent(tick.share)}, {"y", "100%"}, {"dy", "17"}}, tick.label);
  }
  const auto label_at = [&](double y, const std::string& label) {
    add(svg, "text", {{"class", "y"}, {"x", "-7"}, {"y", percent(y / height)}, {"dy", "4"}}, label);
  };
  for (const Tick& tick : y_ticks_) {
    const double y = (1 - tick.share) * scale_height();
    grid += fmt::format("M0,{}H{}", pixels(y), width);
    label_at(y, tick.label);
  }
  add(marks, "path", {{"class", "grid"}, {"d", grid}});
  if (y_.label_off_scale().empty()) return;
  add(marks, "path",
      {{"class", "strip"}, {"d", fmt::format("M0,{}H{}V{}H0Z", height - zero_strip, width, height)}});
  label_at(down(0), y_.label_off_scale());
}

void Drawing::draw_layer(Node group, const Layer& layer) const {
  std::string path;
  std::string marks;
  for (std::size_t k = 0; k < layer.x.size(); ++k) {
    const std::string place = point(layer.x[k], layer.y[k]);
    path += (k == 0 ? "M" : " ") + place;
    marks += "M" + place + "h0";
  }
  for (std::size_t k = layer.upper.size(); k-- > 0;) path += " " + point(layer.x[k], layer.upper[k]);
  if (layer.kind != "points") add(group, "path", {{"class", class_of(layer, layer.kind)}, {"d", path}});
  constexpr std::size_t most_marked = 16;
  if (layer.kind == "points" || (layer.kind == "line" && layer.x.size() <= most_marked))
    add(group, "path", {{"class", class_of(layer, "points")}, {"d", marks}});
}

std::vector<const Layer*> Drawing::legend() const {
  std::vector<const Layer*> named = series_;
  std::erase_if(named, [](const Layer* layer) { return layer->name.empty(); });
  return named;
}

void Drawing::draw_sample(Node svg, const Layer& layer, double x, double y) const {
  const char* const shape = layer.kind == "band"     ? "m0,1h28v10h-28z"
                            : layer.kind == "points" ? "m14,6h0"
                                                     : "m0,6h28";
  add(svg, "path", {{"class", class_of(layer, layer.kind)}, {"d", fmt::format("M{},{}{}", x, y, shape)}});
}

}  // namespace parseval
