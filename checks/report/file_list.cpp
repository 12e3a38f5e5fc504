#include "checks/report/file_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "parseval/formats/text.hpp"
#include "parseval/numbers/random.hpp"

namespace parseval {
namespace {

namespace fs = std::filesystem;

std::string take_field(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find('\t'));
  line.remove_prefix(std::min(field.size() + 1, line.size()));
  return std::string(field);
}

}  // namespace

std::string digest_of(std::string_view content) { return fmt::format("{:016x}", seed_from(content, 0)); }

bool lies_inside(const fs::path& folder, const fs::path& name) {
  fs::path at = folder;
  return name.is_relative() && std::none_of(name.begin(), name.end(), [&](const fs::path& part) {
           return part == ".." || fs::is_symlink(at /= part);
         });
}

FileList read_file_list(const fs::path& folder) {
  FileList list;
  if (!fs::exists(folder / file_list_name)) return list;
  const std::string text = read_file(folder / file_list_name, limits::data_file_bytes);
  for (Lines lines(text); auto line = lines.next();) {
    const std::string name = take_field(*line);
    if (name.empty() || name.starts_with('#') || !lies_inside(folder, name) ||
        !fs::is_regular_file(folder / name))
      continue;
    list.emplace(name, Listed{take_field(*line), {take_field(*line), std::string(*line)}});
  }
  return list;
}

std::string file_list_text(const FileList& list) {
  std::string text =
      "# Parseval wrote these files. It replaces or removes no others, and none of these that has changed.\n";
  for (const auto& [name, listed] : list) {
    std::string line =
        fmt::format("{}\t{}\t{}\t{}", name, listed.digest, listed.topic.part, listed.topic.source);
    std::replace(line.begin(), line.end(), '\n', ' ');
    text.append(trimmed(line)).push_back('\n');
  }
  return text;
}

FileState state_of(const fs::path& folder, const std::string& name, const FileList& list) {
  const std::string digest = digest_of(read_file(folder / name, limits::data_file_bytes));
  FileState state = FileState::changed;
  for (auto [entry, end] = list.equal_range(name); entry != end; ++entry) {
    if (entry->second.digest == digest) return FileState::as_written;
    if (entry->second.digest.empty()) state = FileState::unknown;
  }
  return state;
}

}  // namespace parseval
