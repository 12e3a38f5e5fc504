// Tries the two provers on a claim, for the strongest statement first.
#pragma once

#include "checks/decide/attempt/claim.hpp"

namespace parseval {

struct ProofSearch {
  std::string certificate{};  ///< Empty if there is no proof.
  bool is_about_steps = false;
  /// The loops that it holds for only as they are written.
  std::vector<std::string> short_loops{};
  /// Of a proof: what else it shows. Else: what stood in the way.
  std::vector<std::string> remarks{};
  ProofOutline outline{};  ///< Without its statement, which is the checker's to give.
};

ProofSearch search_for_proof(const Claim& claim, const Program& program, Files& files);

}  // namespace parseval
