#include "checks/report/file_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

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

/// As in a URL, so that any path is one plain field.
std::string escaped(std::string_view path) {
  std::string text;
  for (const unsigned char c : path) {
    const bool plain = std::isalnum(c) != 0 || c == '/' || c == '.' || c == '-' || c == '_';
    text += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return text;
}

std::string unescaped(std::string_view text) {
  std::string path;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '%' && at + 2 < text.size())
      at = std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16).ptr - text.data() - 1;
    path += static_cast<char>(byte);
  }
  return path;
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
    list.emplace(name, Listed{take_field(*line), {take_field(*line), unescaped(*line)}});
  }
  return list;
}

std::string file_list_text(const FileList& list) {
  std::string text =
      "# Parseval wrote these files. It replaces or removes no others, and none of these that has changed.\n";
  for (const auto& [name, listed] : list) {
    const std::string line =
        fmt::format("{}\t{}\t{}\t{}", name, listed.digest, listed.topic.part, escaped(listed.topic.source));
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
