// Writing a file so that a failure leaves the old one whole. Errors are thrown as runtime_error.
#pragma once

#include <filesystem>
#include <string>

namespace parseval {

/// New content beside its place, removed unless it is moved in.
class Staged {
 public:
  explicit Staged(std::filesystem::path target);
  Staged(const Staged&) = delete;
  Staged& operator=(const Staged&) = delete;
  ~Staged();

  void write(const std::string& content) const;
  void move_in() const;

 private:
  std::filesystem::path target_;
  std::filesystem::path aside_;
};

/// For --json and --junit. It replaces a file only if that is empty or `is_report` says so.
void write_report_file(const std::filesystem::path& path, const std::string& content,
                       bool (*is_report)(const std::string& content));

}  // namespace parseval
