#include "parseval/formats/octave.hpp"

#include <fmt/format.h>

#include <utility>

namespace parseval {
namespace {

/// Each lists only some entries, or their places, or all in one column.
bool is_no_table(std::string_view type) {
  for (const std::string_view prefix : {"global ", "float ", "double_"}) {
    if (type.starts_with(prefix)) type.remove_prefix(prefix.size());
  }
  for (const std::string_view kind : {"sparse ", "diagonal matrix", "permutation matrix", "complex "}) {
    if (type.starts_with(kind)) return true;
  }
  return type == "range" || type == "cell" || type.ends_with("struct");
}

}  // namespace

void OctaveComments::read(std::string_view comment, bool after_numbers, const Lines& lines) {
  constexpr std::string_view advice =
      "save one matrix to a file, as X = full(double(X)); save -ascii -double X.txt X";
  constexpr std::string_view type = "# type: ";
  if (comment.starts_with(type) && is_no_table(comment.substr(type.size())))
    lines.refuse(
        fmt::format("Octave does not write a {} as a table; {}", comment.substr(type.size(), 40), advice));
  if (comment.starts_with("# ndims: ") && typed_)
    lines.refuse(fmt::format("Octave has written this array as its sizes and one column; {}", advice));
  if (comment.starts_with("# name: ") && std::exchange(named_, true) && (after_numbers || typed_))
    lines.refuse(fmt::format("a second variable starts here; {}", advice));
  typed_ = typed_ || comment.starts_with(type);
}

}  // namespace parseval
