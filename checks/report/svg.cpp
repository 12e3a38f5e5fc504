#include "checks/report/svg.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "checks/language/source.hpp"

namespace parseval {
namespace {

constexpr double width = 640;
constexpr double left = 66;
constexpr double right = width - 18;
constexpr double top = 14;
constexpr double bottom = 314;

std::string number(double value) { return fmt::format("{:.1f}", value); }

/// From data to pixels.
struct Axis {
  double low = INFINITY;
  double high = -INFINITY;
  bool logarithmic = false;

  void include(double value) {
    if (logarithmic && value <= 0) return;
    low = std::min(low, scaled(value));
    high = std::max(high, scaled(value));
  }
  void pad(double share) {
    if (low > high) low = high = 0;
    const double margin = high > low ? share * (high - low) : std::max(1.0, std::abs(low) / 10);
    low = logarithmic ? std::floor(low - margin) : low - margin;
    high = logarithmic ? std::ceil(high + margin) : high + margin;
  }
  void widen_to(double span) {
    std::tie(low, high) = std::pair((low + high - span) / 2, (low + high + span) / 2);
  }
  /// On a logarithmic axis, zero lies on the lower edge.
  double scaled(double value) const { return !logarithmic ? value : value > 0 ? std::log10(value) : low; }
  double share(double position) const { return (position - low) / (high - low); }

  std::vector<double> ticks() const {
    double step = std::pow(10, std::floor(std::log10((high - low) / 8)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= (high - low) / step > 8 ? factor : 1;
    if (logarithmic) step = std::max(step, 1.0);
    std::vector<double> all;
    for (int k = 0; k < 12; ++k) {
      if (const double tick = (std::ceil(low / step) + k) * step; tick <= high) all.push_back(tick + 0.0);
    }
    return all;
  }
  std::string label(double tick) const {
    return logarithmic ? fmt::format("1e{:.0f}", tick) : fmt::format("{:.6g}", tick);
  }
};

class Canvas {
 public:
  explicit Canvas(const Figure& figure) : figure_(figure) {
    y_.logarithmic = figure.logarithmic;
    for (const Frame& frame : figure.frames) {
      for (const Layer& layer : frame.layers) {
        for (const double value : layer.x) x_.include(value);
        for (const double value : layer.y) y_.include(value);
        for (const double value : layer.upper) y_.include(value);
        const bool known = std::any_of(series_.begin(), series_.end(),
                                       [&](const Layer* other) { return other->name == layer.name; });
        if (!known) series_.push_back(&layer);
      }
    }
    x_.pad(0.02);
    y_.pad(figure.logarithmic ? 0.01 : 0.06);
    if (!figure.equal_scales) return;
    const double per_pixel =
        std::max((x_.high - x_.low) / (right - left), (y_.high - y_.low) / (bottom - top));
    x_.widen_to(per_pixel * (right - left));
    y_.widen_to(per_pixel * (bottom - top));
  }

  void draw(pugi::xml_node svg, std::size_t shown) const {
    draw_axes(svg);
    for (const Frame& frame : figure_.frames) {
      auto group = add(
          svg, "g", {{"class", "frame"}, {"data-setting", fmt::format("{}", fmt::join(frame.setting, "|"))}});
      if (&frame != &figure_.frames[shown]) group.append_attribute("display") = "none";
      for (const Layer& layer : frame.layers) draw_layer(group, layer);
    }
    svg.prepend_attribute("viewBox") = fmt::format("0 0 {} {}", width, draw_legend(svg)).c_str();
  }

 private:
  double across(double position) const { return left + x_.share(position) * (right - left); }
  double up(double position) const { return bottom - y_.share(position) * (bottom - top); }
  std::string point(double x, double y) const { return number(across(x)) + "," + number(up(y_.scaled(y))); }

  std::string class_of(const Layer& layer, std::string_view kind) const {
    constexpr std::ptrdiff_t colours = 6;
    const auto place = std::find_if(series_.begin(), series_.end(),
                                    [&](const Layer* other) { return other->name == layer.name; });
    return fmt::format("{} c{}", kind, (place - series_.begin()) % colours);
  }

  void draw_axes(pugi::xml_node svg) const {
    std::string grid;
    for (const double tick : x_.ticks()) {
      grid += fmt::format("M{},{}V{}", number(across(tick)), top, bottom);
      add(svg, "text", {{"x", number(across(tick))}, {"y", number(bottom + 17)}, {"text-anchor", "middle"}},
          x_.label(tick));
    }
    for (const double tick : y_.ticks()) {
      grid += fmt::format("M{},{}H{}", left, number(up(tick)), right);
      add(svg, "text", {{"x", number(left - 7)}, {"y", number(up(tick) + 4)}, {"text-anchor", "end"}},
          y_.label(tick));
    }
    add(svg, "path",
        {{"class", "grid"}, {"d", grid + fmt::format("M{0},{1}H{2}V{3}H{0}Z", left, top, right, bottom)}});
    add(svg, "text",
        {{"x", number((left + right) / 2)}, {"y", number(bottom + 36)}, {"text-anchor", "middle"}},
        figure_.x_label);
    add(svg, "text",
        {{"transform", fmt::format("translate(16,{}) rotate(-90)", (top + bottom) / 2)},
         {"text-anchor", "middle"}},
        figure_.y_label);
  }

  void draw_layer(pugi::xml_node group, const Layer& layer) const {
    std::string path;
    std::string marks;
    for (std::size_t k = 0; k < layer.x.size(); ++k) {
      path += (k == 0 ? "M" : " ") + point(layer.x[k], layer.y[k]);
      marks += "M" + point(layer.x[k], layer.y[k]) + "h0";
    }
    for (std::size_t k = layer.upper.size(); k-- > 0;) path += " " + point(layer.x[k], layer.upper[k]);
    if (layer.kind != "points") add(group, "path", {{"class", class_of(layer, layer.kind)}, {"d", path}});
    constexpr std::size_t most_marked = 16;
    if (layer.kind == "points" || (layer.kind == "line" && layer.x.size() <= most_marked))
      add(group, "path", {{"class", class_of(layer, "points")}, {"d", marks}});
  }

  /// Returns the height of the whole figure.
  double draw_legend(pugi::xml_node svg) const {
    double x = left;
    double y = bottom + 58;
    for (const Layer* layer : series_) {
      if (layer->name.empty()) continue;
      const double length = 46 + 6.8 * static_cast<double>(display_width(layer->name));
      if (x > left && x + length > width) std::tie(x, y) = std::pair(left, y + 19);
      const char* const sample = layer->kind == "band"     ? "m0,-5h20v10h-20z"
                                 : layer->kind == "points" ? "m10,0h0"
                                                           : "h20";
      add(svg, "path",
          {{"class", class_of(*layer, layer->kind)},
           {"d", fmt::format("M{},{}{}", number(x), number(y - 4), sample)}});
      add(svg, "text", {{"x", number(x + 26)}, {"y", number(y)}}, layer->name);
      x += length;
    }
    return y + 12;
  }

  const Figure& figure_;
  Axis x_;
  Axis y_;
  std::vector<const Layer*> series_;  ///< The first layer of each name; a name keeps its colour.
};

}  // namespace

std::string_view figure_style() {
  return ".figure{font:13px system-ui,sans-serif;background:#fff;--ink:#39424e;--grid:#e2e6ea;"
         "--c0:#0868ac;--c1:#d55e00;--c2:#00875f;--c3:#a3479c;--c4:#8a6d00;--c5:#5b6673}"
         "@media(prefers-color-scheme:dark){.figure{background:#14181d;--ink:#c3cbd5;--grid:#2c333c;"
         "--c0:#62b0f0;--c1:#ff9b54;--c2:#4cd0a0;--c3:#e29add;--c4:#e3c44d;--c5:#a5b0bd}}"
         ".figure text{fill:var(--ink)}.figure "
         "path{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}"
         ".figure .grid{stroke:var(--grid);stroke-width:1}.figure "
         ".band{fill:currentColor;fill-opacity:.16;stroke:none}"
         ".figure .points{stroke-width:6;stroke-linecap:round}.figure .limit{stroke-dasharray:6 4}.figure "
         ".outline{stroke-width:1.3}"
         ".c0{color:var(--c0)}.c1{color:var(--c1)}.c2{color:var(--c2)}.c3{color:var(--c3)}.c4{color:var(--c4)"
         "}.c5{color:var(--c5)}";
}

void draw(pugi::xml_node parent, const Figure& figure, const std::string& title, std::size_t shown) {
  const auto svg = add(
      parent, "svg",
      {{"xmlns", "http://www.w3.org/2000/svg"}, {"class", "figure"}, {"role", "img"}, {"aria-label", title}});
  Canvas(figure).draw(svg, shown);
}

std::size_t typical_frame(const Figure& figure) {
  const auto& first = figure.frames.front().setting;
  if (first.empty()) return 0;
  const auto same_start = [&](const Frame& frame) {
    return std::equal(first.begin(), first.end() - 1, frame.setting.begin());
  };
  return std::count_if(figure.frames.begin(), figure.frames.end(), same_start) / 2;
}

std::string svg_file(Figure figure, const std::string& title) {
  figure.frames = {figure.frames[typical_frame(figure)]};
  pugi::xml_document document;
  draw(document, figure, title, 0);
  document.first_child().prepend_attribute("width") = width;
  document.first_child().prepend_child("style").text() = std::string(figure_style()).c_str();
  return markup_of(document);
}

}  // namespace parseval
