// Where each part of a report lies in its folder.
#pragma once

#include <functional>
#include <map>

#include "checks/decide/attempt/verdict.hpp"
#include "checks/report/file_list.hpp"

namespace parseval {

struct ReportFile {
  std::string content;
  Topic topic{};
};
/// By path, relative to the report's folder.
using ReportFiles = std::map<std::string, ReportFile>;

/// Of a case's page, and of the files of one of its claims.
Topic topic_of(const CaseResult& result);
Topic topic_of(const CaseResult& result, const std::string& label);

constexpr std::string_view counterexample_folder = "counterexamples";

/// Lower-case letters, digits and hyphens: safe in a file name and in a link.
std::string slug_of(std::string_view text);
/// The first of stem, stem-2, stem-3, … that `take` accepts.
std::string free_name(const std::string& stem, const std::function<bool(const std::string&)>& take);

/// The paths of the files that belong to a finding; empty where it has none.
struct Attachments {
  std::string certificate;
  std::string counterexample;
  std::string figure;
};
using AttachmentIndex = std::map<const Finding*, Attachments>;

/// Names the files of every finding, apart from those that are `kept`, and adds them to `files`.
AttachmentIndex attach_files(const std::vector<CaseResult>& cases, const FileList& kept, ReportFiles& files);

}  // namespace parseval
