#include "checks/report/layout.hpp"

#include <fmt/format.h>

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

}  // namespace parseval
