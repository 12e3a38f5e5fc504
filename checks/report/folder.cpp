#include "checks/report/folder.hpp"

#include <fmt/format.h>

#include <deque>

#include "checks/report/html.hpp"
#include "checks/report/json.hpp"
#include "checks/report/markdown_index.hpp"
#include "checks/report/markdown_page.hpp"
#include "checks/report/staged.hpp"
#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

namespace fs = std::filesystem;

bool holds(const fs::path& path, const std::string& content) {
  return fs::is_regular_file(path) && fs::file_size(path) == content.size() &&
         read_file(path, limits::data_file_bytes) == content;
}

[[noreturn]] void in_the_way(const fs::path& path, std::string_view why) {
  throw std::runtime_error(
      fmt::format("{} is in the way, and {}; move it, or choose another folder", path.string(), why));
}

std::set<std::string> pages_of(const std::vector<CaseResult>& cases) {
  std::set<std::string> pages;
  for (const CaseResult& result : cases) pages.insert(result.page);
  return pages;
}

/// One run's change to a folder.
class Update {
 public:
  Update(const fs::path& folder, FileList earlier) : folder_(folder), earlier_(std::move(earlier)) {}

  std::vector<std::string> run(const std::vector<CaseResult>& cases, const RunInputs& inputs) {
    keep_what_is_not_renewed(Renewal(cases, inputs), inputs);
    const ReportFiles files = report_files(on_their_earlier_pages(cases, inputs), kept_);
    FileList written;
    for (const auto& [name, file] : files) {
      written.emplace(name, Listed{digest_of(file.content), file.topic});
      if (!lies_inside(folder_, name)) in_the_way(folder_ / name, "it lies behind a link");
      if (holds(folder_ / name, file.content)) continue;
      make_room_for(name);
      staged_.emplace_back(folder_ / name).write(file.content);
    }

    // Until the end the list names the old files and the new, so that an interruption disowns neither.
    FileList both = earlier_;
    both.insert(written.begin(), written.end());
    write_list(both);
    for (const fs::path& path : to_set_aside_) fs::rename(path, aside(path));
    for (const Staged& file : staged_) file.move_in();
    for (const auto& [name, listed] : earlier_) {
      if (files.contains(name)) continue;
      if (kept_.contains(name) || states_.at(name) != FileState::as_written) {
        written.emplace(name, listed);
      } else {
        remove(name);
      }
    }
    write_list(written);
    if (to_set_aside_.empty()) return {};
    return {
        fmt::format("the list in {} could not show whether its files had been changed, so the {} that were "
                    "replaced now end in .old",
                    folder_.string(), to_set_aside_.size())};
  }

 private:
  static fs::path aside(const fs::path& path) { return path.string() + ".old"; }

  /// A certificate, counterexample or figure that was changed is kept too, since a new one can take any name.
  void keep_what_is_not_renewed(const Renewal& renewal, const RunInputs& inputs) {
    for (const auto& [name, listed] : earlier_) {
      const FileState state = states_[name] = state_of(folder_, name, earlier_);
      const bool changed = state == FileState::changed && listed.topic.is_claim();
      if (changed || inputs.files.contains(fs::canonical(folder_ / name)) ||
          (state != FileState::unknown && !renewal.renews(listed.topic)))
        kept_.emplace(name, listed);
    }
  }

  /// A case that is named by itself would lose the folders in its page's name, and break the links to it.
  std::vector<CaseResult> on_their_earlier_pages(std::vector<CaseResult> cases,
                                                 const RunInputs& inputs) const {
    std::map<std::string, std::string> earlier_page;
    for (const auto& [name, listed] : earlier_) {
      if (listed.topic.part == Topic::whole_case)
        earlier_page[listed.topic.source] = fs::path(name).replace_extension();
    }
    std::set<std::string> pages = pages_of(cases);
    for (CaseResult& result : cases) {
      const auto earlier = earlier_page.find(result.path);
      if (earlier != earlier_page.end() && !inputs.searches(result.path) &&
          pages.insert(earlier->second).second)
        result.page = earlier->second;
    }
    return cases;
  }

  void make_room_for(const std::string& name) {
    const fs::path path = folder_ / name;
    if (!fs::exists(path)) return;
    const auto state = states_.find(name);
    if (state == states_.end()) in_the_way(path, "Parseval did not write it");
    if (state->second == FileState::changed) in_the_way(path, "it has been changed since Parseval wrote it");
    if (state->second == FileState::as_written) return;
    if (fs::exists(aside(path))) in_the_way(aside(path), "Parseval did not write it");
    to_set_aside_.push_back(path);
  }

  void remove(const fs::path& name) const {
    fs::remove(folder_ / name);
    std::error_code not_empty;
    for (fs::path above = name.parent_path(); !above.empty() && fs::remove(folder_ / above, not_empty);)
      above = above.parent_path();
  }

  void write_list(const FileList& list) const {
    const Staged file(folder_ / file_list_name);
    file.write(file_list_text(list));
    file.move_in();
  }

  const fs::path& folder_;
  FileList earlier_;
  FileList kept_;
  std::map<std::string, FileState> states_;
  std::deque<Staged> staged_;
  std::vector<fs::path> to_set_aside_;
};

}  // namespace

ReportFiles report_files(std::vector<CaseResult> cases, const FileList& kept) {
  ReportFiles files{{"report.json", {json_report(cases)}}};
  const AttachmentIndex attachments = attach_files(cases, kept, files);
  std::set<std::string> pages = pages_of(cases);
  for (CaseResult& result : cases) {
    if (!kept.contains(result.page + ".md")) continue;
    result.page = free_name(result.page, [&](const std::string& page) {
      return !kept.contains(page + ".md") && pages.insert(page).second;
    });
  }
  const Outline outline(cases, attachments);
  files["index.md"] = {markdown_index(outline, kept)};
  for (const Chapter& chapter : outline.chapters)
    files[chapter.result.page + ".md"] = {markdown_page(chapter), topic_of(chapter.result)};
  files["index.html"] = {html_report(outline)};
  return files;
}

std::vector<std::string> write_report_folder(const fs::path& folder, const std::vector<CaseResult>& cases,
                                             const RunInputs& inputs) {
  FileList earlier = read_file_list(folder);
  const bool has_verdicts = std::any_of(earlier.begin(), earlier.end(), [](const auto& entry) {
    return entry.second.topic.part != Topic::run;
  });
  const bool ran =
      std::any_of(cases.begin(), cases.end(), [](const CaseResult& result) { return !result.items.empty(); });
  if (has_verdicts && (inputs.interrupted || !ran)) {
    return {fmt::format("{}, so the earlier report in {} is left as it was",
                        inputs.interrupted ? "the run was interrupted" : "no claim ran", folder.string())};
  }
  return Update(folder, std::move(earlier)).run(cases, inputs);
}

}  // namespace parseval
