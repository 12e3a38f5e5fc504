#include "checks/report/markdown.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checks/report/svg.hpp"
#include "checks/report/terminal.hpp"

namespace parseval {
namespace {

/// Its fence is longer than any run of backquotes in it.
std::string code_block(const std::string& text) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}\n{1}{2}{0}\n\n", fence, text, text.ends_with('\n') ? "" : "\n");
}

std::string table_row(const std::vector<std::string>& cells) {
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}
std::string table_head(const std::vector<std::string>& cells) {
  return table_row(cells) + table_row(std::vector<std::string>(cells.size(), "---"));
}

std::string verdict_text(Verdict verdict) {
  return verdict == Verdict::pass ? "pass" : fmt::format("**{}**", name_of(verdict));
}

std::string overview(const CaseResult& result) {
  const auto arithmetics = arithmetics_used({result});
  std::vector<std::string> head{"Claim", "Verdict"};
  head.insert(head.end(), arithmetics.begin(), arithmetics.end());
  std::string rows;
  for (const ItemResult& item : result.items) {
    if (!item.is_claim()) continue;
    std::vector<std::string> cells{markdown_text(item.label), verdict_text(item.verdict)};
    for (const std::string& arithmetic : arithmetics) {
      const auto finding = std::find_if(item.findings.begin(), item.findings.end(),
                                        [&](const Finding& one) { return one.arithmetic == arithmetic; });
      cells.emplace_back(finding == item.findings.end() ? "" : grade_of(*finding));
      if (finding != item.findings.end() && finding->residual)
        cells.back() += fmt::format(" ({} of {})", finding->residual->worst, finding->residual->tolerance);
    }
    rows += table_row(cells);
  }
  return rows.empty() ? "" : table_head(head) + rows + "\n";
}

std::string section(const ItemResult& item, const AttachmentIndex& attachments, const std::string& to_root) {
  std::string text = fmt::format("## {}\n\n", markdown_text(item.label));
  if (item.kind != "plot") text += code_block(item.kind + ": " + item.statement);
  std::string values;
  for (const NamedValue& value : item.values)
    values += value.name + (value.name.empty() ? "" : ":  ") + value.shown + "\n";
  if (!values.empty()) text += code_block(values);
  for (const Finding& finding : item.findings) {
    const Attachments& files = attachments.at(&finding);
    if (item.is_claim() || finding.verdict != Verdict::pass) {
      text += fmt::format("**{}**{}: {}.", name_of(finding.verdict),
                          finding.arithmetic.empty() ? "" : ", " + finding.arithmetic,
                          markdown_text(finding.summary));
      if (!files.counterexample.empty())
        text += fmt::format(" [The counterexample as a case]({}{}).", to_root, files.counterexample);
      if (!files.certificate.empty())
        text += fmt::format(" [Certificate]({}{}){}.", to_root, files.certificate,
                            finding.certificate_covers.empty() ? "" : " of " + finding.certificate_covers);
      text += "\n\n";
    }
    if (!finding.details.empty()) text += code_block(fmt::format("{}", fmt::join(finding.details, "\n")));
    if (finding.problem && finding.verdict == Verdict::error)
      text += code_block(problem_text(*finding.problem));
    if (!finding.figure) continue;
    text += fmt::format("![{}]({}{})\n\n", markdown_text(item.label), to_root, files.figure);
    if (!finding.figure->controls.empty()) {
      text +=
          fmt::format("At {}. The [HTML report]({}index.html) has every frame.\n\n",
                      markdown_text(setting_text(*finding.figure, typical_frame(*finding.figure))), to_root);
    }
  }
  return text;
}

std::string title_of(const CaseResult& result) {
  return markdown_text(result.title.empty() ? result.path : result.title);
}

std::string page(const CaseResult& result, const AttachmentIndex& attachments) {
  std::string to_root;
  for (const char c : result.page) to_root += c == '/' ? "../" : "";
  std::string text = fmt::format("# {}\n\n{}: {}. [All cases]({}index.md)\n\n", title_of(result),
                                 markdown_text(result.path), Tally({result}).text(), to_root);
  for (const std::string& note : result.notes) text += markdown_text(note) + "\n\n";
  for (const Problem& problem : result.problems) text += code_block(problem_text(problem));
  text += overview(result);
  for (const ItemResult& item : result.items) text += section(item, attachments, to_root);
  text.pop_back();
  return text;
}

std::string index(const std::vector<CaseResult>& cases) {
  std::vector<std::string> head{"Case", "Verdict"};
  std::vector<Strength> used;
  std::string legend;
  for (const Strength& strength : strengths) {
    if (std::none_of(cases.begin(), cases.end(),
                     [&](const CaseResult& result) { return count_with(result, strength) > 0; }))
      continue;
    used.push_back(strength);
    head.emplace_back(strength.heading);
    legend += fmt::format("- **{}**: {}\n", strength.heading, strength.meaning);
  }
  std::string text = fmt::format(
      "# Parseval report\n\n{}. The same as [one HTML page](index.html) and as [JSON](report.json).\n\n"
      "The tables count each case's passing claims by what the pass rests on.\n\n{}",
      Tally(cases).text(), legend);
  std::map<std::string, std::string> rows_by_folder;
  for (const CaseResult& result : cases) {
    std::vector<std::string> cells{fmt::format("[{}]({}.md)", title_of(result), result.page),
                                   verdict_text(result.verdict())};
    for (const Strength& strength : used)
      cells.push_back(count_with(result, strength) == 0 ? "" : std::to_string(count_with(result, strength)));
    const auto slash = result.page.rfind('/');
    rows_by_folder[slash == std::string::npos ? "" : result.page.substr(0, slash)] += table_row(cells);
  }
  for (const auto& [folder, rows] : rows_by_folder)
    text += (folder.empty() ? "\n" : "\n## " + folder + "\n\n") + table_head(head) + rows;
  return text;
}

std::string earlier_pages(const FileList& kept) {
  std::string links;
  for (const auto& [name, listed] : kept) {
    if (listed.topic.is_page())
      links += fmt::format("- [{}]({})\n", markdown_text(listed.topic.source), name);
  }
  return links.empty()
             ? ""
             : "\n## From earlier runs\n\nThis run did not renew these pages, and does not count them.\n\n" +
                   links;
}

}  // namespace

std::string markdown_text(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool starts_list = (at == 0 && (c == '-' || c == '+' || c == '=')) ||
                             ((c == '.' || c == ')') && text.find_first_not_of("0123456789") == at);
    const bool starts_link =
        text.substr(at).starts_with("://") || (c == '.' && text.substr(0, at).ends_with("www"));
    if (c == '<' || c == '>' || c == '&') {
      result += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
      continue;
    }
    if (starts_list || starts_link || std::string_view("\\`*_[]|#~$@").find(c) != std::string_view::npos)
      result += '\\';
    result += c == '\n' ? ' ' : c;
  }
  return result;
}

void add_markdown(const std::vector<CaseResult>& cases, const AttachmentIndex& attachments,
                  const FileList& kept, ReportFiles& files) {
  files["index.md"] = {index(cases) + earlier_pages(kept)};
  for (const CaseResult& result : cases)
    files[result.page + ".md"] = {page(result, attachments), topic_of(result)};
}

}  // namespace parseval
