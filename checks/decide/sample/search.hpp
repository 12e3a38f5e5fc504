// Claims that depend on givens.
#pragma once

#include "checks/decide/attempt/attempt.hpp"

namespace parseval {

struct SearchOptions {
  std::optional<Index> trials{};  ///< By default, as many as a budget of work allows.
  /// Where a counterexample's case will be written; nothing if none is wanted.
  std::optional<std::filesystem::path> counterexample_folder{};
  /// How much of a claim's decisions of definiteness to certify; nothing for no certificates.
  std::optional<Index> certificate_bytes{};
  bool climbs = true;
};

/// Tries ranges alone in full, and samples anything else. The result depends on the claim's seed, and not
/// on the number of threads.
Finding search(const Claim& claim, const ArithmeticChoice& choice, Session& session,
               const SearchOptions& options);

/// The values of the givens that are in the session.
std::vector<NamedValue> given_values(const Claim& claim, const Session& session);

}  // namespace parseval
