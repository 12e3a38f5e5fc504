#include "checks/report/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "checks/language/source.hpp"
#include "checks/report/trouble.hpp"

namespace parseval {
namespace {

constexpr std::string_view margin = "             ";

bool is_capable_terminal(std::FILE* stream) {
  const char* const name = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (name == nullptr || std::string_view(name) != "dumb");
}

std::string verdict_line(const Finding& finding) {
  const bool speaks_for_itself = finding.arithmetic.empty() || finding.arithmetic == "proof";
  return speaks_for_itself ? finding.summary : finding.arithmetic + ": " + finding.summary;
}

/// With the first of a proof's invariants; the reports list them all.
std::vector<std::string> detail_lines(const Finding& finding) {
  std::vector<std::string> lines = finding.details;
  if (finding.proof && !finding.proof->invariants.empty())
    lines.push_back("invariants: " + first_few(finding.proof->invariants, 3));
  return lines;
}

}  // namespace

std::string problem_text(const Problem& problem) {
  std::string text =
      fmt::format("{}{}error: {}\n", problem.position, problem.position.empty() ? "" : ": ", problem.cause);
  const auto caret_line = problem.excerpt.rfind('\n');
  if (caret_line != std::string::npos)
    text += fmt::format("    {}\n    {}\n", problem.excerpt.substr(0, caret_line),
                        problem.excerpt.substr(caret_line + 1));
  return text;
}

std::string findings_text(const ItemResult& item) {
  std::string text;
  for (const Finding& finding : item.findings) {
    text += verdict_line(finding) + "\n";
    for (const std::string& line : detail_lines(finding)) text += "  " + line + "\n";
    if (finding.problem && finding.verdict == Verdict::error) text += problem_text(*finding.problem);
  }
  return text;
}

Terminal::Terminal(std::FILE* stream) : stream_(stream), colour_(is_capable_terminal(stream)) {
  const char* const refusal = std::getenv("NO_COLOR");
  colour_ = colour_ && (refusal == nullptr || *refusal == '\0');
}

std::string Terminal::painted(std::string_view text, std::string_view code) const {
  return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

void Terminal::write(std::FILE* stream, std::string_view text) {
  write_as_is(stream, is_in_github_actions() ? without_workflow_commands(text) : text);
}

void Terminal::write_as_is(std::FILE* stream, std::string_view text) {
  if (std::exchange(progress_shown_, false)) std::fputs("\r\x1b[K", stderr);
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

void Terminal::begin_case(const CaseResult& result) {
  constexpr std::size_t widest = 60;
  label_width_ = 0;
  for (const ItemResult& item : result.items) {
    if (const std::size_t width = display_width(item.label); width <= widest)
      label_width_ = std::max(label_width_, width);
  }
  write(stream_, painted(result.path, "1") + (result.title.empty() ? "" : ": " + result.title) + "\n");
  for (const Problem& problem : result.problems) write(stderr, problem_text(problem));
}

void Terminal::item(const ItemResult& item) {
  constexpr std::array colours{"32", "33", "1;31", "1;35"};
  const bool displayed = item.is_display();
  const std::string word = fmt::format("{:<9}", displayed ? item.kind : name_of(item.verdict));
  std::string text = fmt::format(
      "  {}  {}", painted(word, displayed ? "36" : colours.at(static_cast<std::size_t>(item.verdict))),
      item.label);
  if (displayed) text += "\n";
  for (const NamedValue& value : item.values)
    text += fmt::format("{}  {}{}{}\n", margin, value.name, value.name.empty() ? "" : ":  ", value.shown);

  std::string errors;
  for (std::size_t k = 0; k < item.findings.size() && !displayed; ++k) {
    const Finding& finding = item.findings[k];
    const std::string gap(k == 0 ? label_width_ - std::min(label_width_, display_width(item.label))
                                 : margin.size() + label_width_,
                          ' ');
    text += fmt::format(
        "{}  {}\n", gap,
        finding.verdict == Verdict::pass ? painted(verdict_line(finding), "2") : verdict_line(finding));
    for (const std::string& line : detail_lines(finding)) text += fmt::format("{}  {}\n", margin, line);
    if (finding.problem && finding.verdict == Verdict::error &&
        errors.find(problem_text(*finding.problem)) == std::string::npos)
      errors += problem_text(*finding.problem);
  }
  write(stream_, text);
  write(stderr, errors);
}

void Terminal::summary(const std::vector<CaseResult>& results) {
  if (is_in_github_actions()) write_as_is(stream_, github_annotations(results));
  write(stream_, painted(Tally(results).text(), "1") + "\n");
}

void Terminal::progress(const std::string& text) {
  if (!is_capable_terminal(stderr)) return;
  winsize size{};
  const std::size_t columns =
      ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col - 1 : 79;
  write(stderr, printable(text.substr(0, columns)));
  progress_shown_ = true;
}

}  // namespace parseval
