#include "checks/report/trouble.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

namespace parseval {
namespace {

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text)
    result += special.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", int{c});
  return result;
}

/// GitHub names a file from the top of the repository, and ctest may run in any folder.
std::string in_workspace(const std::string& file) {
  const char* const workspace = std::getenv("GITHUB_WORKSPACE");
  std::error_code unknown;
  const auto relative = workspace != nullptr ? std::filesystem::relative(file, workspace, unknown) : "";
  return relative.empty() || *relative.begin() == ".." ? file : relative.generic_string();
}

const Finding& worst_finding(const ItemResult& item) {
  return *std::find_if(item.findings.begin(), item.findings.end(),
                       [&](const Finding& finding) { return finding.verdict == item.verdict; });
}

}  // namespace

SourceLine::SourceLine(const std::string& position, const std::string& path) : file(path) {
  if (position.empty()) return;
  const std::size_t column = position.rfind(':');
  const std::size_t colon = position.rfind(':', column - 1);
  file = position.substr(0, colon);
  line = position.substr(colon + 1, column - colon - 1);
}

std::string trouble_message(const ItemResult& item) {
  const Finding& worst = worst_finding(item);
  std::string message =
      fmt::format("{}: {}", item.statement, worst.problem ? worst.problem->cause : worst.summary);
  for (const std::string& detail : worst.details) {
    const std::size_t indent = std::min(detail.find_first_not_of(' '), detail.size());
    message += (message.ends_with(':') ? " " : "; ") + detail.substr(indent);
  }
  return message;
}

bool is_in_github_actions() {
  const char* const mark = std::getenv("GITHUB_ACTIONS");
  return mark != nullptr && std::string_view(mark) == "true";
}

std::string github_annotation(const SourceLine& where, std::string_view title, std::string_view message) {
  constexpr std::string_view in_a_property = "%\r\n:,";
  std::string place;
  if (!where.file.empty()) place += fmt::format("file={},", escaped(in_workspace(where.file), in_a_property));
  if (!where.line.empty()) place += fmt::format("line={},", where.line);
  return fmt::format("::error {}title={}::{}\n", place, escaped(title, in_a_property),
                     escaped(message, "%\r\n"));
}

std::string github_annotations(const std::vector<CaseResult>& cases) {
  std::string text;
  for (const CaseResult& result : cases) {
    for (const Problem& problem : result.problems)
      text += github_annotation({problem.position, result.path}, "error", problem.cause);
    for (const ItemResult& item : result.items) {
      if (item.verdict == Verdict::pass) continue;
      text +=
          github_annotation({item.position, result.path},
                            fmt::format("{}: {}", name_of(item.verdict), item.label), trouble_message(item));
    }
  }
  return text;
}

// It takes :: after any blanks at the start of a line, and ##[ anywhere. Any byte past ASCII may be of a
// blank.
std::string without_workflow_commands(std::string_view text) {
  std::string result;
  bool is_blank_so_far = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if ((is_blank_so_far && text.substr(at, 2) == "::") || (at >= 2 && text.substr(at - 2, 3) == "##["))
      result += '\\';
    result += text[at];
    is_blank_so_far =
        text[at] == '\n' || (is_blank_so_far && std::isgraph(static_cast<unsigned char>(text[at])) == 0);
  }
  return result;
}

}  // namespace parseval
