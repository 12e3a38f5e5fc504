// Readers of matrices. Decimal text is read as the decimal that it spells, and a binary float as the
// fraction that it is. Each throws Invalid with the line and the cause. docs/data-files.md has the rules.
#pragma once

#include <filesystem>

#include "parseval/matrix/matrix.hpp"

namespace parseval {

/// For CSV. What is not said here is told from the file, which is refused where that leaves a doubt.
struct TableOptions {
  std::optional<bool> header{};  ///< Whether a row names the columns, even if it looks like numbers.
  std::optional<bool> index{};   ///< Whether the first column labels the rows.

  bool operator==(const TableOptions&) const = default;
};

/// A table that keeps a NaN or an infinity is read as float64, with NaN for both.
enum class NonFinite { refused, kept };

Matrix read_matrix_market(std::string_view text);
Matrix read_csv(std::string_view text);
Matrix read_table(std::string_view text, const TableOptions& options,
                  NonFinite non_finite = NonFinite::refused);
Matrix read_npy(std::string_view bytes);

/// Any of these, or a .npz or .mat file, in which `name` chooses among several matrices.
Matrix load(const std::filesystem::path& path, const TableOptions& options = {},
            const std::string& name = {});

}  // namespace parseval
