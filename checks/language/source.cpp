#include "checks/language/source.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

constexpr std::size_t longest_compared = 60;

/// `b` may be two letters longer than the longest.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, longest_compared + 3>, longest_compared + 1> cost;
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min(
          {cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

Source::Source(std::string name, std::string_view content, std::filesystem::path folder)
    : name(std::move(name)), folder(std::move(folder)) {
  text.reserve(content.size() + 1);
  for (Lines lines(content); const auto line = lines.next();) {
    line_starts.push_back(text.size());
    const std::string_view ending = lines.ending();
    text.append(*line).append(ending.empty() || ending.starts_with('\r') ? "\n" : ending);
  }
  if (line_starts.empty()) line_starts.push_back(0);
}

Character first_character(std::string_view text) {
  Character result;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &result.code);
  return length > 0 ? Character{result.code, static_cast<std::size_t>(length)} : Character{};
}

std::size_t Location::line() const {
  return std::upper_bound(source->line_starts.begin(), source->line_starts.end(), begin) -
         source->line_starts.begin();
}

std::string Location::position() const {
  const std::size_t start = source->line_starts[line() - 1];
  const std::string_view before = std::string_view(source->text).substr(start, begin - start);
  return fmt::format("{}:{}:{}", source->name, line(),
                     1 + before.size() - std::count_if(before.begin(), before.end(), continues_character));
}

std::string Location::excerpt() const {
  const std::string& all = source->text;
  constexpr std::size_t reach = 120;  // Of a very long line, only this many bytes on each side are shown.
  std::size_t first = std::max(source->line_starts[line() - 1], begin - std::min(begin, reach));
  std::size_t last = first_line_end(std::string_view(all).substr(begin, reach)).data() - all.data();
  while (first < begin && continues_character(all[first])) ++first;
  while (last < all.size() && continues_character(all[last])) ++last;
  const auto part = [&](std::size_t from, std::size_t to) {
    std::string text = printable(std::string_view(all).substr(from, to - from));
    std::replace(text.begin(), text.end(), '\t', ' ');
    return text;
  };
  const std::size_t marked =
      std::max<std::size_t>(1, display_width(part(begin, std::clamp(end, begin, last))));
  return fmt::format("{}\n{}^{}", part(first, last), std::string(display_width(part(first, begin)), ' '),
                     std::string(marked - 1, '~'));
}

std::string Fault::headline() const {
  return where.source == nullptr ? cause : where.position() + ": " + cause;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates) {
  if (word.size() > longest_compared) return "";
  std::size_t least = word.size() < 3 ? 1 : word.size() < 6 ? 2 : 3;
  std::string_view best;
  for (const std::string_view candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (longer - shorter >= least) continue;
    const std::size_t distance = edit_distance(lowercase(word), lowercase(candidate));
    if (distance < least) std::tie(least, best) = std::pair(distance, candidate);
  }
  return best.empty() ? "" : fmt::format("; did you mean {}?", best);
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (Character next; !text.empty(); text.remove_prefix(next.bytes)) {
    next = first_character(text);
    width += next.code < 0 ? 1 : utf8proc_charwidth(next.code);
  }
  return width;
}

std::string printable(std::string_view text) {
  std::string result;
  for (Character next; !text.empty(); text.remove_prefix(next.bytes)) {
    next = first_character(text);
    const bool control =
        utf8proc_category(next.code) == UTF8PROC_CATEGORY_CC && next.code != '\n' && next.code != '\t';
    result += next.code < 0 || control || next.code == 0xFFFE || next.code == 0xFFFF
                  ? "�"
                  : text.substr(0, next.bytes);
  }
  return result;
}

}  // namespace parseval
