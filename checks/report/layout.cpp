#include "checks/report/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/report/svg.hpp"
#include "parseval/formats/text.hpp"

namespace parseval {

std::string slug_of(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string slug;
  for (const char c : lowercase(text)) {
    const bool kept = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
    if (slug.size() < longest && (kept || (!slug.empty() && slug.back() != '-'))) slug += kept ? c : '-';
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "unnamed" : slug;
}

std::string free_name(const std::string& stem, const std::function<bool(const std::string&)>& take) {
  for (int copy = 1;; ++copy) {
    std::string name = copy == 1 ? stem : fmt::format("{}-{}", stem, copy);
    if (take(name)) return name;
  }
}

Topic topic_of(const CaseResult& result) {
  if (result.items.empty()) return {};
  return {std::string(result.left_out.empty() ? Topic::whole_case : Topic::part_of_case), result.path};
}

Topic topic_of(const CaseResult& result, const std::string& label) { return {digest_of(label), result.path}; }

AttachmentIndex attach_files(const std::vector<CaseResult>& cases, const FileList& kept, ReportFiles& files) {
  AttachmentIndex index;
  for (const CaseResult& result : cases) {
    for (const ItemResult& item : result.items) {
      const auto attach = [&](std::string_view folder, const std::string& extension,
                              const std::string& content) -> std::string {
        if (content.empty()) return "";
        const auto take = [&](const std::string& stem) {
          return !kept.contains(stem + extension) &&
                 files.try_emplace(stem + extension, ReportFile{content, topic_of(result, item.label)})
                     .second;
        };
        return free_name(fmt::format("{}/{}--{}", folder, slug_of(result.page), slug_of(item.label)), take) +
               extension;
      };
      for (const Finding& finding : item.findings) {
        index[&finding] = {
            attach("certificates", ".cert", finding.certificate),
            attach(counterexample_folder, ".case", finding.counterexample_case),
            attach("figures", ".svg", finding.figure ? svg_file(*finding.figure, item.label) : "")};
      }
    }
  }
  return index;
}

std::string_view grade_of(const Finding& finding) {
  const auto* strength = std::find_if(strengths.begin(), strengths.end(),
                                      [&](const Strength& known) { return known.key == finding.strength; });
  return finding.verdict == Verdict::pass && strength != strengths.end() ? strength->heading
                                                                         : name_of(finding.verdict);
}

std::int64_t count_with(const CaseResult& result, const Strength& strength) {
  return std::count_if(result.items.begin(), result.items.end(), [&](const ItemResult& item) {
    return std::any_of(item.findings.begin(), item.findings.end(), [&](const Finding& finding) {
      return finding.verdict == Verdict::pass && finding.strength == strength.key;
    });
  });
}

std::vector<std::string> arithmetics_used(const std::vector<CaseResult>& cases) {
  std::vector<std::string> names;
  for (const CaseResult& result : cases) {
    for (const ItemResult& item : result.items) {
      for (const Finding& finding : item.findings) {
        if (item.is_claim() && !finding.arithmetic.empty() &&
            std::count(names.begin(), names.end(), finding.arithmetic) == 0)
          names.push_back(finding.arithmetic);
      }
    }
  }
  return names;
}

std::string setting_text(const Figure& figure, std::size_t frame) {
  std::string text;
  for (std::size_t k = 0; k < figure.controls.size(); ++k)
    text += fmt::format("{}{} = {}", k == 0 ? "" : ", ", figure.controls[k], figure.frames[frame].setting[k]);
  return text;
}

}  // namespace parseval
