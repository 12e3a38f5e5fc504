// Where each part of a report lies in its folder, and the words that all its formats share.
#pragma once

#include <array>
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

struct Strength {
  std::string_view key;
  std::string_view heading;
  std::string_view meaning;
};
constexpr std::array<Strength, 9> strengths{{
    {"proved", "proved", "For every size, with a certificate that an independent program has checked."},
    {"exact", "exact", "For these inputs and for certain, by exact numbers or by certified bounds."},
    {"exhaustive", "all cases", "Exactly, for every value of the given ranges."},
    {"sampled", "sampled", "A seeded search found no counterexample. That is evidence, and no proof."},
    {"modular", "modular", "For these inputs, modulo several random primes."},
    {"tolerance", "within tolerance", "For these inputs, in floating point, the two sides are close."},
    {"computed", "as computed", "An order or a count holds of the numbers that floating point computed."},
    {"audited", "audited",
     "A program's steps were compared with the method's, beside an estimate of rounding."},
    {"counterexample", "refuted", "The statement is false, as claimed, and here is a counterexample."},
}};

/// For a pass, what it rests on; for anything else, the verdict.
std::string_view grade_of(const Finding& finding);
std::int64_t count_with(const CaseResult& result, const Strength& strength);
/// The arithmetics of the claims' findings, in order of appearance.
std::vector<std::string> arithmetics_used(const std::vector<CaseResult>& cases);
/// "policy = greedy, k = 16"
std::string setting_text(const Figure& figure, std::size_t frame);

}  // namespace parseval
