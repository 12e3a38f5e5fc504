// The parts of a report, and the ways between them, for the Markdown and the HTML alike.
#pragma once

#include "checks/report/layout.hpp"

namespace parseval {

/// A line of a case, and where the report quotes it.
struct Citation {
  std::string text;                      ///< "file:line"
  std::optional<std::size_t> listing{};  ///< Among those of its case.
  std::optional<std::size_t> line{};     ///< From 1.
};

struct Entry {
  const CaseResult& result;
  const ItemResult& item;
  std::string anchor;  ///< A slug that no other entry of the case has.
  Citation citation;
  std::vector<Attachments> files;  ///< For each finding.

  /// In the HTML page. A case's own is the name of its Markdown page, and no slug has a dot or a capital.
  std::string page_id() const { return result.page + "." + anchor; }
  /// Whether it stands in another file than its case.
  bool is_included() const { return citation.listing.value_or(0) > 0; }
};

/// A problem that belongs to no one claim.
struct FileProblem {
  const CaseResult& result;
  const Problem& problem;
  Citation citation;
};

struct Chapter {
  const CaseResult& result;
  Citation citation;  ///< Of the whole file.
  std::vector<FileProblem> problems;
  std::vector<Entry> entries;
};

/// All that has one verdict, which is not a pass.
struct Trouble {
  Verdict verdict;
  std::vector<const FileProblem*> problems{};
  std::vector<const Entry*> entries{};
};
/// "Failed"
std::string trouble_heading(Verdict verdict);

struct Outline {
  Outline(const std::vector<CaseResult>& cases, const AttachmentIndex& attachments);

  const std::vector<CaseResult>& cases;
  std::vector<Chapter> chapters;

  /// Failures first.
  std::vector<Trouble> troubles() const;
  /// By the folder of their files, which is empty for the working directory.
  std::map<std::string, std::vector<const Chapter*>> folders() const;
};

namespace captions {
constexpr const char* legend = "What the passes rest on";
constexpr const char* definitions = "It depends on:";
constexpr const char* theorem = "The certificate proves this, as parseval-verify prints it:";
constexpr const char* invariants = "It proves these invariants along the way:";
constexpr const char* premises = "It needs no induction, and follows by algebra from:";
constexpr const char* no_premises = "It needs no invariant beyond the statement itself.";
constexpr const char* counterexample_case = "The whole counterexample, as a case";
}  // namespace captions

std::string certificate_caption(const Finding& finding);
/// Why a proof holds: a caption, and the facts under it.
std::pair<const char*, const std::vector<std::string>&> reasons_for(const ProofOutline& proof);

}  // namespace parseval
