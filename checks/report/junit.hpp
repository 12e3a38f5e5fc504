#pragma once

#include "checks/decide/attempt/verdict.hpp"

namespace parseval {

/// One suite for each case and one test for each claim. An undecided claim is an error and not a
/// skipped test, because CI systems show skipped tests as green.
std::string junit_report(const std::vector<CaseResult>& cases);
/// Whether junit_report() could have written it: it has that root, and that layout.
bool is_junit_report(const std::string& content);

}  // namespace parseval
