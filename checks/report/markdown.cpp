#include "checks/report/markdown.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace parseval {

std::string markdown_text(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool starts_list = (at == 0 && (c == '-' || c == '+' || c == '=')) ||
                             ((c == '.' || c == ')') && text.find_first_not_of("0123456789") == at);
    const bool starts_link =
        text.substr(at).starts_with("://") || (c == '.' && text.substr(0, at).ends_with("www"));
    if (c == '<' || c == '>' || c == '&') {
      result += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
      continue;
    }
    if (starts_list || starts_link || std::string_view("\\`*_[]|#~$@").find(c) != std::string_view::npos)
      result += '\\';
    result += c == '\n' ? ' ' : c;
  }
  return result;
}

std::string markdown_link(std::string_view text, std::string_view target) {
  return fmt::format("[{}]({})", markdown_text(text), target);
}

// Its fence is longer than any run of backquotes in it.
std::string code_block(const std::string& text) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}\n{1}{2}{0}\n\n", fence, text, text.ends_with('\n') ? "" : "\n");
}

std::string code_block(const std::vector<std::string>& lines) {
  return lines.empty() ? "" : code_block(fmt::format("{}", fmt::join(lines, "\n")));
}

std::string table_row(const std::vector<std::string>& cells) {
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}

std::string table_head(const std::vector<std::string>& cells) {
  return table_row(cells) + table_row(std::vector<std::string>(cells.size(), "---"));
}

}  // namespace parseval
