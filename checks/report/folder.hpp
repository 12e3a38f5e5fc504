// Puts a report into its folder. Errors are thrown as runtime_error, and leave what was there whole.
#pragma once

#include "checks/report/layout.hpp"
#include "checks/report/renewal.hpp"

namespace parseval {

/// The Markdown, the HTML, the JSON, and the files that they link to. None takes the name of a file in
/// `kept`.
ReportFiles report_files(std::vector<CaseResult> cases, const FileList& kept = {});

/// Every file is written aside before any is moved into place. A file is replaced or removed only if Parseval
/// wrote it, nobody has changed it, and this run renews what it is about. Returns what the user should be
/// told.
std::vector<std::string> write_report_folder(const std::filesystem::path& folder,
                                             const std::vector<CaseResult>& cases, const RunInputs& inputs);

}  // namespace parseval
