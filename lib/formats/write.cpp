#include "parseval/formats/write.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>

#include "parseval/formats/table.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/decimal.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/wide_float.hpp"

namespace parseval {
namespace {

using CellRows = std::vector<std::vector<std::string>>;

template <class Format>
CellRows cells(const Matrix& x, Format format) {
  require_within_limits(x.rows(), x.cols(), static_cast<double>(x.rows()) * static_cast<double>(x.cols()));
  const Matrix exact = convert(x.formed(), exact_arithmetic());
  CellRows result(x.rows());
  for (Index i = 0; i < x.rows(); ++i) {
    for (Index j = 0; j < x.cols(); ++j) result[i].push_back(format(exact_entry(exact, i, j)));
  }
  return result;
}

std::string joined_cells(const CellRows& rows, std::string_view between_cells,
                         std::string_view between_rows) {
  std::string text;
  for (const auto& row : rows)
    text += fmt::format("{}{}", &row == &rows.front() ? "" : between_rows, fmt::join(row, between_cells));
  return text;
}

std::string literal(const Matrix& x, const CellRows& rows) {
  if (x.rows() == 0 || x.cols() == 0) return fmt::format("zeros({}, {})", x.rows(), x.cols());
  return x.is_scalar() ? rows[0][0] : "[" + joined_cells(rows, ", ", "; ") + "]";
}

std::string decimal(const Surd& value, Digits digits) {
  if (digits) return decimal_text(value, *digits);
  if (const auto fraction = value.rational()) {
    if (fraction->is_integer()) return fraction->str();
    const Index places = fraction->denominator().bits();
    if (is_zero(divide(power(10, places), fraction->denominator()).remainder)) {
      return decimal_text(value, static_cast<int>(fraction->numerator().bits() + places));
    }
  }
  return decimal_text(value, 20);
}

std::string latex(const Surd& value, Digits digits) {
  if (digits || value.plain() == nullptr) {
    const std::string text = (digits ? "" : "\\approx ") + decimal(value, digits);
    const auto mark = text.find('e');
    return mark == std::string::npos
               ? text
               : fmt::format("{} \\times 10^{{{}}}", text.substr(0, mark), text.substr(mark + 1));
  }
  return value.plain()->str(
      [](const Rational& size) {
        return size.is_integer()
                   ? size.str()
                   : fmt::format("\\frac{{{}}}{{{}}}", size.numerator().str(), size.denominator().str());
      },
      "", "\\sqrt{", "}");
}

}  // namespace

CellRows to_cells(const Matrix& x, Digits digits) {
  return cells(x, [&](const Surd& value) { return digits ? decimal_text(value, *digits) : value.str(); });
}

std::string to_literal(const Matrix& x, Digits digits) { return literal(x, to_cells(x, digits)); }

std::string to_short_literal(const Matrix& x) {
  constexpr Index most = 12;
  const Matrix corner = block(x, {0, std::min(x.rows(), most)}, {0, std::min(x.cols(), most)});
  const std::string text =
      literal(corner, cells(corner, [&](const Surd& value) { return x.arithmetic().brief(value); }));
  return corner.shape() == x.shape()
             ? text
             : fmt::format("{} (the first {} of {})", text, corner.shape(), x.shape());
}

std::string to_text(const Matrix& x, Digits digits) {
  CellRows rows = to_cells(x, digits);
  const auto width_of = [](const std::string& cell) {
    return cell.size() - (cell.starts_with("≈") ? sizeof("≈") - 2 : 0);
  };
  for (Index j = 0; j < x.cols(); ++j) {
    std::size_t width = 0;
    for (const auto& row : rows) width = std::max(width, width_of(row[j]));
    for (auto& row : rows) row[j].insert(0, width - width_of(row[j]), ' ');
  }
  return joined_cells(rows, "  ", "\n") + "\n";
}

std::string to_latex(const Matrix& x, Digits digits) {
  const CellRows rows = cells(x, [&](const Surd& value) { return latex(value, digits); });
  if (x.is_scalar()) return rows[0][0] + "\n";
  const std::string body = joined_cells(rows, " & ", " \\\\\n  ");
  constexpr Index widest_bmatrix = 10;  // amsmath's MaxMatrixCols
  if (x.cols() <= widest_bmatrix) return "\\begin{bmatrix}\n  " + body + "\n\\end{bmatrix}\n";
  return "\\left[\\begin{array}{" + std::string(x.cols(), 'c') + "}\n  " + body + "\n\\end{array}\\right]\n";
}

std::string to_matrix_market(const Matrix& x, Digits digits) {
  const Matrix exact = convert(x.formed(), exact_arithmetic());
  const Grid<Surd>& grid = exact_entries(exact);
  std::string text = fmt::format("%%MatrixMarket matrix {} real general\n{} {}",
                                 grid.is_sparse() ? "coordinate" : "array", grid.rows, grid.cols);
  if (grid.is_sparse()) {
    text += fmt::format(" {}", grid.stored());
    grid.for_each([&](Index i, Index j, const Surd& value) {
      text += fmt::format("\n{} {} {}", i + 1, j + 1, decimal(value, digits));
    });
  } else {
    for (const Surd& value : transposed(grid).values) text += "\n" + decimal(value, digits);
  }
  return text + "\n";
}

std::string to_csv(const Matrix& x, Digits digits) {
  std::string text =
      joined_cells(cells(x, [&](const Surd& value) { return decimal(value, digits); }), ",", "\n") + "\n";
  // A first row or column 0, 1, 2, … could be labels, but not once it starts with 0.0.
  try {
    if (text.starts_with("0,") || text.starts_with("0\n")) find_table(text, {});
  } catch (const Invalid&) {
    text.insert(1, ".0");
  }
  return text;
}

std::string to_npy(const Matrix& x) {
  const auto little_endian = [](std::uint64_t word, int count) {
    std::string bytes;
    for (int k = 0; k < count; ++k) bytes += static_cast<char>(word >> (8 * k));
    return bytes;
  };
  std::string header =
      fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}), }}", x.rows(), x.cols());
  constexpr std::size_t preamble = 10;
  header += std::string(63 - (preamble + header.size()) % 64, ' ') + "\n";
  const CellRows rows = cells(x, [&](const Surd& value) {
    const Rational fraction = value.approximation(128);
    const auto rounded = nearest<double>(fraction.numerator(), fraction.denominator());
    if (!std::isfinite(rounded)) throw Invalid(short_text(value) + " is too large for float64");
    return little_endian(std::bit_cast<std::uint64_t>(rounded), 8);
  });
  return "\x93NUMPY" + little_endian(1, 2) + little_endian(header.size(), 2) + header +
         joined_cells(rows, "", "");
}

}  // namespace parseval
