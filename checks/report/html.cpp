#include "checks/report/html.hpp"

#include <fmt/format.h>

#include <set>

#include "checks/report/html_entry.hpp"
#include "checks/report/html_overview.hpp"
#include "checks/report/terminal.hpp"
#include "page_assets.hpp"

namespace parseval {
namespace {

/// The script shows them, since they do nothing without it.
void add_filters(Node parent, const std::vector<Ground>& grounds) {
  const Node bar = add(parent, "div", {{"id", "Filters"}, {"role", "search"}, {"hidden", "hidden"}});
  const Node menu =
      add(bar, "select", {{"id", "Verdict"}, {"aria-label", "Verdict"}, {"autocomplete", "off"}});
  const auto offer = [&](std::string_view key, std::string_view text) {
    add(menu, "option", {{"value", std::string(key)}}, std::string(text));
  };
  offer("", "any verdict");
  for (const Verdict verdict : {Verdict::pass, Verdict::fail, Verdict::undecided, Verdict::error})
    offer(name_of(verdict), name_of(verdict));
  std::set<const Strength*> met;
  for (const Ground& ground : grounds) met.insert(ground.strengths.begin(), ground.strengths.end());
  for (const Strength* strength : met) offer(strength->key, fmt::format("pass: {}", strength->heading));
  offer("plot", "figures");
  add(bar, "output", {{"id", "Count"}});
}

/// Only the lines that are cited get an id.
void add_listings(Node parent, const Chapter& chapter) {
  std::set<std::pair<std::optional<std::size_t>, std::optional<std::size_t>>> cited;
  for (const Entry& entry : chapter.entries) cited.emplace(entry.citation.listing, entry.citation.line);
  for (const FileProblem& each : chapter.problems) cited.emplace(each.citation.listing, each.citation.line);
  const CaseResult& result = chapter.result;
  for (std::size_t k = 0; k < result.listings.size(); ++k) {
    const Node holder = add(parent, "details", {{"class", "source"}, {"id", listing_id(result, k)}});
    add(holder, "summary", {}, "Source: " + result.listings[k].path);
    const Node list = add(holder, "ol", {{"class", "code"}});
    std::size_t number = 0;
    for (const std::string& text : result.listings[k].lines) {
      Node line = add(list, "li", {}, text);
      if (cited.contains({k, ++number})) line.append_attribute("id") = listing_id(result, k, number).c_str();
    }
  }
}

void add_chapter(Node parent, const Chapter& chapter) {
  const CaseResult& result = chapter.result;
  const Node section = add(parent, "section", {{"class", "case"}, {"id", result.page}});
  const Node about = add(section, "div", {{"class", "about"}});
  add(about, "h2", {}, result.heading());
  add_citation(add(about, "p", {{"class", "path"}}), result, chapter.citation);
  for (const std::string& note : result.notes) add(about, "p", {{"class", "note"}}, note);
  for (const Problem& problem : result.problems) {
    add(add(section, "div", {{"data-grades", "error"}}), "pre", {{"class", "error"}}, problem_text(problem));
  }
  if (!chapter.entries.empty()) {
    const GradeColumns columns(result);
    const Node table = add(section, "div", {{"class", "table"}});
    const Node head = add(table, "div", {{"class", "row head"}});
    add(head, "span", {{"class", "label"}}, "claim");
    for (const std::string& heading : columns.headings()) add(head, "span", {{"class", "cell"}}, heading);
    for (const Entry& entry : chapter.entries) add_row(table, entry, columns);
  }
  add_listings(section, chapter);
}

/// One line for each claim and each row of a table keeps the differences between two reports small.
std::string in_lines(std::string_view markup) {
  std::string lines;
  for (std::size_t end = 0; (end = markup.find('>')) != std::string_view::npos;
       markup.remove_prefix(end + 1)) {
    lines += markup.substr(0, end + 1);
    for (const std::string_view tag : {"</details>", "</article>", "</tr>", "</section>"})
      lines += lines.ends_with(tag) ? "\n" : "";
  }
  return lines;
}

}  // namespace

std::string html_report(const Outline& outline) {
  pugi::xml_document document;
  const Node main = add(document, "main");
  const Node header = add(main, "header");
  add(header, "h1", {}, "Parseval report");
  add_tally(header, Tally(outline.cases));
  add_filters(main, grounds_of(outline.cases));
  add_overview(add(main, "div", {{"id", "Overview"}}), outline);
  const Node results = add(main, "div", {{"id", "Cases"}});
  add(results, "p", {{"id", "Nothing"}, {"hidden", "hidden"}}, "Nothing matches.");
  for (const Chapter& chapter : outline.chapters) add_chapter(results, chapter);
  const std::string body = markup_of(
      document, pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  return fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
      "content=\"width=device-width, initial-scale=1\">\n"
      "<title>Parseval report</title>\n<style>\n{}{}</style>\n{}\n<script>\n{}</script>\n</html>\n",
      figure_style, page_style, in_lines(body), page_script);
}

}  // namespace parseval
