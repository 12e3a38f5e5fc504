// The cells of a table in text, and what they look like.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parseval {

using Cells = std::vector<std::string>;

/// A comma beside a semicolon or a tab is a decimal comma, so those come first. A space if there is no other.
char separator_of(std::string_view line);

/// Without quotes, and without the empty cells at the end.
Cells split_cells(std::string_view line, char separator);
std::string first_cell(std::string_view line, char separator);

/// Whether a digit comes before any letter.
bool starts_like_number(std::string_view cell);
/// Whether a program could have written it for a number, however badly: that, or a word for a missing or
/// infinite value, a mark of overflow, or a call such as sqrt(2). Such a cell is never passed over as a name.
bool resembles_value(std::string_view cell);
/// Digits alone.
bool is_bare_integer(std::string_view cell);

}  // namespace parseval
