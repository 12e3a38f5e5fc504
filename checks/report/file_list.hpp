// The list, in a report's folder, of the files that Parseval wrote there.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace parseval {

constexpr std::string_view file_list_name = ".parseval-files";

/// What a file of a report is about.
struct Topic {
  /// The index and its like, which describe one run; the page of a whole case; that of some of its claims.
  static constexpr std::string_view run = "run";
  static constexpr std::string_view whole_case = "page";
  static constexpr std::string_view part_of_case = "part";

  std::string part{run};  ///< One of those, or the digest of a claim's label.
  std::string source{};   ///< The path of the case.

  bool is_page() const { return part == whole_case || part == part_of_case; }
  bool is_claim() const { return !source.empty() && !is_page(); }
};

struct Listed {
  std::string digest;  ///< Of what was written; empty where a list has names alone.
  Topic topic;
};

/// By path within the folder. A name stands twice while its old content is being replaced.
using FileList = std::multimap<std::string, Listed>;

std::string digest_of(std::string_view content);

/// Empty if there is none. Names that lead out of the folder are left out.
FileList read_file_list(const std::filesystem::path& folder);
std::string file_list_text(const FileList& list);

/// Whether the way to a file stays in the folder, through no link.
bool lies_inside(const std::filesystem::path& folder, const std::filesystem::path& name);

/// Of a regular file that is listed.
enum class FileState { as_written, changed, unknown };
FileState state_of(const std::filesystem::path& folder, const std::string& name, const FileList& list);

}  // namespace parseval
