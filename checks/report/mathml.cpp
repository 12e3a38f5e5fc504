#include "checks/report/mathml.hpp"

#include <vector>

namespace parseval {
namespace {

std::vector<std::string> split(const std::string& text, std::string_view separator) {
  std::vector<std::string> parts;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t to = std::min(text.find(separator, from), text.size());
    parts.push_back(text.substr(from, to - from));
    from = to + separator.size();
  }
  return parts;
}

/// "-3/4*sqrt(2) + 1"
void add_number(Node parent, const std::string& text) {
  const auto row = add(parent, "mrow");
  for (std::string term : split(text, " ")) {
    for (const auto& [written, shown] :
         {std::pair<std::string, std::string>("≈", "≈"), {"-", "−"}, {"+", "+"}}) {
      if (!term.starts_with(written)) continue;
      term.erase(0, written.size());
      add(row, "mo", {{"form", term.empty() ? "infix" : "prefix"}}, shown);
    }
    for (const std::string& factor : split(term, "*")) {
      const auto halves = split(factor, "/");
      if (factor.starts_with("sqrt(")) {
        add(add(row, "msqrt"), "mn", {}, factor.substr(5, factor.size() - 6));
      } else if (!factor.empty()) {
        const auto holder = halves.size() == 2 ? add(row, "mfrac") : row;
        for (const std::string& half : halves) add(holder, "mn", {}, half);
      }
    }
  }
}

}  // namespace

void add_math(Node parent, const std::string& literal) {
  const std::size_t close = literal.find(']');
  const Node holder = add(parent, "div", {{"class", "typeset"}});
  if (literal.starts_with('[') && close != std::string::npos) {
    // Brackets are drawn as borders: without a mathematical font, browsers do not stretch them.
    const auto table = add(add(holder, "math"), "mtable", {{"class", "matrix"}, {"displaystyle", "true"}});
    for (const std::string& row : split(literal.substr(1, close - 1), "; ")) {
      const auto cells = add(table, "mtr");
      for (const std::string& cell : split(row, ", ")) add_number(add(cells, "mtd"), cell);
    }
    if (close + 1 < literal.size()) add(parent, "small", {}, literal.substr(close + 1));
  } else if (literal.find_first_not_of("0123456789+-*/.e sqrt()≈") == std::string::npos) {
    add_number(add(holder, "math", {{"displaystyle", "true"}}), literal);
  } else {
    add_text(holder, literal);
  }
}

}  // namespace parseval
