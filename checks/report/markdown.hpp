#pragma once

#include "checks/report/layout.hpp"

namespace parseval {

/// Adds index.md, and a page for each case.
void add_markdown(const std::vector<CaseResult>& cases, const AttachmentIndex& attachments,
                  const FileList& kept, ReportFiles& files);

/// Text that stays text in a paragraph, a heading or a cell.
std::string markdown_text(std::string_view text);

}  // namespace parseval
