#include "checks/report/svg.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/report/drawing.hpp"
#include "checks/report/json.hpp"
#include "page_assets.hpp"

namespace parseval {
namespace {

constexpr double line_height = 19;

/// In lines from (left, top) up to `right`. Returns where it ends, to the right and below.
std::pair<double, double> draw_legend(Node svg, const Drawing& drawing, double left, double top,
                                      double right) {
  double x = left;
  double y = top;
  double furthest = right;
  for (const Layer* layer : drawing.legend()) {
    const double length = Drawing::sample_width + 6 + text_width(layer->name);
    if (x > left && x + length > right) std::tie(x, y) = std::pair(left, y + line_height);
    drawing.draw_sample(svg, *layer, x, y + 4);
    add(svg, "text", {{"x", pixels(x + Drawing::sample_width + 6)}, {"y", pixels(y + 14)}}, layer->name);
    furthest = std::max(furthest, x + length);
    x += length + 12;
  }
  return {furthest, y + line_height + 6};
}

}  // namespace

std::size_t typical_frame(const Figure& figure) {
  const auto& first = figure.frames.front().setting;
  if (first.empty()) return 0;
  const auto same_start = [&](const Frame& frame) {
    return std::equal(first.begin(), first.end() - 1, frame.setting.begin());
  };
  return std::count_if(figure.frames.begin(), figure.frames.end(), same_start) / 2;
}

std::string setting_text(const Figure& figure, std::size_t frame) {
  std::string text;
  for (std::size_t k = 0; k < figure.controls.size(); ++k)
    text += fmt::format("{}{} = {}", k == 0 ? "" : ", ", figure.controls[k], figure.frames[frame].setting[k]);
  return text;
}

void add_figure(Node parent, const Figure& figure, const std::string& title) {
  const Drawing drawing(figure);
  const auto holder = add(parent, "figure",
                          {{"class", figure.equal_scales ? "figure equal" : "figure"},
                           {"style", fmt::format("--left:{}px;--right:{}px;--below:{}px;--shape:{}/{}",
                                                 drawing.left_margin(), drawing.right_margin(),
                                                 Drawing::lower_margin, Drawing::width, Drawing::height)}});
  add(holder, "div", {{"class", "y-title"}}, figure.y_label);
  drawing.fill(add(holder, "svg", {{"class", "box"}, {"role", "img"}, {"aria-label", title}}),
               typical_frame(figure));
  add(holder, "div", {{"class", "x-title"}}, figure.x_label);
  const auto legend = add(holder, "div", {{"class", "series"}});
  for (const Layer* layer : drawing.legend()) {
    const auto entry = add(legend, "span");
    drawing.draw_sample(add(entry, "svg", {{"aria-hidden", "true"}}), *layer, 0, 0);
    add_text(entry, layer->name);
  }
  if (figure.controls.empty()) return;
  add(holder, "figcaption", {{"class", "controls"}, {"data-names", json_list(figure.controls)}},
      setting_text(figure, typical_frame(figure)));
}

std::string svg_file(Figure figure, const std::string& title) {
  figure.frames = {figure.frames[typical_frame(figure)]};
  const Drawing drawing(figure);
  pugi::xml_document document;
  auto svg = add(
      document, "svg",
      {{"xmlns", "http://www.w3.org/2000/svg"}, {"class", "figure"}, {"role", "img"}, {"aria-label", title}});
  add(svg, "style", {}, std::string(figure_style));

  constexpr double edge = 8;
  constexpr double top = edge + line_height + edge;
  constexpr double under_the_ticks = top + Drawing::height + Drawing::lower_margin;
  const double left = edge + drawing.left_margin();
  add(svg, "text", {{"x", pixels(edge)}, {"y", pixels(edge + 14)}}, figure.y_label);
  drawing.fill(add(svg, "svg",
                   {{"x", pixels(left)},
                    {"y", pixels(top)},
                    {"width", pixels(Drawing::width)},
                    {"height", pixels(Drawing::height)}}),
               0);
  add(svg, "text",
      {{"class", "x"}, {"x", pixels(left + Drawing::width / 2)}, {"y", pixels(under_the_ticks + 14)}},
      figure.x_label);
  const auto [right, bottom] = draw_legend(svg, drawing, left, under_the_ticks + line_height + 2,
                                           left + Drawing::width + drawing.right_margin());
  svg.append_attribute("width") = pixels(right + edge).c_str();
  svg.append_attribute("viewBox") = fmt::format("0 0 {} {}", right + edge, bottom).c_str();
  return markup_of(document);
}

}  // namespace parseval
