#include "checks/report/headlines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "checks/report/grades.hpp"

namespace parseval {
namespace {

/// Its rank, from the firmest ground, and its heading.
using HeadlineColumn = std::pair<int, std::string>;

HeadlineColumn column_for(const ItemResult& item, const Finding& finding) {
  if (item.kind == "prove") return {0, "Proof"};
  if (finding.arithmetic == "exact") {
    const bool is_certain = finding.strength == "exhaustive" || finding.strength == "counterexample";
    return finding.search && !is_certain ? HeadlineColumn(2, "Random systems")
                                         : HeadlineColumn(1, "Exact systems");
  }
  if (finding.arithmetic == "modular") return {3, "Modulo primes"};
  if (finding.arithmetic == "audit") return {5, "Audit"};
  if (finding.arithmetic.empty()) return {6, "Not decided"};
  return {4, finding.arithmetic + ": residual / tolerance"};
}

std::string qualification_of(const ItemResult& item, const Finding& finding) {
  constexpr std::string_view grade = "proved ";
  std::vector<std::string> parts;
  if (item.label != item.headline) parts.push_back(item.label);
  if (finding.proof) {
    parts.push_back(finding.summary.substr(grade.size()));
    parts.insert(parts.end(), finding.proof->provisos.begin(), finding.proof->provisos.end());
  }
  if (finding.search && !finding.search->conditions.empty())
    parts.push_back(fmt::format("where {}", fmt::join(finding.search->conditions, ", ")));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string stem_of(const CaseResult& result) { return std::filesystem::path(result.path).stem(); }

std::vector<const Entry*> headline_entries(const Outline& outline) {
  std::vector<const Entry*> entries;
  for (const Chapter& chapter : outline.chapters) {
    for (const Entry& entry : chapter.entries) {
      if (!entry.item.headline.empty()) entries.push_back(&entry);
    }
  }
  return entries;
}

}  // namespace

const std::string& HeadlineTable::Row::statement() const {
  const auto filled =
      std::find_if(cells.begin(), cells.end(), [](const auto& cell) { return !cell.empty(); });
  return filled->front().witnesses.front().entry.item.statement;
}

HeadlineTable::HeadlineTable(const Outline& outline) {
  const std::vector<const Entry*> entries = headline_entries(outline);
  std::map<HeadlineColumn, std::size_t> column_numbers;
  std::map<std::string, std::set<const CaseResult*>> cases_by_stem;
  for (const Entry* entry : entries) {
    cases_by_stem[stem_of(entry->result)].insert(&entry->result);
    for (const Finding& finding : entry->item.findings) column_numbers[column_for(entry->item, finding)];
  }
  for (auto& [column, number] : column_numbers) {
    number = columns.size();
    columns.push_back(column.second);
  }

  std::map<std::string_view, std::size_t> row_numbers;
  std::map<std::tuple<std::size_t, std::size_t, std::string_view, std::string>, std::size_t> group_numbers;
  for (const Entry* entry : entries) {
    const ItemResult& item = entry->item;
    const std::size_t row = row_numbers.emplace(item.headline, rows.size()).first->second;
    if (row == rows.size()) rows.emplace_back(Row{item.headline}).cells.resize(columns.size());
    const std::string stem = stem_of(entry->result);
    for (std::size_t k = 0; k < item.findings.size(); ++k) {
      const Finding& finding = item.findings[k];
      const std::size_t column = column_numbers.at(column_for(item, finding));
      std::vector<Group>& cell = rows[row].cells[column];
      const std::string qualification = qualification_of(item, finding);
      const std::size_t group =
          group_numbers.try_emplace({row, column, grade_of(finding), qualification}, cell.size())
              .first->second;
      if (group == cell.size()) cell.push_back({finding, qualification});
      cell[group].witnesses.push_back(
          {*entry, cases_by_stem.at(stem).size() == 1 ? stem : entry->result.path,
           finding.residual ? finding.residual->worst + " / " + finding.residual->tolerance : "",
           finding.proof ? entry->files[k].certificate : ""});
    }
  }
}

}  // namespace parseval
