// Figures as SVG, for the Markdown and the HTML alike. The packaged plotting libraries draw on a
// canvas, which a code host cannot show.
#pragma once

#include "checks/decide/attempt/verdict.hpp"
#include "checks/report/xml.hpp"

namespace parseval {

/// The colours, for light and dark. A page with several figures needs them once.
std::string_view figure_style();

/// All frames share the axes. Each is a group with its setting in `data-setting`; all but `shown` are hidden.
void draw(pugi::xml_node parent, const Figure& figure, const std::string& title, std::size_t shown);

/// The frame that stands for the figure in print: the middle of its last control, at the first of the others.
std::size_t typical_frame(const Figure& figure);

/// A file of its own, with the typical frame only.
std::string svg_file(Figure figure, const std::string& title);

}  // namespace parseval
