#pragma once

#include <boost/test/unit_test.hpp>

#include "checks/builtins/table.hpp"
#include "checks/decide/judge.hpp"
#include "checks/report/terminal.hpp"

namespace parseval {

inline std::filesystem::path project_path(const std::string& relative) {
  return std::filesystem::path(PARSEVAL_SOURCE_DIR) / relative;
}

/// The files below a folder of the project that have this extension, or any.
inline std::vector<std::filesystem::path> files_in(const std::string& folder,
                                                   const std::string& extension = "") {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(project_path(folder))) {
    if (entry.is_regular_file() && (extension.empty() || entry.path().extension() == extension))
      paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

/// The result of the last claim of a case, or the first problem of the file as an error.
inline ItemResult decide_text(const std::string& text, const JudgeOptions& options = {},
                              const ProgramOptions& settings = {}) {
  const Program program(Source("test.case", text, {}), builtins(), settings);
  const CaseResult whole = describe_case(program);
  if (whole.problems.empty()) return Judge(program, options).decide(*program.items().back());
  ItemResult result;
  result.findings.emplace_back().problem = whole.problems.front();
  return result;
}

/// The last line of `text` is a claim, or, if it does not start with a statement's word, the body of a check.
struct Expectation {
  std::string text;
  Verdict verdict;
  std::string says{};
};

inline void expect(const std::string& preamble, const std::vector<Expectation>& table) {
  for (const Expectation& row : table) {
    std::string text = row.text;
    if (text.find("\": ") == std::string::npos && text.find("\":\n") == std::string::npos)
      text.insert(text.rfind('\n') + 1, "check \"claim\": ");
    const ItemResult result = decide_text(preamble + "\n" + text);
    const std::string said = findings_text(result);
    BOOST_CHECK_MESSAGE(
        result.verdict == row.verdict && said.find(row.says) != std::string::npos,
        row.text.substr(0, 300) + "\n  gave " + std::string(name_of(result.verdict)) + ": " + said);
  }
}

constexpr Verdict pass = Verdict::pass;
constexpr Verdict fail = Verdict::fail;
constexpr Verdict error = Verdict::error;
constexpr Verdict undecided = Verdict::undecided;

}  // namespace parseval
