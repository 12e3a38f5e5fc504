#include "checks/decide/attempt/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace parseval {

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"pass", "undecided", "fail", "error"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string first_few(const std::vector<std::string>& texts, std::size_t most) {
  const std::string more = texts.size() > most ? fmt::format("; and {} more", texts.size() - most) : "";
  return fmt::format("{}{}", fmt::join(std::span(texts).first(std::min(texts.size(), most)), "; "), more);
}

std::string Residual::text() const {
  return absolute ? fmt::format("residual {} is absolute", worst)
                  : fmt::format("residual {} is relative to {}, the size of {}", worst, scale, scale_of);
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

Tally::Tally(std::span<const CaseResult> cases) {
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

std::vector<Tally::Part> Tally::parts() const {
  const auto part = [](Verdict verdict, std::int64_t count, std::string_view word) {
    return Part{verdict, count, fmt::format("{} {}", count, word)};
  };
  return {part(Verdict::pass, passed, "passed"), part(Verdict::fail, failed, "failed"),
          part(Verdict::undecided, undecided, "undecided"),
          part(Verdict::error, errors, errors == 1 ? "error" : "errors")};
}

std::string Tally::text() const {
  std::string text;
  for (const Part& part : parts()) text += (text.empty() ? "" : ", ") + part.text;
  return text;
}

}  // namespace parseval
