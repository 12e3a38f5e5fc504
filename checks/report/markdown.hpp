// The pieces of Markdown. Each block ends in an empty line.
#pragma once

#include <string>
#include <vector>

namespace parseval {

/// Text that stays text in a paragraph, a heading or a cell.
std::string markdown_text(std::string_view text);
/// The target must be made of slugs.
std::string markdown_link(std::string_view text, std::string_view target);

std::string code_block(const std::string& text);
/// Nothing for no lines.
std::string code_block(const std::vector<std::string>& lines);

/// The cells are Markdown.
std::string table_head(const std::vector<std::string>& cells);
std::string table_row(const std::vector<std::string>& cells);

}  // namespace parseval
