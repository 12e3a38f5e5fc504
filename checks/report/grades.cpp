#include "checks/report/grades.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace parseval {
namespace {

const Strength* strength_of(const Finding& finding) {
  const auto* found = std::find_if(strengths.begin(), strengths.end(),
                                   [&](const Strength& known) { return known.key == finding.strength; });
  return finding.verdict == Verdict::pass && found != strengths.end() ? found : nullptr;
}

/// Empty if no arithmetic got as far as a verdict.
std::string column_heading(const Finding& finding) {
  const std::string& name = finding.arithmetic;
  if (name == "exact" || name == "proof") return "over the reals";
  if (name == "modular") return "modulo primes";
  if (name == "audit") return "by audit";
  return name.empty() ? "" : "in " + name;
}

}  // namespace

std::string_view grade_of(const Finding& finding) {
  const Strength* const strength = strength_of(finding);
  return strength != nullptr ? strength->heading : name_of(finding.verdict);
}

std::string Ground::heading() const {
  std::string text;
  for (const Strength* strength : strengths)
    text.append(text.empty() ? "" : " and ").append(strength->heading);
  return text;
}

std::string Ground::meaning() const {
  std::string text;
  for (const Strength* strength : strengths) text.append(text.empty() ? "" : " ").append(strength->meaning);
  return text;
}

std::vector<Ground> grounds_of(std::span<const CaseResult> cases) {
  std::map<std::set<const Strength*>, std::int64_t> counts;
  for (const CaseResult& result : cases) {
    for (const ItemResult& item : result.items) {
      if (!item.is_claim() || item.verdict != Verdict::pass) continue;
      std::set<const Strength*> met;
      for (const Finding& finding : item.findings) met.insert(strength_of(finding));
      met.erase(nullptr);
      ++counts[met];
    }
  }
  std::vector<Ground> grounds;
  grounds.reserve(counts.size());
  for (const auto& [met, count] : counts) grounds.push_back({{met.begin(), met.end()}, count});
  return grounds;
}

GradeColumns::GradeColumns(const CaseResult& result) {
  for (const ItemResult& item : result.items) {
    for (const Finding& finding : item.findings) {
      const std::string heading = item.is_claim() ? column_heading(finding) : "";
      if (!heading.empty() && std::count(headings_.begin(), headings_.end(), heading) == 0)
        headings_.push_back(heading);
    }
  }
  if (headings_.empty()) headings_.emplace_back();
}

std::vector<const Finding*> GradeColumns::cells_of(const ItemResult& item) const {
  std::vector<const Finding*> cells(headings_.size());
  if (item.is_display()) return cells;
  for (const Finding& finding : item.findings) {
    const auto own = std::find(headings_.begin(), headings_.end(), column_heading(finding));
    const Finding*& cell = cells[own == headings_.end() ? 0 : own - headings_.begin()];
    if (cell == nullptr || finding.verdict > cell->verdict) cell = &finding;
  }
  return cells;
}

std::vector<std::string> remarks_on(const Finding& finding) {
  // The details open with a heading and the counterexample.
  const auto taken = finding.counterexample.empty() ? 0 : std::ssize(finding.counterexample) + 1;
  std::vector<std::string> remarks(finding.details.begin() + taken, finding.details.end());
  // A miss has this among its details.
  if (finding.verdict == Verdict::pass && finding.residual && !finding.residual->scale.empty())
    remarks.push_back(finding.residual->text());
  return remarks;
}

}  // namespace parseval
