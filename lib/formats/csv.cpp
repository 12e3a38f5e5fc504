#include <fmt/format.h>

#include "parseval/arithmetics/floating/float64.hpp"
#include "parseval/formats/cells.hpp"
#include "parseval/formats/table.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/matrix/exact.hpp"

namespace parseval {
namespace {

/// "1,234" or "-12.500", where `mark` is the place of the comma or the point.
bool like_thousands(const std::string& field, std::size_t mark) {
  const std::size_t first = field.find_first_of("0123456789");
  return field.size() - mark == 4 && first < mark && mark - first <= 3 && field[first] != '0' &&
         field.find_first_not_of("0123456789", mark + 1) == std::string::npos;
}

/// What a file has shown of its commas, or of its points.
struct Marks {
  void note(const std::string& field, std::size_t mark, Index at_line) {
    if (line == 0) std::tie(line, example) = std::pair(at_line, field.substr(0, 40));
    surely_decimal = surely_decimal || !like_thousands(field, mark);
  }
  [[noreturn]] void refuse(std::string_view name) const {
    refuse_line(line,
                fmt::format("the {} in \"{}\" could mark decimals or thousands; save the numbers as 1234.5, "
                            "with commas between them",
                            name, example));
  }

  Index line = 0;
  std::string example;
  bool surely_decimal = false;
};

class CsvReader {
 public:
  CsvReader(NumberTable table, NonFinite non_finite) : table_(std::move(table)), non_finite_(non_finite) {}

  Matrix read() {
    Matrix numbers = read_numbers();
    if (not_numbers_.empty()) return numbers;
    auto floats = Grid<double>::zeros(rows_, cols_);
    const Matrix rounded = convert(numbers, float64_arithmetic());
    float64_entries(rounded).for_each([&](Index i, Index j, double value) { floats(i, j) = value; });
    for (const std::size_t at : not_numbers_) floats.values[at] = std::numeric_limits<double>::quiet_NaN();
    return float64_matrix(std::move(floats));
  }

 private:
  Matrix read_numbers() {
    for (const TableRow& row : table_.rows) read_row(row);
    if (commas_.line != 0 && (points_.line != 0 || !commas_.surely_decimal)) commas_.refuse("comma");
    if (commas_.line != 0 && table_.separator == ';' && cols_ == 1 && !table_.has_index) {
      refuse_line(
          commas_.line,
          fmt::format("\"{};\" could be one number or a row of two; remove the semicolons", commas_.example));
    }
    // Semicolons come from places where a point marks thousands, and 1.234 then stands beside 567.
    if (table_.separator == ';' && points_.line != 0 && !points_.surely_decimal && unmarked_seen_)
      points_.refuse("point");
    if (!denominators_.empty()) {
      auto grid = Grid<Surd>::unset(rows_, cols_);
      for (std::size_t at = 0; at < values_.size(); ++at) grid.values[at] = values_[at].value();
      for (const auto& [at, denominator] : denominators_) grid.values[at] = grid.values[at] / denominator;
      return exact_matrix(std::move(grid));
    }
    auto grid = Grid<Integer>::unset(rows_, cols_);
    for (std::size_t at = 0; at < values_.size(); ++at)
      grid.values[at] = scale_.integer(std::move(values_[at]));
    return exact_matrix(std::move(grid), scale_.scale());
  }

  void read_row(const TableRow& row) {
    line_ = row.line;
    Cells cells = split_cells(row.text, table_.separator);
    if (table_.has_index && !cells.empty()) cells.erase(cells.begin());
    if (cells.empty()) cells.emplace_back();
    if (rows_++ == 0) cols_ = static_cast<Index>(cells.size());
    for (const std::string& cell : cells) read_field(cell);
    if (static_cast<Index>(cells.size()) != cols_)
      refuse_line(line_, fmt::format("this row has {} values, and the first has {}", cells.size(), cols_));
  }

  [[noreturn]] void refuse_number(const std::string& field) const {
    const bool first_in_row =
        static_cast<Index>(values_.size()) == (rows_ - 1) * cols_ && cols_ > 1 && !table_.has_index;
    refuse_line(
        line_,
        fmt::format(
            "{}{}{}", field.empty() ? "a cell is empty" : no_number_text(field),
            rows_ == 1 && !field.empty() ? "; if this row is a header, write load(…, header = true)" : "",
            first_in_row ? "; if this column holds row labels, write load(…, index = true)" : ""));
  }

  void read_field(const std::string& field) {
    std::string text = field;
    const std::size_t point = text.find('.');
    const std::size_t comma = text.find(',');
    if (point != std::string::npos) points_.note(field, point, line_);
    if (comma != std::string::npos) {
      commas_.note(field, comma, line_);
      if (point != std::string::npos) commas_.refuse("comma");
      text[comma] = '.';
    }
    unmarked_seen_ = unmarked_seen_ || point == comma;
    const auto slash = text.find('/');
    auto value = decimal_in(std::string_view(text).substr(0, slash), line_);
    if (!value && non_finite_ == NonFinite::kept && is_non_finite(field)) {
      not_numbers_.push_back(values_.size());
      value.emplace();
    }
    if (!value) refuse_number(field);
    if (slash != std::string::npos) {
      const auto denominator = decimal_in(std::string_view(text).substr(slash + 1), line_);
      if (!denominator || is_zero(denominator->mantissa)) refuse_number(field);
      denominators_.emplace_back(values_.size(), denominator->value());
    }
    scale_.include(*value);
    values_.push_back(std::move(*value));
  }

  NumberTable table_;
  NonFinite non_finite_;
  std::vector<std::size_t> not_numbers_;  ///< The places of those that are kept.
  Index line_ = 0;
  Index rows_ = 0;
  Index cols_ = 0;
  std::vector<Decimal> values_;
  std::vector<std::pair<std::size_t, Rational>> denominators_;
  DecimalScale scale_;
  Marks commas_;
  Marks points_;
  bool unmarked_seen_ = false;
};

}  // namespace

Matrix read_table(std::string_view text, const TableOptions& options, NonFinite non_finite) {
  return CsvReader(find_table(text, options), non_finite).read();
}

Matrix read_csv(std::string_view text) { return read_table(text, {}); }

}  // namespace parseval
