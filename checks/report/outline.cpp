#include "checks/report/outline.hpp"

#include <set>

#include "checks/report/trouble.hpp"

namespace parseval {
namespace {

class Citations {
 public:
  explicit Citations(const CaseResult& result) : result_(result) {
    for (const Listing& listing : result.listings) listings_.emplace(listing.path, listings_.size());
  }

  Citation of(const std::string& position) const {
    const SourceLine where(position, result_.path);
    Citation citation{where.line.empty() ? where.file : where.file + ":" + where.line};
    const auto listing = listings_.find(where.file);
    if (listing == listings_.end()) return citation;
    citation.listing = listing->second;
    if (!where.line.empty() && std::stoul(where.line) <= result_.listings[listing->second].lines.size())
      citation.line = std::stoul(where.line);
    return citation;
  }

 private:
  const CaseResult& result_;
  std::map<std::string_view, std::size_t> listings_;
};

/// Labels with the same slug, such as all that are written in Greek, are told apart by a digest. So an
/// address outlasts most changes to the other claims.
std::string free_anchor(const std::string& label, std::set<std::string>& taken) {
  const auto take = [&](const std::string& anchor) { return taken.insert(anchor).second; };
  const std::string slug = slug_of(label);
  return take(slug) ? slug : free_name(slug + "-" + digest_of(label).substr(0, 6), take);
}

Chapter chapter_of(const CaseResult& result, const AttachmentIndex& attachments) {
  const Citations citations(result);
  Chapter chapter{result, citations.of(""), {}, {}};
  for (const Problem& problem : result.problems)
    chapter.problems.push_back({result, problem, citations.of(problem.position)});
  std::set<std::string> taken;
  for (const ItemResult& item : result.items) {
    Entry entry{result, item, free_anchor(item.label, taken), citations.of(item.position), {}};
    for (const Finding& finding : item.findings) entry.files.push_back(attachments.at(&finding));
    chapter.entries.push_back(std::move(entry));
  }
  return chapter;
}

}  // namespace

std::string trouble_heading(Verdict verdict) {
  return verdict == Verdict::fail ? "Failed" : verdict == Verdict::error ? "Errors" : "Undecided";
}

Outline::Outline(const std::vector<CaseResult>& cases, const AttachmentIndex& attachments) : cases(cases) {
  for (const CaseResult& result : cases) chapters.push_back(chapter_of(result, attachments));
}

std::vector<Trouble> Outline::troubles() const {
  std::vector<Trouble> all;
  for (const Verdict verdict : {Verdict::fail, Verdict::error, Verdict::undecided}) {
    Trouble trouble{verdict};
    for (const Chapter& chapter : chapters) {
      for (const FileProblem& problem : chapter.problems) {
        if (verdict == Verdict::error) trouble.problems.push_back(&problem);
      }
      for (const Entry& entry : chapter.entries) {
        if (entry.item.verdict == verdict) trouble.entries.push_back(&entry);
      }
    }
    if (!trouble.problems.empty() || !trouble.entries.empty()) all.push_back(std::move(trouble));
  }
  return all;
}

std::map<std::string, std::vector<const Chapter*>> Outline::folders() const {
  std::map<std::string, std::vector<const Chapter*>> all;
  for (const Chapter& chapter : chapters)
    all[std::filesystem::path(chapter.result.path).parent_path()].push_back(&chapter);
  return all;
}

std::string certificate_caption(const Finding& finding) {
  return finding.certificate_covers.empty() ? "Certificate" : "Certificate of " + finding.certificate_covers;
}

std::pair<const char*, const std::vector<std::string>&> reasons_for(const ProofOutline& proof) {
  if (!proof.invariants.empty()) return {captions::invariants, proof.invariants};
  return {proof.premises.empty() ? captions::no_premises : captions::premises, proof.premises};
}

}  // namespace parseval
