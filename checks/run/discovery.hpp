// Finds the case files below a folder, for `check` and, through `list`, for ctest.
#pragma once

#include <filesystem>
#include <vector>

namespace parseval {

/// Every *.case whose name does not start with a dot, in order, through links too; but not the
/// counterexamples that Parseval wrote into a report there, which fail on purpose. Throws filesystem_error.
std::vector<std::filesystem::path> cases_below(const std::filesystem::path& folder);

}  // namespace parseval
