#include "checks/report/html_entry.hpp"

#include <fmt/format.h>

#include "checks/report/mathml.hpp"
#include "checks/report/svg.hpp"
#include "checks/report/terminal.hpp"
#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

void add_values(Node parent, const std::vector<NamedValue>& values, std::string_view after_name) {
  if (values.empty()) return;
  const Node list = add(parent, "div", {{"class", "values"}});
  for (const NamedValue& value : values) {
    const Node entry = add(list, "div");
    if (!value.name.empty()) add(entry, "var", {}, value.name + std::string(after_name));
    add_math(entry, value.shown);
  }
}

/// Each line is an element, so that one which wraps can be indented.
void add_captioned(Node parent, const char* caption, const std::vector<std::string>& texts) {
  add(parent, "p", {{"class", "caption"}}, caption);
  if (texts.empty()) return;
  const Node list = add(parent, "ul", {{"class", "code"}});
  for (const std::string& text : texts) {
    for (Lines lines(text); const auto line = lines.next();) add(list, "li", {}, std::string(*line));
  }
}

void add_finding(Node parent, const Finding& finding, const Attachments& files) {
  const Node line = add(parent, "p", {{"class", "finding"}});
  if (!finding.arithmetic.empty()) add(line, "b", {}, finding.arithmetic + ": ");
  add_text(line, finding.summary + ". ");
  if (!files.counterexample.empty())
    add(line, "a", {{"href", files.counterexample}}, captions::counterexample_case);
  if (!files.certificate.empty()) add(line, "a", {{"href", files.certificate}}, certificate_caption(finding));
  add_values(parent, finding.counterexample, " =");
  for (const std::string& remark : remarks_on(finding)) add(parent, "p", {{"class", "detail"}}, remark);
  if (finding.problem && finding.verdict == Verdict::error)
    add(parent, "pre", {}, problem_text(*finding.problem));
  if (!finding.proof) return;
  add_captioned(parent, captions::theorem, finding.proof->statement);
  const auto [caption, facts] = reasons_for(*finding.proof);
  add_captioned(parent, caption, facts);
}

/// What the filter by verdict knows it by.
std::string filter_keys(const ItemResult& item) {
  if (item.is_display()) return item.kind;
  std::string keys(name_of(item.verdict));
  for (const Finding& finding : item.findings)
    keys += item.verdict == Verdict::pass ? " " + finding.strength : "";
  return keys;
}

}  // namespace

void add_badge(Node parent, Verdict verdict, std::string_view text, std::string_view strength) {
  add(parent, "span", {{"class", fmt::format("badge {} {}", name_of(verdict), strength)}}, std::string(text));
}

void add_badge(Node parent, const Finding& finding) {
  add_badge(parent, finding.verdict, grade_of(finding),
            finding.verdict == Verdict::pass ? finding.strength : "");
}

std::string listing_id(const CaseResult& result, std::size_t listing, std::optional<std::size_t> line) {
  return fmt::format("{}.Source{}{}", result.page, listing + 1, line ? fmt::format(".L{}", *line) : "");
}

void add_citation(Node parent, const CaseResult& result, const Citation& citation) {
  if (!citation.listing) return add_text(parent, citation.text);
  add(parent, "a", {{"href", "#" + listing_id(result, *citation.listing, citation.line)}}, citation.text);
}

void add_explanation(Node parent, const Entry& entry) {
  const ItemResult& item = entry.item;
  if (item.kind != "plot") add(parent, "pre", {}, item.kind + ": " + item.statement);
  add_values(parent, item.values, ":");
  for (std::size_t k = 0; k < item.findings.size() && !item.is_display(); ++k)
    add_finding(parent, item.findings[k], entry.files[k]);
  if (!item.definitions.empty()) add_captioned(parent, captions::definitions, item.definitions);
}

void add_row(Node table, const Entry& entry, const GradeColumns& columns) {
  const ItemResult& item = entry.item;
  Node row =
      add(table, "details", {{"class", "item"}, {"id", entry.page_id()}, {"data-grades", filter_keys(item)}});
  if (!item.is_claim() || item.verdict != Verdict::pass) row.append_attribute("open") = "open";
  const Node head = add(row, "summary", {{"class", "row"}});
  add(head, "span", {{"class", "label"}}, item.label);
  for (const Finding* finding : columns.cells_of(item)) {
    const Node cell = add(head, "span", {{"class", "cell"}});
    if (finding == nullptr) continue;
    add_badge(cell, *finding);
    if (finding->residual) add(cell, "small", {}, finding->residual->beside_tolerance());
  }
  const Node body = add(row, "div", {{"class", "body"}});
  add_citation(add(body, "p", {{"class", "path"}}), entry.result, entry.citation);
  add_explanation(body, entry);
  for (const Finding& finding : item.findings) {
    if (finding.figure) add_figure(body, *finding.figure, item.label);
  }
}

}  // namespace parseval
