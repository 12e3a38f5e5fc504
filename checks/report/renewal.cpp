#include "checks/report/renewal.hpp"

#include <algorithm>

namespace parseval {
namespace {

namespace fs = std::filesystem;

/// A claim that stopped at a limit or at a mistake has nothing to put in the place of its certificate.
bool renews_its_files(const ItemResult& item) {
  return (!item.cut_short && (item.verdict == Verdict::pass || item.verdict == Verdict::fail)) ||
         std::any_of(item.findings.begin(), item.findings.end(), [](const Finding& finding) {
           return finding.figure || !finding.certificate.empty() || !finding.counterexample_case.empty();
         });
}

}  // namespace

bool RunInputs::searches(const fs::path& path) const {
  return std::any_of(folders.begin(), folders.end(), [&](const fs::path& folder) {
    const fs::path way = path.lexically_relative(folder.lexically_normal());
    return !way.empty() && *way.begin() != "..";
  });
}

Renewal::Renewal(const std::vector<CaseResult>& cases, const RunInputs& inputs) : inputs_(inputs) {
  for (const CaseResult& result : cases) {
    if (result.items.empty()) continue;
    std::set<std::string>& parts = left_over_[result.path];
    if (!result.left_out.empty()) parts.emplace(Topic::whole_case);
    for (const std::string& label : result.left_out) parts.insert(topic_of(result, label).part);
    for (const ItemResult& item : result.items) {
      if (!renews_its_files(item)) parts.insert(topic_of(result, item.label).part);
    }
  }
}

bool Renewal::renews(const Topic& topic) const {
  if (topic.source.empty()) return topic.part == Topic::run;
  if (const auto found = left_over_.find(topic.source); found != left_over_.end())
    return !found->second.contains(topic.part);
  return inputs_.searches(topic.source) && !fs::exists(topic.source);
}

}  // namespace parseval
