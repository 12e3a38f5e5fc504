#include "parseval/formats/cells.hpp"

#include <algorithm>
#include <array>
#include <boost/tokenizer.hpp>

#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

using Separator = boost::escaped_list_separator<char>;

constexpr std::array<std::string_view, 19> words_for_values{
    "nan",  "nanq", "qnan", "snan",    "inf",       "infinity", "∞",     "na", "n/a", "nat",
    "null", "none", "nil",  "missing", "undefined", "true",     "false", "pi", "π"};

/// visit(cell) from left to right, while it returns true.
template <class Visit>
void each_cell(std::string_view line, char separator, Visit visit) {
  const std::string_view content = separator == '\t' ? line : trimmed(line);
  for (const std::string& cell : boost::tokenizer<Separator, std::string_view::const_iterator>(
           content, Separator('\0', separator, '"'))) {
    if ((separator != ' ' || !cell.empty()) && !visit(trimmed(cell))) return;
  }
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Of UTF-8, the first bytes of the alphabets count, and not those of signs such as − and √.
bool starts_letter(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalpha(byte) != 0 || (byte >= 0xC3 && byte <= 0xED && byte != 0xE2);
}

std::string_view without_sign(std::string_view cell) {
  for (const std::string_view sign : {"<", "(", "[", "+", "-", "−", " "}) {
    if (cell.starts_with(sign)) return without_sign(cell.substr(sign.size()));
  }
  return cell;
}

/// -nan, <NA>, nan(ind), pi/2
bool is_word_for_value(std::string_view word) {
  return std::any_of(words_for_values.begin(), words_for_values.end(), [&](std::string_view known) {
    return word.starts_with(known) &&
           (word.size() == known.size() ||
            std::string_view("()]>*/^+;").find(word[known.size()]) != std::string_view::npos);
  });
}

/// Fortran's ********, a spreadsheet's #### and #DIV/0!, and ?, . or -- for what is missing. A longer dash is
/// a rule.
bool is_mark(std::string_view cell) {
  const auto only = [&](std::string_view marks) {
    return cell.find_first_not_of(marks) == std::string_view::npos;
  };
  const bool error = cell.starts_with('#') &&
                     (cell.ends_with('!') || cell.ends_with('?') || cell == "#n/a" || cell == "#nv");
  return error || cell.starts_with("err:") || only("*") || (only("#") && cell.size() > 1) ||
         (only("?.-") && cell.size() <= 3) || cell == "–" || cell == "—" || cell == "…" ||
         (cell.starts_with('=') && !only("= "));
}

/// sqrt(2), np.float64(1.5), Fraction(1 and Decimal('1.5'); but x(1) and A(2,1) name a column.
bool is_call_on_value(std::string_view word) {
  const std::size_t open = word.find('(');
  if (open == std::string_view::npos ||
      word.substr(0, open).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._") !=
          std::string_view::npos)
    return false;
  const std::string_view argument = word.substr(open + 1);
  const bool is_subscript =
      open == 1 && argument.find_first_not_of("0123456789,:) ") == std::string_view::npos;
  return !is_subscript && resembles_value(argument);
}

}  // namespace

char separator_of(std::string_view line) {
  for (const char separator : {';', '\t', '|', ','}) {
    if (trimmed(line).find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

Cells split_cells(std::string_view line, char separator) {
  Cells cells;
  each_cell(line, separator, [&](std::string_view cell) { return cells.emplace_back(cell), true; });
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::string first_cell(std::string_view line, char separator) {
  std::string first;
  each_cell(line, separator, [&](std::string_view cell) { return first = cell, false; });
  return first;
}

bool starts_like_number(std::string_view cell) {
  const std::string_view head(cell.begin(), std::find_if(cell.begin(), cell.end(), starts_letter));
  constexpr std::string_view fullwidth = "\xEF\xBC";  // The first bytes of ０ to ９.
  return std::any_of(head.begin(), head.end(), is_digit) || head.find(fullwidth) != std::string_view::npos;
}

bool resembles_value(std::string_view cell) {
  if (cell.empty()) return false;
  if (starts_like_number(cell)) return true;
  const std::string lower = lowercase(cell.substr(0, 200));
  const std::string_view word = without_sign(lower);
  return is_mark(lower) || is_word_for_value(word) || is_call_on_value(word);
}

bool is_bare_integer(std::string_view cell) {
  return !cell.empty() && std::all_of(cell.begin(), cell.end(), is_digit);
}

}  // namespace parseval
