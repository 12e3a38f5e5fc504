#include "checks/report/junit.hpp"

#include <fmt/format.h>

#include "checks/report/terminal.hpp"
#include "checks/report/trouble.hpp"
#include "checks/report/xml.hpp"

namespace parseval {
namespace {

std::string time_text(double seconds) { return fmt::format("{:.3f}", seconds); }

void add_totals(Node node, std::span<const CaseResult> cases) {
  const Tally tally(cases);
  node.append_attribute("tests") = tally.passed + tally.failed + tally.undecided + tally.errors;
  node.append_attribute("failures") = tally.failed;
  node.append_attribute("errors") = tally.undecided + tally.errors;
  double seconds = 0;
  for (const CaseResult& result : cases) {
    for (const ItemResult& item : result.items) seconds += item.seconds;
  }
  node.append_attribute("time") = time_text(seconds).c_str();
}

Node add_test(Node suite, const CaseResult& result, const std::string& name, const std::string& position,
              double seconds) {
  const SourceLine where(position, result.path);
  auto test = add(suite, "testcase", {{"name", name}, {"classname", result.path}, {"file", where.file}});
  if (!where.line.empty()) test.append_attribute("line") = where.line.c_str();
  test.append_attribute("time") = time_text(seconds).c_str();
  return test;
}

}  // namespace

std::string junit_report(const std::vector<CaseResult>& cases) {
  pugi::xml_document document;
  const auto suites = add(document, "testsuites", {{"name", "parseval"}});
  add_totals(suites, cases);
  for (const CaseResult& result : cases) {
    const auto suite = add(suites, "testsuite", {{"name", result.path}, {"file", result.path}});
    add_totals(suite, {&result, 1});
    for (const Problem& problem : result.problems) {
      add(add_test(suite, result, problem.position.empty() ? result.path : problem.position, problem.position,
                   0),
          "error", {{"type", "error"}, {"message", problem.cause}}, problem_text(problem));
    }
    for (const ItemResult& item : result.items) {
      if (item.is_display()) continue;
      const auto test = add_test(suite, result, item.label, item.position, item.seconds);
      const std::string text = item.statement + "\n" + findings_text(item);
      if (item.verdict == Verdict::pass) {
        add(test, "system-out", {}, text);
      } else {
        add(test, item.verdict == Verdict::fail ? "failure" : "error",
            {{"type", std::string(name_of(item.verdict))}, {"message", trouble_message(item)}}, text);
      }
    }
  }
  return markup_of(document);
}

bool is_junit_report(const std::string& content) {
  pugi::xml_document document;
  return document.load_buffer(content.data(), content.size()) &&
         std::string_view(document.child("testsuites").attribute("name").value()) == "parseval" &&
         markup_of(document) == content;
}

}  // namespace parseval
