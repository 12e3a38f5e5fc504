#include "checks/report/markdown_index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checks/report/grades.hpp"
#include "checks/report/headlines.hpp"
#include "checks/report/markdown.hpp"
#include "checks/report/markdown_page.hpp"
#include "checks/report/terminal.hpp"
#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

std::string page_file(const CaseResult& result) { return result.page + ".md"; }

std::string link_to(const Entry& entry, std::string_view text) {
  return markdown_link(text, page_file(entry.result) + markdown_fragment(entry));
}

std::string linked_tally(const Tally& tally) {
  std::vector<std::string> parts;
  for (const auto& [verdict, count, text] : tally.parts()) {
    const bool has_section = verdict != Verdict::pass && count > 0;
    parts.push_back(has_section ? fmt::format("**[{}](#{})**", text, lowercase(trouble_heading(verdict)))
                                : text);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string trouble_section(const Trouble& trouble) {
  std::string text = fmt::format("## {}\n\n", trouble_heading(trouble.verdict));
  for (const FileProblem* each : trouble.problems) {
    text += fmt::format("### {}\n\n", markdown_citation(each->citation, page_file(each->result)));
    text += code_block(problem_text(each->problem));
  }
  for (const Entry* entry : trouble.entries) {
    const CaseResult& result = entry->result;
    text += fmt::format("### {}\n\n{}", link_to(*entry, entry->item.label),
                        markdown_citation(entry->citation, page_file(result)));
    if (entry->is_included()) text += ", included by " + markdown_link(result.path, page_file(result));
    text += "\n\n" + markdown_explanation(*entry, "");
  }
  return text;
}

std::string group_text(const HeadlineTable::Group& group) {
  std::string text = markdown_grade(group.first.verdict, grade_of(group.first));
  if (!group.qualification.empty()) text += " <sub>" + markdown_text(group.qualification) + "</sub>";
  std::vector<std::string> witnesses;
  for (const HeadlineTable::Witness& witness : group.witnesses) {
    std::string& line = witnesses.emplace_back(link_to(witness.entry, witness.name));
    if (!witness.residual.empty()) line += " <sub>" + witness.residual + "</sub>";
    if (!witness.certificate.empty()) line += ", " + markdown_link("certificate", witness.certificate);
  }
  return fmt::format("{}<br>{}", text, fmt::join(witnesses, group.is_tall() ? "<br>" : ", "));
}

std::string headlines_section(const HeadlineTable& table) {
  if (table.rows.empty()) return "";
  std::vector<std::string> head{"Claim"};
  for (std::string column : table.columns) {
    // A heading that cannot wrap keeps its column wide enough that the residuals do not.
    for (std::size_t at = column.find(':'); (at = column.find(' ', at)) != std::string::npos;)
      column.replace(at, 1, "&nbsp;");
    head.push_back(std::move(column));
  }
  std::string text = "## Headlines\n\n" + table_head(head);
  for (const HeadlineTable::Row& row : table.rows) {
    std::vector<std::string> cells{
        fmt::format("{}<br><sub>{}</sub>", markdown_text(row.headline), markdown_text(row.statement()))};
    for (const auto& groups : row.cells) {
      std::string& cell = cells.emplace_back();
      for (const HeadlineTable::Group& group : groups)
        cell += (cell.empty() ? "" : "<br>") + group_text(group);
    }
    text += table_row(cells);
  }
  return text + "\n";
}

std::string contents_section(const Outline& outline) {
  std::string text = "## Contents\n\n";
  for (const auto& [folder, chapters] : outline.folders()) {
    if (!folder.empty()) text += fmt::format("### {}/\n\n", markdown_text(folder));
    text += table_head({"Case", "Verdict", "Its passes"});
    for (const Chapter* chapter : chapters) {
      const CaseResult& result = chapter->result;
      std::vector<std::string> passes;
      for (const Ground& ground : grounds_of({&result, 1}))
        passes.push_back(fmt::format("{} {}", ground.count, ground.heading()));
      text += table_row({markdown_link(result.heading(), page_file(result)),
                         markdown_grade(result.verdict(), name_of(result.verdict())),
                         fmt::format("{}", fmt::join(passes, ", "))});
    }
    text += "\n";
  }
  return text;
}

std::string legend_section(const std::vector<Ground>& grounds) {
  if (grounds.empty()) return "";
  std::string text =
      fmt::format("## {}\n\n{}", captions::legend, table_head({"Claims", "Are", "Which means"}));
  for (const Ground& ground : grounds)
    text += table_row({std::to_string(ground.count), ground.heading(), ground.meaning()});
  return text + "\n";
}

std::string earlier_pages(const FileList& kept) {
  std::string links;
  for (const auto& [name, listed] : kept) {
    if (listed.topic.is_page()) links += "- " + markdown_link(listed.topic.source, name) + "\n";
  }
  if (links.empty()) return "";
  return "## From earlier runs\n\nThis run did not renew these pages, and does not count them.\n\n" + links +
         "\n";
}

}  // namespace

std::string markdown_index(const Outline& outline, const FileList& kept) {
  std::string text = fmt::format(
      "# Parseval report\n\n{}. The same as [one HTML page](index.html) and as [JSON](report.json).\n\n",
      linked_tally(Tally(outline.cases)));
  for (const Trouble& trouble : outline.troubles()) text += trouble_section(trouble);
  text += headlines_section(HeadlineTable(outline));
  text += contents_section(outline) + legend_section(grounds_of(outline.cases)) + earlier_pages(kept);
  text.pop_back();
  return text;
}

}  // namespace parseval
