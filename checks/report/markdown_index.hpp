// index.md: what did not pass, the headlines, and the cases by folder.
#pragma once

#include "checks/report/outline.hpp"

namespace parseval {

/// It also links to the pages among the `kept` files.
std::string markdown_index(const Outline& outline, const FileList& kept);

}  // namespace parseval
