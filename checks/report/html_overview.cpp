#include "checks/report/html_overview.hpp"

#include "checks/report/headlines.hpp"
#include "checks/report/html_entry.hpp"
#include "checks/report/terminal.hpp"

namespace parseval {
namespace {

Node add_part(Node parent, const std::string& id, const std::string& heading) {
  const Node part = add(parent, "section", {{"id", id}});
  add(part, "h2", {}, heading);
  return part;
}

void add_trouble(Node parent, const Trouble& trouble) {
  const Node part = add_part(parent, trouble_heading(trouble.verdict), trouble_heading(trouble.verdict));
  const auto add_card = [&] {
    return add(part, "article", {{"data-verdict", std::string(name_of(trouble.verdict))}});
  };
  for (const FileProblem* each : trouble.problems) {
    const Node card = add_card();
    add_citation(add(card, "p", {{"class", "path"}}), each->result, each->citation);
    add(card, "pre", {}, problem_text(each->problem));
  }
  for (const Entry* entry : trouble.entries) {
    const Node card = add_card();
    add(add(card, "h3"), "a", {{"href", "#" + entry->page_id()}}, entry->item.label);
    const Node place = add(card, "p", {{"class", "path"}});
    add_citation(place, entry->result, entry->citation);
    if (entry->is_included()) {
      add_text(place, ", included by ");
      add(place, "a", {{"href", "#" + entry->result.page}}, entry->result.path);
    }
    add_explanation(card, *entry);
  }
}

void add_group(Node cell, const HeadlineTable::Group& group) {
  add_badge(cell, group.first);
  if (!group.qualification.empty()) add(cell, "small", {}, group.qualification);
  const Node list = add(cell, "ul", {{"class", group.is_tall() ? "tall" : "flat"}});
  for (const HeadlineTable::Witness& witness : group.witnesses) {
    const Node line = add(list, "li");
    add(line, "a", {{"href", "#" + witness.entry.page_id()}, {"title", witness.entry.result.heading()}},
        witness.name);
    if (!witness.residual.empty()) add(line, "span", {}, witness.residual);
    if (!witness.certificate.empty()) add(line, "a", {{"href", witness.certificate}}, "certificate");
  }
}

void add_headlines(Node parent, const HeadlineTable& headlines) {
  if (headlines.rows.empty()) return;
  const Node table = add(add_part(parent, "Headlines", "Headlines"), "table");
  const Node head = add(add(table, "thead"), "tr");
  add(head, "th", {{"scope", "col"}}, "Claim");
  for (const std::string& column : headlines.columns) add(head, "th", {{"scope", "col"}}, column);
  const Node body = add(table, "tbody");
  for (const HeadlineTable::Row& row : headlines.rows) {
    const Node line = add(body, "tr");
    add(add(line, "th", {{"scope", "row"}}, row.headline), "small", {}, row.statement());
    for (std::size_t k = 0; k < row.cells.size(); ++k) {
      const Node cell = add(line, "td", {{"data-column", headlines.columns[k]}});
      for (const HeadlineTable::Group& group : row.cells[k]) add_group(cell, group);
    }
  }
}

void add_contents(Node parent, const Outline& outline) {
  const Node folders = add(add_part(parent, "Contents", "Contents"), "nav");
  for (const auto& [folder, chapters] : outline.folders()) {
    const Node group = add(folders, "div");
    if (!folder.empty()) add(group, "h3", {}, folder + "/");
    const Node list = add(group, "ul");
    for (const Chapter* chapter : chapters) {
      const CaseResult& result = chapter->result;
      const Node line = add(list, "li");
      add(line, "a", {{"href", "#" + result.page}}, result.heading());
      if (result.verdict() != Verdict::pass) add_badge(line, result.verdict(), name_of(result.verdict()));
    }
  }
}

void add_legend(Node parent, const std::vector<Ground>& grounds) {
  if (grounds.empty()) return;
  const Node list = add(add_part(parent, "Legend", captions::legend), "dl");
  for (const Ground& ground : grounds) {
    const Node term = add(list, "dt");
    add(term, "b", {}, std::to_string(ground.count));
    for (const Strength* strength : ground.strengths)
      add_badge(term, Verdict::pass, strength->heading, strength->key);
    add(list, "dd", {}, ground.meaning());
  }
}

}  // namespace

void add_tally(Node parent, const Tally& tally) {
  const Node line = add(parent, "p", {{"class", "tally"}});
  for (const auto& [verdict, count, text] : tally.parts()) {
    if (line.first_child() != nullptr) add_text(line, ", ");
    if (count == 0) {
      add_text(line, text);
    } else {
      const std::string target = verdict == Verdict::pass ? "Legend" : trouble_heading(verdict);
      add(line, "a", {{"class", std::string(name_of(verdict))}, {"href", "#" + target}}, text);
    }
  }
}

void add_overview(Node parent, const Outline& outline) {
  for (const Trouble& trouble : outline.troubles()) add_trouble(parent, trouble);
  add_headlines(parent, HeadlineTable(outline));
  add_contents(parent, outline);
  add_legend(parent, grounds_of(outline.cases));
}

}  // namespace parseval
