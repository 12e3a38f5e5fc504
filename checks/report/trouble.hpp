// What did not pass, where, and why, in the form that CI systems take.
#pragma once

#include "checks/decide/attempt/verdict.hpp"

namespace parseval {

struct SourceLine {
  /// From "file:line:column". `path` stands in for an empty position.
  SourceLine(const std::string& position, const std::string& path);
  std::string file;
  std::string line;  ///< Empty if there is none.
};

/// One line on an item that did not pass.
std::string trouble_message(const ItemResult& item);

bool is_in_github_actions();
/// A workflow command that marks a line. An empty file gives one that marks none.
std::string github_annotation(const SourceLine& where, std::string_view title, std::string_view message);
/// One for each problem, and for each item that did not pass.
std::string github_annotations(const std::vector<CaseResult>& cases);
/// The same text, with a backslash before whatever GitHub's runner would take as a command.
std::string without_workflow_commands(std::string_view text);

}  // namespace parseval
