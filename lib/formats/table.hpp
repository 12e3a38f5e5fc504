// Finds the numbers in a table in text: below its titles and its header, and beside its row labels.
#pragma once

#include "parseval/formats/read.hpp"

namespace parseval {

struct TableRow {
  Index line;
  std::string_view text;
};

struct NumberTable {
  std::vector<TableRow> rows;  ///< Of numbers, and not empty.
  char separator = ',';
  bool has_index = false;  ///< The first cell of each row is a label.
};

/// Throws Invalid where there are no numbers, and where it is in doubt which they are.
NumberTable find_table(std::string_view text, const TableOptions& options);

}  // namespace parseval
