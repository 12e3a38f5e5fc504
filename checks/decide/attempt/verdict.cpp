#include "checks/decide/attempt/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace parseval {

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"pass", "undecided", "fail", "error"};
  return names.at(static_cast<std::size_t>(verdict));
}

bool ItemResult::is_pending() const {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return finding.pending; });
}

void ItemResult::sum_up() {
  verdict = Verdict::pass;
  for (const Finding& finding : findings) verdict = std::max(verdict, finding.verdict);
}

Verdict CaseResult::verdict() const {
  Verdict worst = problems.empty() ? Verdict::pass : Verdict::error;
  for (const ItemResult& item : items) worst = std::max(worst, item.verdict);
  return worst;
}

Tally::Tally(const std::vector<CaseResult>& cases) {
  for (const CaseResult& result : cases) {
    errors += static_cast<std::int64_t>(result.problems.size());
    for (const ItemResult& item : result.items) {
      passed += item.verdict == Verdict::pass && item.is_claim() ? 1 : 0;
      failed += item.verdict == Verdict::fail ? 1 : 0;
      undecided += item.verdict == Verdict::undecided ? 1 : 0;
      errors += item.verdict == Verdict::error ? 1 : 0;
    }
  }
}

std::string Tally::text() const {
  return fmt::format("{} passed, {} failed, {} undecided, {} error{}", passed, failed, undecided, errors,
                     errors == 1 ? "" : "s");
}

}  // namespace parseval
