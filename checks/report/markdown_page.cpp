#include "checks/report/markdown_page.hpp"

#include <fmt/format.h>

#include "checks/report/grades.hpp"
#include "checks/report/markdown.hpp"
#include "checks/report/svg.hpp"
#include "checks/report/terminal.hpp"

namespace parseval {
namespace {

std::string listing_fragment(std::size_t listing) { return fmt::format("#source-{}", listing + 1); }

/// Code hosts make their own anchors from a heading's text, each by its own rule.
std::string anchored_heading(std::string_view fragment, std::string_view text) {
  return fmt::format("## <a id=\"{}\"></a>{}\n\n", fragment.substr(1), markdown_text(text));
}

std::string claims_table(const Chapter& chapter) {
  const GradeColumns columns(chapter.result);
  std::vector<std::string> head{"Claim", "Verdict"};
  head.insert(head.end(), columns.headings().begin(), columns.headings().end());
  std::string rows;
  for (const Entry& entry : chapter.entries) {
    const ItemResult& item = entry.item;
    if (item.is_display()) continue;
    std::vector<std::string> cells{markdown_link(item.label, markdown_fragment(entry)),
                                   markdown_grade(item.verdict, name_of(item.verdict))};
    for (const Finding* finding : columns.cells_of(item)) {
      cells.emplace_back(finding == nullptr ? "" : grade_of(*finding));
      if (finding != nullptr && finding->residual)
        cells.back() += ": " + finding->residual->beside_tolerance();
    }
    rows += table_row(cells);
  }
  return rows.empty() ? "" : table_head(head) + rows + "\n";
}

std::string finding_text(const Finding& finding, const Attachments& files, const std::string& to_root) {
  std::string text = fmt::format("**{}**{}: {}.", name_of(finding.verdict),
                                 finding.arithmetic.empty() ? "" : ", " + finding.arithmetic,
                                 markdown_text(finding.summary));
  if (!files.counterexample.empty())
    text += " " + markdown_link(captions::counterexample_case, to_root + files.counterexample) + ".";
  if (!files.certificate.empty())
    text += " " + markdown_link(certificate_caption(finding), to_root + files.certificate) + ".";
  std::vector<std::string> lines;
  for (const NamedValue& given : finding.counterexample) lines.push_back(given.name + " = " + given.shown);
  for (std::string& remark : remarks_on(finding)) lines.push_back(std::move(remark));
  text += "\n\n" + code_block(lines);
  if (finding.problem && finding.verdict == Verdict::error)
    text += code_block(problem_text(*finding.problem));
  if (!finding.proof) return text;
  const auto [caption, facts] = reasons_for(*finding.proof);
  return text + fmt::format("{}\n\n{}{}\n\n{}", captions::theorem, code_block(finding.proof->statement),
                            caption, code_block(facts));
}

std::string figures_text(const Entry& entry, const std::string& to_root) {
  std::string text;
  for (std::size_t k = 0; k < entry.files.size(); ++k) {
    const auto& figure = entry.item.findings[k].figure;
    if (!figure) continue;
    text += "!" + markdown_link(entry.item.label, to_root + entry.files[k].figure) + "\n\n";
    if (figure->controls.empty()) continue;
    text +=
        fmt::format("At {}. The [HTML report]({}index.html#{}) has every frame.\n\n",
                    markdown_text(setting_text(*figure, typical_frame(*figure))), to_root, entry.page_id());
  }
  return text;
}

}  // namespace

std::string markdown_fragment(const Entry& entry) { return "#claim-" + entry.anchor; }

std::string markdown_citation(const Citation& citation, const std::string& page) {
  return citation.listing ? markdown_link(citation.text, page + listing_fragment(*citation.listing))
                          : markdown_text(citation.text);
}

std::string markdown_grade(Verdict verdict, std::string_view grade) {
  return verdict == Verdict::pass ? std::string(grade) : fmt::format("**{}**", grade);
}

std::string markdown_explanation(const Entry& entry, const std::string& to_root) {
  const ItemResult& item = entry.item;
  std::string text = item.kind == "plot" ? "" : code_block(item.kind + ": " + item.statement);
  std::vector<std::string> values;
  for (const NamedValue& value : item.values)
    values.push_back(value.name + (value.name.empty() ? "" : ":  ") + value.shown);
  text += code_block(values);
  for (std::size_t k = 0; k < item.findings.size() && !item.is_display(); ++k)
    text += finding_text(item.findings[k], entry.files[k], to_root);
  if (item.definitions.empty()) return text;
  return text + fmt::format("{}\n\n{}", captions::definitions, code_block(item.definitions));
}

std::string markdown_page(const Chapter& chapter) {
  const CaseResult& result = chapter.result;
  std::string to_root;
  for (const char c : result.page) to_root += c == '/' ? "../" : "";
  std::string text =
      fmt::format("# {}\n\n{}: {}. [All cases]({}index.md)\n\n", markdown_text(result.heading()),
                  markdown_citation(chapter.citation, ""), Tally(result).text(), to_root);
  for (const std::string& note : result.notes) text += markdown_text(note) + "\n\n";
  for (const Problem& problem : result.problems) text += code_block(problem_text(problem));
  text += claims_table(chapter);
  for (const Entry& entry : chapter.entries) {
    text += anchored_heading(markdown_fragment(entry), entry.item.label);
    text += markdown_citation(entry.citation, "") + "\n\n";
    text += markdown_explanation(entry, to_root) + figures_text(entry, to_root);
  }
  for (std::size_t k = 0; k < result.listings.size(); ++k) {
    text += anchored_heading(listing_fragment(k), "Source: " + result.listings[k].path);
    text += code_block(result.listings[k].lines);
  }
  text.pop_back();
  return text;
}

}  // namespace parseval
