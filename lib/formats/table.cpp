#include "parseval/formats/table.hpp"

#include <fmt/format.h>

#include <set>
#include <span>

#include "parseval/formats/cells.hpp"
#include "parseval/formats/octave.hpp"

namespace parseval {
namespace {

using Rows = std::span<const TableRow>;

bool is_name(const std::string& cell) { return !cell.empty() && !resembles_value(cell); }

/// stem0, stem1, … or stem1, stem2, …
bool counts_from(Index start, std::span<const std::string> cells, const std::string& stem = "") {
  return !cells.empty() && std::all_of(cells.begin(), cells.end(), [&](const std::string& cell) {
    return cell == stem + std::to_string(start++);
  });
}
bool counts(std::span<const std::string> cells) { return counts_from(0, cells) || counts_from(1, cells); }

bool could_be_row_numbers(const Cells& cells) {
  return std::all_of(cells.begin(), cells.end(), is_bare_integer) &&
         std::set(cells.begin(), cells.end()).size() == cells.size();
}

[[noreturn]] void refuse_doubt(const TableRow& row, std::string_view doubt, std::string_view option) {
  refuse_line(row.line,
              fmt::format("{0}; say which with load(…, {1} = true) or load(…, {1} = false)", doubt, option));
}

/// How the numbers of a table are written. pandas gives every float a point or an exponent, 4.0 too, and up
/// to 17 digits; people and spreadsheets write 4, and at most 15.
struct Style {
  Style(Rows rows, char separator, std::size_t first_column) {
    for (const TableRow& row : rows) {
      const Cells cells = split_cells(row.text, separator);
      for (std::size_t k = first_column; k < cells.size(); ++k) {
        const std::string& cell = cells[k];
        constexpr std::size_t longest_by_hand = 17;
        all_floats = all_floats && cell.find_first_of(".,eE") != std::string::npos;
        whole_floats = whole_floats || cell.ends_with(".0") || cell.ends_with(",0");
        long_floats = long_floats || cell.size() > longest_by_hand;
      }
    }
    all_floats = all_floats && !rows.empty();
  }

  bool all_floats = true;
  bool whole_floats = false;
  bool long_floats = false;
};

class Finder {
 public:
  Finder(std::string_view text, const TableOptions& options) : options_(options) {
    Lines lines(text);
    OctaveComments octave;
    while (const auto line = lines.next()) {
      const std::string_view content = trimmed(*line);
      if (content.starts_with("%%MatrixMarket"))
        lines.refuse("this is a Matrix Market file; give it a name that ends in .mtx");
      if (content.starts_with("# ")) {
        octave.read(content, !rows_.empty(), lines);
      } else if (content.find_first_not_of(",;|\t\" ") != std::string_view::npos) {
        rows_.push_back({lines.number(), *line});
      } else if (!line->empty()) {
        blank_rows_.push_back({lines.number(), *line});
      }
    }
    find_first_row();
    if (first_ == rows_.size()) lines.refuse("the file holds no numbers");
  }

  NumberTable find() {
    if (first_row_is_header()) ++first_;
    if (first_ == rows_.size()) refuse_line(rows_.back().line, "the file holds no numbers below its header");
    const bool has_index = options_.index ? *options_.index : first_column_is_index();
    refuse_missing_values(has_index);
    return {{data().begin(), data().end()}, separator_, has_index};
  }

 private:
  Rows data() const { return Rows(rows_).subspan(first_); }
  Cells cells(const TableRow& row) const { return split_cells(row.text, separator_); }
  Cells first_column(Rows rows) const {
    Cells column;
    for (const TableRow& row : rows) column.push_back(first_cell(row.text, separator_));
    return column;
  }
  /// The cells of the row so many above the first row of numbers.
  Cells above(std::size_t distance = 1) const {
    return first_ < distance || options_.header == false ? Cells() : cells(rows_[first_ - distance]);
  }

  /// A title has no cell like a value. Words set apart by spaces may have some, as "Run 7" does, unless they
  /// could be a row of this table.
  void find_first_row() {
    if (rows_.empty()) return;
    const char last_separator = separator_of(rows_.back().text);
    const Cells last = split_cells(rows_.back().text, last_separator);
    for (; first_ < rows_.size(); ++first_) {
      const std::string_view text = rows_[first_].text;
      separator_ = text.starts_with('\t') && last_separator == '\t' ? '\t' : separator_of(text);
      const Cells row = cells(rows_[first_]);
      const auto values = static_cast<std::size_t>(std::count_if(row.begin(), row.end(), resembles_value));
      if (values == row.size()) return;
      const auto dashes =
          static_cast<std::size_t>(std::count(row.begin(), row.end(), "-"));  // As among units.
      if (values == 0 || (values == dashes && !is_name(last.front()))) continue;
      if (separator_ != ' ' || starts_like_number(row.front())) return;
      if (row.size() == last.size() && values + 1 == row.size() && (values > 1 || is_name(last.front())))
        return;
      // "about 1.5", between the header of a column and its numbers.
      if (last.size() == 1 && first_ > 0 && row.size() == 2 && row.back().find('.') != std::string::npos)
        return;
    }
  }

  /// For a first row that looks like numbers.
  bool first_row_is_header() const {
    if (options_.header == false) return false;
    const TableRow& top = rows_[first_];
    const Cells row = cells(top);
    const Rows rest = data().subspan(1);
    const std::size_t named_columns = above().size();
    if (named_columns == row.size() || (named_columns > 1 && named_columns + 1 == row.size()))
      return options_.header && std::none_of(row.begin(), row.end(), starts_like_number);
    if (options_.header) return true;
    if (row.front().empty() && !rest.empty()) {  // pandas numbers the columns that have no names.
      const Cells labels = first_column(rest);
      const auto heads = std::span(row).subspan(1);
      const auto both_count = [&](Index start) {
        return counts_from(start, heads) && counts_from(start, labels);
      };
      if (both_count(0) || std::all_of(labels.begin(), labels.end(), is_name) ||
          (heads.size() > 1 && (both_count(1) || (counts_from(0, heads) && could_be_row_numbers(labels)))))
        return true;
      if (!labels.front().empty())
        refuse_doubt(top, "the first cell is empty, which could be a missing value or the corner of a header",
                     "header");
    }
    if (counts_from(0, row)) {
      const Style style(rest, separator_, 0);
      if (style.all_floats || style.whole_floats)
        refuse_doubt(
            top,
            fmt::format(
                "\"{}\" could be a header, of the column numbers that pandas writes, or a row of numbers",
                trimmed(top.text).substr(0, 40)),
            "header");
    }
    return false;
  }

  bool first_column_is_index() const {
    const std::size_t width = cells(data().front()).size();
    if (width < 2) return false;
    const Cells labels = first_column(data());
    const bool named = std::all_of(labels.begin(), labels.end(), is_name);
    if (const std::string last = lowercase(labels.back()); last == "total" || last == "sum" || last == "mean")
      refuse_line(data().back().line,
                  "this row seems to sum up the others; delete it, or keep it with load(…, index = true)");
    if (named && above(1).size() == 1 && above(2).size() == width)
      refuse_line(rows_[first_ - 1].line, "this row has a label, and its cells are empty");
    if (named) return first_ > 0 || labels.size() > 1;
    // R puts its row names in quotes, and its numbers in none.
    const bool quoted = std::all_of(data().begin(), data().end(), [](const TableRow& row) {
      return trimmed(row.text).starts_with('"') && !trimmed(row.text).ends_with('"');
    });
    if (quoted && could_be_row_numbers(labels)) return true;

    constexpr std::string_view doubt =
        "the first column could be an index of the rows, or numbers of the matrix";
    for (const Cells& header : {above(1), above(2)}) {  // pandas puts the index's name on a line of its own.
      if (header.size() != width || !(header.front().empty() || header.front() == "Unnamed: 0")) continue;
      const auto is_number = [&](const std::string& label) { return parse_decimal(label).has_value(); };
      if (counts(labels) || quoted || (width > 2 && could_be_row_numbers(labels)) ||
          std::none_of(labels.begin(), labels.end(), is_number))
        return true;
      refuse_doubt(data().front(), doubt, "index");
    }
    const Cells header = above();
    if (header.size() + 1 == width &&
        could_be_row_numbers(labels)) {  // As R's write.table has it, or a title.
      if (counts_from(1, header, "V") || (separator_ == '\t' && width > 2)) return true;
      if (width > 2 && (separator_ != ' ' || counts(labels))) refuse_doubt(data().front(), doubt, "index");
    }
    if (header.size() != width && labels.size() > 1 && counts_from(0, labels)) {
      const Style style(data(), separator_, 1);
      if (style.whole_floats || (style.all_floats && labels.size() + 1 == width))
        refuse_doubt(data().front(), doubt, "index");
    }
    return false;
  }

  /// pandas writes NaN as nothing, so a row of them looks like a spreadsheet's empty row.
  void refuse_missing_values(bool has_index) const {
    const std::size_t width = cells(data().front()).size();
    const auto count_cells = [&](const TableRow& row) {
      return 1 + static_cast<std::size_t>(std::count(row.text.begin(), row.text.end(), separator_));
    };
    if (separator_ != ' ' && above().size() > width && count_cells(data().front()) == above().size())
      refuse_line(data().front().line, "a cell is empty, below a header that names its column");
    std::optional<Style> style;
    for (const TableRow& row : blank_rows_) {
      // pandas names every column, so a row with fewer cells is a title, and none of its work.
      if (first_ > 0 && row.line < rows_[above().size() < width ? first_ : first_ - 1].line) continue;
      if (width == 1 && trimmed(row.text) == "\"\"")
        refuse_line(row.line, "the cell is empty, as pandas writes NaN");
      if (width == 1 || separator_ == ' ' || has_index || count_cells(row) != width) continue;
      if (!style) style.emplace(data(), separator_, 0);
      const bool between = row.line > data().front().line && row.line < data().back().line;
      if (style->all_floats && (between || style->whole_floats || style->long_floats))
        refuse_line(row.line,
                    "every cell of this row is empty, as pandas writes a row of NaN; delete the line if it "
                    "means nothing");
    }
  }

  const TableOptions& options_;
  std::vector<TableRow> rows_;
  std::vector<TableRow> blank_rows_;  ///< Of separators and quotes alone.
  std::size_t first_ = 0;
  char separator_ = ',';
};

}  // namespace

NumberTable find_table(std::string_view text, const TableOptions& options) {
  return Finder(text, options).find();
}

}  // namespace parseval
