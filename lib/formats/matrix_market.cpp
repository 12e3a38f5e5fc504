// NIST's Matrix Market exchange format.
#include <fmt/format.h>

#include <charconv>
#include <numeric>

#include "parseval/formats/read.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Fields = std::vector<std::string_view>;

void split(std::string_view line, Fields& fields) {
  fields.clear();
  for (line = trimmed(line); !line.empty(); line = trimmed(line.substr(fields.back().size()))) {
    fields.emplace_back(line.begin(),
                        std::find_if(line.begin(), line.end(), [](char c) { return c == ' ' || c == '\t'; }));
  }
}

class MatrixMarketReader {
 public:
  explicit MatrixMarketReader(std::string_view text)
      : lines_(text), most_entries_(static_cast<Index>(text.size()) / 2) {}

  Matrix read() {
    read_banner();
    const Index count = read_size();
    entries_.reserve(std::min(count, most_entries_) * (mirror_ == 0 ? 1 : 2));
    Position next{mirror_ < 0 ? 1 : 0, 0};
    for (Index done = 0; done < count; ++done) {
      if (!next_data_line())
        lines_.refuse(fmt::format("the file ends after {} of the {} entries that it announces", done, count));
      read_entry(next);
      if (++next.row < rows_) continue;
      ++next.col;  // An array runs down its columns; a symmetric one starts each at the diagonal.
      next.row = mirror_ == 0 ? 0 : next.col + (mirror_ < 0 ? 1 : 0);
    }
    if (next_data_line())
      lines_.refuse(fmt::format("there are more than the {} entries that the file announces", count));
    return assemble();
  }

 private:
  struct Entry {
    std::int32_t row;
    std::int32_t col;
    Index line;
    Decimal value;
  };

  bool next_data_line() {
    while (const auto line = lines_.next()) {
      split(*line, fields_);
      if (!fields_.empty() && !fields_.front().starts_with('%')) return true;
    }
    return false;
  }

  void read_banner() {
    std::optional<std::string_view> line = lines_.next();
    while (line && trimmed(*line).empty()) line = lines_.next();
    const std::string banner = lowercase(line.value_or(""));
    Fields words;
    split(banner, words);
    if (words.size() != 5 || (words[0] != "%%matrixmarket" && words[0] != "%matrixmarket")) {
      lines_.refuse(
          "the file must start with a banner such as \"%%MatrixMarket matrix coordinate real general\"");
    }
    if (words[3] == "complex") lines_.refuse("the entries are complex, and Parseval has real numbers only");
    const auto choose = [&](std::string_view word, std::initializer_list<std::string_view> known) {
      if (std::find(known.begin(), known.end(), word) == known.end()) {
        std::string choices;
        for (const std::string_view choice : known)
          choices += fmt::format("{}{}", choices.empty() ? "" : ", ", choice);
        lines_.refuse(
            fmt::format("the banner has \"{}\" where it needs one of {}", word.substr(0, 40), choices));
      }
      return word;
    };
    vector_ = choose(words[1], {"matrix", "vector"}) == "vector";
    coordinate_ = choose(words[2], {"coordinate", "array"}) == "coordinate";
    pattern_ = choose(words[3], {"real", "double", "integer", "unsigned-integer", "pattern"}) == "pattern";
    integer_ = words[3].ends_with("integer");
    unsigned_ = words[3].starts_with("unsigned");
    choose(words[4], {"general", "symmetric", "skew-symmetric", "hermitian"});
    mirror_ = words[4] == "general" ? 0 : words[4] == "skew-symmetric" ? -1 : 1;
    if (vector_ && mirror_ != 0) lines_.refuse("a vector must be general");
    if (pattern_ && (!coordinate_ || mirror_ < 0))
      lines_.refuse("a pattern must be in coordinate form, and cannot be skew-symmetric");
  }

  Index whole_number(std::string_view field, std::string_view what, Index least, Index most) const {
    if (field.starts_with('+')) field.remove_prefix(1);
    Index value = 0;
    const auto parsed = std::from_chars(field.data(), field.data() + field.size(), value);
    if (parsed.ec != std::errc() || parsed.ptr != field.data() + field.size() || value < least ||
        value > most) {
      lines_.refuse(fmt::format("{} must be a whole number from {} to the limit of {}, not \"{}\"", what,
                                least, most, field.substr(0, 40)));
    }
    return value;
  }

  void require_fields(std::size_t count, std::string_view what) const {
    if (fields_.size() != count)
      lines_.refuse(fmt::format("{} needs {} values set apart by spaces, and this line has {}", what, count,
                                fields_.size()));
  }

  /// Returns the number of entries to come.
  Index read_size() {
    if (!next_data_line()) lines_.refuse("the file ends before the line that gives its size");
    require_fields((vector_ ? 1 : 2) + (coordinate_ ? 1 : 0), "the size line");
    rows_ = whole_number(fields_[0], "the number of rows", 0, limits::dimension);
    cols_ = vector_ ? 1 : whole_number(fields_[1], "the number of columns", 0, limits::dimension);
    if (mirror_ != 0 && rows_ != cols_) lines_.refuse("a symmetric or skew-symmetric matrix must be square");
    if (coordinate_) return whole_number(fields_.back(), "the number of entries", 0, limits::stored_entries);
    return mirror_ == 0 ? rows_ * cols_ : rows_ * (rows_ + mirror_) / 2;
  }

  void read_entry(Position at) {
    require_fields((coordinate_ ? (vector_ ? 1 : 2) : 0) + (pattern_ ? 0 : 1), "an entry");
    if (coordinate_) {
      at.row = whole_number(fields_[0], "a row index", 1, rows_) - 1;
      at.col = vector_ ? 0 : whole_number(fields_[1], "a column index", 1, cols_) - 1;
    }
    std::optional<Decimal> value = pattern_ ? Decimal{1} : decimal_in(fields_.back(), lines_.number());
    if (!value) lines_.refuse(no_number_text(fields_.back()));
    if (integer_ && value->exponent < 0 && !value->value().is_integer())
      lines_.refuse("the banner says integer, and this entry is not one");
    const bool mirrored_to_negative = mirror_ < 0 && at.row != at.col && !is_zero(value->mantissa);
    if (unsigned_ && (value->mantissa.sign() < 0 || mirrored_to_negative))
      lines_.refuse("the banner says unsigned-integer, and this entry or its mirror image is negative");
    scale_.include(*value);
    const auto row = static_cast<std::int32_t>(at.row);
    const auto col = static_cast<std::int32_t>(at.col);
    if (mirror_ != 0 && row != col)
      entries_.push_back({col, row, lines_.number(), {value->mantissa * mirror_, value->exponent}});
    entries_.push_back({row, col, lines_.number(), std::move(*value)});
  }

  /// The entries' places in row order. A counting sort by row leaves only short runs to sort by column.
  std::vector<std::uint32_t> row_order() const {
    std::vector<std::uint32_t> ends(rows_ + 1);
    for (const Entry& entry : entries_) ++ends[entry.row + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::uint32_t> order(entries_.size());
    for (std::uint32_t at = 0; at < order.size(); ++at) order[ends[entries_[at].row]++] = at;
    for (Index i = 0; i < rows_; ++i) {
      std::sort(order.begin() + (i == 0 ? 0 : ends[i - 1]), order.begin() + ends[i],
                [&](std::uint32_t a, std::uint32_t b) {
                  return std::pair(entries_[a].col, a) < std::pair(entries_[b].col, b);
                });
    }
    return order;
  }

  Matrix assemble() {
    GridBuilder<Integer> grid(rows_, cols_, static_cast<double>(entries_.size()));
    const Entry* previous = nullptr;
    for (const std::uint32_t at : row_order()) {
      Entry& entry = entries_[at];
      if (previous != nullptr && previous->row == entry.row && previous->col == entry.col) {
        throw Invalid(
            fmt::format("line {}: entry ({}, {}) was already given on line {}{}; programs differ on whether "
                        "that adds or replaces",
                        entry.line, entry.row + 1, entry.col + 1, previous->line,
                        mirror_ == 0 ? "" : ", as itself or its mirror image"));
      }
      grid.put(entry.row, entry.col, scale_.integer(std::move(entry.value)));
      previous = &entry;
    }
    return exact_matrix(grid.finish(), scale_.scale());
  }

  Lines lines_;
  Index most_entries_;
  Fields fields_;
  bool vector_ = false;
  bool coordinate_ = false;
  bool pattern_ = false;
  bool integer_ = false;
  bool unsigned_ = false;
  Index mirror_ = 0;  ///< Entry (j, i) is this times entry (i, j); 0 for a general matrix.
  Index rows_ = 0;
  Index cols_ = 0;
  std::vector<Entry> entries_;
  DecimalScale scale_;
};

}  // namespace

Matrix read_matrix_market(std::string_view text) { return MatrixMarketReader(text).read(); }

}  // namespace parseval
