// Results as JSON: the report that users keep, and the messages from workers.
#pragma once

#include "checks/decide/attempt/verdict.hpp"
#include "parseval/audit/audit.hpp"

namespace parseval {

std::string json_report(const std::vector<CaseResult>& cases);
/// Whether json_report() could have written it: it has a report's fields and no others, and its layout.
bool is_json_report(const std::string& content);

/// Without their verdicts.
std::string json_claims(const std::vector<CaseResult>& cases);

std::string json_audit(const Audit& audit, Verdict verdict);
bool is_json_audit(const std::string& content);

/// On one line, with the figures and the content of attached files.
std::string encode(const ItemResult& item);
ItemResult decode(std::string_view line);

/// For an attribute that a script reads.
std::string json_list(const std::vector<std::string>& texts);

/// For eval: the entries of one or more matrices, each under its instance.
using Table = std::vector<std::vector<std::string>>;
std::string json_values(const std::vector<std::pair<std::string, Table>>& values);

}  // namespace parseval
