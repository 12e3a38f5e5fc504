#include "checks/run/discovery.hpp"

#include <fmt/format.h>

#include <deque>
#include <set>

#include "checks/language/source.hpp"
#include "checks/report/file_list.hpp"
#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

namespace fs = std::filesystem;

bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }
bool is_case(const fs::path& path) {
  return lowercase(path.extension().string()) == ".case" && !is_hidden(path);
}

class Walk {
 public:
  /// Links wait until the folders themselves have been seen, so that a case goes by its own path if it can.
  std::vector<fs::path> from(const fs::path& folder) {
    for (links_.push_back(folder); !links_.empty(); links_.pop_front()) enter(links_.front());
    std::erase_if(cases_, [&](const fs::path& path) {
      return !written_.empty() && written_.contains(fs::weakly_canonical(path));
    });
    std::sort(cases_.begin(), cases_.end());
    return cases_;
  }

 private:
  void enter(const fs::path& folder) {
    if (!entered_.insert(fs::canonical(folder)).second) return;
    const FileList list = read_file_list(folder);
    for (const auto& entry : list) {
      if (is_case(entry.first) && state_of(folder, entry.first, list) != FileState::changed)
        written_.insert(fs::canonical(folder / entry.first));
    }
    for (const fs::directory_entry& entry :
         std::set<fs::directory_entry>(fs::directory_iterator(folder), fs::directory_iterator())) {
      std::error_code leads_nowhere;
      if (!entry.is_directory(leads_nowhere)) {
        note_file(entry.path(), static_cast<bool>(leads_nowhere));
      } else if (entry.is_symlink()) {
        links_.push_back(entry.path());
      } else {
        enter(entry.path());
      }
    }
  }

  void note_file(const fs::path& path, bool leads_nowhere) {
    if (is_case(path)) {
      cases_.push_back(path);
    } else if (leads_nowhere && !path.has_extension() && !is_hidden(path)) {
      fmt::print(stderr, "note: the link {} leads nowhere, so no case was found through it\n",
                 printable(path.string()));
    }
  }

  std::deque<fs::path> links_;
  std::set<fs::path> entered_;
  std::set<fs::path> written_;
  std::vector<fs::path> cases_;
};

}  // namespace

std::vector<fs::path> cases_below(const fs::path& folder) { return Walk().from(folder); }

}  // namespace parseval
