// Tells what kind of data a file holds, and hands it to its reader.
#pragma once

#include "parseval/formats/contents.hpp"
#include "parseval/formats/read.hpp"

namespace parseval {

/// As load(), with the numbers as they are stored.
Contents contents_of_file(const std::filesystem::path& path, const TableOptions& options,
                          const std::string& name, NonFinite in_a_table = NonFinite::refused);

/// Runs `read`, and puts the file's name before any complaint.
Matrix reading(const std::filesystem::path& path, const std::function<Matrix()>& read);

}  // namespace parseval
