// A figure in the HTML page, and as a file of its own for the Markdown.
#pragma once

#include "checks/decide/attempt/verdict.hpp"
#include "checks/report/xml.hpp"

namespace parseval {

/// The frame that stands for the figure in print: the middle of its last control, at the first of the others.
std::size_t typical_frame(const Figure& figure);
/// "policy = greedy, k = 16"
std::string setting_text(const Figure& figure, std::size_t frame);

/// With every frame. It takes the width that there is, and its texts keep their size and wrap.
void add_figure(Node parent, const Figure& figure, const std::string& title);

/// With the typical frame only.
std::string svg_file(Figure figure, const std::string& title);

}  // namespace parseval
