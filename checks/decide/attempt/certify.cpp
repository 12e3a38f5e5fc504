#include "checks/decide/attempt/certify.hpp"

#include <fmt/format.h>

#include "parseval/proof/definiteness_certificate.hpp"

namespace parseval {
namespace {

constexpr Index most_for_one_decision = Index{64} << 20;

/// A rough floor on a decision's text; it bounds how many matrices are kept alive.
double least_bytes(const DefinitenessDecision& decision) {
  const auto size = static_cast<double>(decision.matrix.rows());
  return 50 + size * size;
}

}  // namespace

DefinitenessLog::DefinitenessLog(Session& session, std::optional<Index> most_bytes)
    : session_(session), most_bytes_(most_bytes.value_or(0)) {
  if (!most_bytes) return;
  session.on_definiteness = [this](DefinitenessDecision decision) {
    ++count_;
    kept_bytes_ += least_bytes(decision);
    latest_.push_front(std::move(decision));
    while (latest_.size() > 1 && kept_bytes_ > static_cast<double>(most_bytes_)) {
      kept_bytes_ -= least_bytes(latest_.back());
      latest_.pop_back();
    }
  };
}

void DefinitenessLog::certify(const std::string& label, Finding& finding) const {
  DefinitenessCertificate certificate(label);
  Index certified = 0;
  for (const DefinitenessDecision& decision : latest_) {
    const std::string name =
        compact_text(decision.where) +
        (count_ == 1 ? "" : fmt::format(", decision {} of {}", count_ - certified, count_));
    if (!certificate.add(name, decision.matrix, decision.wanted,
                         certified == 0 ? most_for_one_decision : most_bytes_))
      break;
    ++certified;
  }
  if (certified > 0) finding.certificate = certificate.text();
  if (count_ > 0)
    finding.certificate_covers = fmt::format("{} of {} decisions of definiteness", certified, count_);
}

}  // namespace parseval
