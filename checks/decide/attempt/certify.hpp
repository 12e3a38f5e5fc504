// Certificates for the decisions of definiteness that a claim has made.
#pragma once

#include "checks/decide/attempt/verdict.hpp"
#include "checks/evaluate/session.hpp"

namespace parseval {

/// Keeps the latest decisions of a session for its own lifetime.
class DefinitenessLog {
 public:
  /// With no limit, it keeps nothing and certifies nothing.
  DefinitenessLog(Session& session, std::optional<Index> most_bytes);
  DefinitenessLog(const DefinitenessLog&) = delete;
  DefinitenessLog& operator=(const DefinitenessLog&) = delete;
  ~DefinitenessLog() { session_.on_definiteness = {}; }

  bool is_empty() const { return count_ == 0; }
  /// Certifies the last decision, which settled the claim, and as many earlier ones as fit the limit.
  void certify(const std::string& label, Finding& finding) const;

 private:
  Session& session_;
  Index most_bytes_;
  Index count_ = 0;
  double kept_bytes_ = 0;
  std::deque<DefinitenessDecision> latest_;
};

}  // namespace parseval
