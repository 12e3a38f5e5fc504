#include "checks/report/html.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checks/report/mathml.hpp"
#include "checks/report/svg.hpp"
#include "checks/report/terminal.hpp"
#include "page_assets.hpp"

namespace parseval {
namespace {

using Node = pugi::xml_node;

void add_badge(Node parent, Verdict verdict, std::string_view text, std::string_view strength = "") {
  add(parent, "span", {{"class", fmt::format("badge {} {}", name_of(verdict), strength)}}, std::string(text));
}

void add_values(Node parent, const std::vector<NamedValue>& values, std::string_view after_name) {
  if (values.empty()) return;
  const Node list = add(parent, "div", {{"class", "values"}});
  for (const NamedValue& value : values) {
    const Node entry = add(list, "div");
    if (!value.name.empty()) add(entry, "var", {}, value.name + std::string(after_name));
    add_math(entry, value.shown);
  }
}

void add_figure(Node parent, const Figure& figure, const std::string& title) {
  const Node holder = add(parent, "figure");
  draw(holder, figure, title, typical_frame(figure));
  if (figure.controls.empty()) return;
  add(holder, "figcaption",
      {{"class", "controls"}, {"data-names", fmt::format("{}", fmt::join(figure.controls, "|"))}},
      setting_text(figure, typical_frame(figure)));
}

void add_finding(Node parent, const ItemResult& item, const Finding& finding, const Attachments& files) {
  if (item.is_claim() || finding.verdict != Verdict::pass) {
    const Node line = add(parent, "p");
    if (!finding.arithmetic.empty()) add(line, "b", {}, finding.arithmetic + ": ");
    add_text(line, finding.summary + ". ");
    if (!files.counterexample.empty())
      add(line, "a", {{"href", files.counterexample}}, "The counterexample as a case");
    if (!files.certificate.empty())
      add(line, "a", {{"href", files.certificate}},
          finding.certificate_covers.empty() ? "Certificate"
                                             : "Certificate of " + finding.certificate_covers);
  }
  add_values(parent, finding.counterexample, " =");
  // The details open with a heading and the counterexample, which has just been typeset.
  const auto rest =
      finding.details.begin() +
      static_cast<std::ptrdiff_t>(finding.counterexample.empty() ? 0 : finding.counterexample.size() + 1);
  for (auto line = rest; line < finding.details.end(); ++line) add(parent, "p", {{"class", "detail"}}, *line);
  if (finding.problem && finding.verdict == Verdict::error)
    add(parent, "pre", {}, problem_text(*finding.problem));
  if (finding.figure) add_figure(parent, *finding.figure, item.label);
}

void add_item(Node table, const ItemResult& item, const std::vector<std::string>& arithmetics,
              const AttachmentIndex& attachments) {
  std::string strengths_met;
  for (const Finding& finding : item.findings) strengths_met += " " + finding.strength;
  const bool displayed = !item.is_claim() && item.verdict == Verdict::pass;
  Node row =
      add(table, "details",
          {{"class", "item"},
           {"data-grades", (displayed ? item.kind : std::string(name_of(item.verdict))) + strengths_met}});
  if (displayed || item.verdict != Verdict::pass) row.append_attribute("open") = "open";
  const Node head = add(row, "summary", {{"class", "row"}});
  add(head, "span", {{"class", "label"}}, item.label);
  for (const std::string& arithmetic : arithmetics) {
    const Node cell = add(head, "span", {{"class", "cell"}});
    for (const Finding& finding : item.findings) {
      const bool belongs = finding.arithmetic == arithmetic ||
                           (finding.arithmetic.empty() && arithmetic == arithmetics.front());
      if (!belongs || displayed) continue;
      add_badge(cell, finding.verdict, grade_of(finding), finding.strength);
      if (finding.residual)
        add(cell, "small", {}, finding.residual->worst + " of " + finding.residual->tolerance);
    }
  }
  const Node body = add(row, "div", {{"class", "body"}});
  if (item.kind != "plot") add(body, "pre", {}, item.kind + ": " + item.statement);
  add_values(body, item.values, ":");
  for (const Finding& finding : item.findings) add_finding(body, item, finding, attachments.at(&finding));
}

void add_case(Node parent, const CaseResult& result, const AttachmentIndex& attachments) {
  const Node section =
      add(parent, "section", {{"id", result.page}, {"data-verdict", std::string(name_of(result.verdict()))}});
  const Node about = add(section, "div", {{"class", "about"}});
  add(about, "h2", {}, result.title.empty() ? result.path : result.title);
  add(about, "p", {{"class", "path"}}, result.path);
  for (const std::string& note : result.notes) add(section, "p", {{"class", "note"}}, note);
  for (const Problem& problem : result.problems)
    add(section, "pre", {{"class", "problem"}}, problem_text(problem));
  if (result.items.empty()) return;
  std::vector<std::string> arithmetics = arithmetics_used({result});
  if (arithmetics.empty()) arithmetics.emplace_back();
  const Node table = add(section, "div", {{"class", "table"}});
  const Node head = add(table, "div", {{"class", "row head"}});
  add(head, "span", {{"class", "label"}}, "claim");
  for (const std::string& arithmetic : arithmetics) add(head, "span", {{"class", "cell"}}, arithmetic);
  for (const ItemResult& item : result.items) add_item(table, item, arithmetics, attachments);
}

void add_summary(Node parent, const std::vector<CaseResult>& cases, Node filter) {
  const Node header = add(parent, "header");
  add(header, "h1", {}, "Parseval report");
  const Tally tally(cases);
  add(header, "p",
      {{"class", tally.failed + tally.undecided + tally.errors == 0 ? "tally pass" : "tally fail"}},
      tally.text());
  add(filter, "option", {{"value", ""}}, "every verdict");
  for (const Verdict verdict : {Verdict::pass, Verdict::fail, Verdict::undecided, Verdict::error}) {
    add(filter, "option", {{"value", std::string(name_of(verdict))}}, std::string(name_of(verdict)));
  }
  const Node legend = add(header, "dl");
  for (const Strength& strength : strengths) {
    std::int64_t count = 0;
    for (const CaseResult& result : cases) count += count_with(result, strength);
    if (count == 0) continue;
    add_badge(add(legend, "dt"), Verdict::pass, fmt::format("{} {}", count, strength.heading), strength.key);
    add(legend, "dd", {}, std::string(strength.meaning));
    add(filter, "option", {{"value", std::string(strength.key)}}, "pass: " + std::string(strength.heading));
  }
  add(filter, "option", {{"value", "plot"}}, "figures");

  const Node contents = add(header, "details", {{"class", "contents"}});
  add(contents, "summary", {},
      fmt::format("Contents: {} case{}", cases.size(), cases.size() == 1 ? "" : "s"));
  const Node list = add(contents, "ul");
  for (const CaseResult& result : cases) {
    const Node entry = add(list, "li");
    add(entry, "a", {{"href", "#" + result.page}}, result.title.empty() ? result.path : result.title);
    if (result.verdict() != Verdict::pass) add_badge(entry, result.verdict(), name_of(result.verdict()));
  }
}

}  // namespace

std::string html_report(const std::vector<CaseResult>& cases, const AttachmentIndex& attachments) {
  pugi::xml_document document;
  Node main = add(document, "main");
  const Node bar = add(main, "div", {{"class", "filters"}, {"role", "search"}});
  add_summary(main, cases, add(bar, "select", {{"id", "grade"}, {"aria-label", "Verdict"}}));
  main.append_move(bar);
  for (const CaseResult& result : cases) add_case(main, result, attachments);
  add(main, "p", {{"id", "nothing"}, {"hidden", "hidden"}}, "No claim matches.");
  std::string body = markup_of(
      document, pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);

  // One line for each claim keeps the differences between two reports small.
  std::string lines;
  constexpr std::string_view end_of_claim = "</details>";
  std::size_t from = 0;
  for (std::size_t at = 0; (at = body.find(end_of_claim, from)) != std::string::npos;
       from = at + end_of_claim.size()) {
    lines.append(body, from, at - from).append(end_of_claim).push_back('\n');
  }
  return fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
      "content=\"width=device-width, initial-scale=1\">\n"
      "<title>Parseval report</title>\n<style>\n{}{}\n</style>\n{}{}\n<script>\n{}</script>\n</html>\n",
      page_style, figure_style(), lines, body.substr(from), page_script);
}

}  // namespace parseval
