#include "checks/report/staged.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

namespace fs = std::filesystem;

void write_whole(const fs::path& path, const std::string& content, const fs::path& shown) {
  std::ofstream file(path, std::ios::binary);
  file.write(content.data(), static_cast<std::streamsize>(content.size()));
  file.close();
  if (!file)
    throw std::runtime_error(fmt::format("cannot write {}: {}", shown.string(), std::strerror(errno)));
}

}  // namespace

Staged::Staged(fs::path target)
    : target_(std::move(target)), aside_(target_.string() + fmt::format(".{}.tmp", getpid())) {}

Staged::~Staged() {
  std::error_code gone;
  fs::remove(aside_, gone);
}

void Staged::write(const std::string& content) const {
  if (target_.has_parent_path()) fs::create_directories(target_.parent_path());
  write_whole(aside_, content, target_);
}

void Staged::move_in() const { fs::rename(aside_, target_); }

void write_report_file(const fs::path& path, const std::string& content,
                       bool (*is_report)(const std::string&)) {
  if (fs::exists(path)) {
    if (!fs::is_regular_file(path)) return write_whole(path, content, path);  // A pipe or a device.
    if (!fs::is_empty(path) && !is_report(read_file(path, limits::data_file_bytes))) {
      throw std::runtime_error(fmt::format(
          "{} is in the way, and is no such report as Parseval writes; move it, or choose another name",
          path.string()));
    }
  }
  const Staged file(fs::weakly_canonical(path));
  file.write(content);
  file.move_in();
}

}  // namespace parseval
