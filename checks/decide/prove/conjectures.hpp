// A claim as a theory for the prover of inductions.
#pragma once

#include "checks/decide/attempt/claim.hpp"
#include "parseval/proof/theory.hpp"

namespace parseval {

struct OpenClaim {
  Theory theory;
  /// For each run that may be shown never to break down: its name, and the conjectures that say so.
  std::vector<std::pair<std::string, std::vector<Conjecture>>> safety{};
  /// Whether anything could be undefined once those are proved.
  bool has_other_gaps = false;
  bool has_ranges = false;  ///< The claim has a `for` over a range.
  bool has_dropped_an_end = false;
  std::vector<std::string> short_loops{};  ///< Those that keep an end which is a number.
};

/// With `drops_ends`, the claim is taken for every index past such ends. Throws Fault or Undecided for one
/// that is beyond the prover.
OpenClaim open_claim(const Claim& claim, const Program& program, Files& files,
                     const SymbolicArithmetic& arithmetic, bool drops_ends);

}  // namespace parseval
