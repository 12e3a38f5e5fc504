#pragma once

#include "checks/decide/attempt/attempt.hpp"
#include "parseval/proof/prover.hpp"

namespace parseval {

/// Evaluates a claim with letters for its givens. Conditions that are no equations are left out, which
/// only asks more of the proof. Throws Fault for a claim that is beyond completion. `unrolled` gets the loops
/// over ranges, as they are written.
Theorem theorem_of(const Claim& claim, const Program& program, Files& files,
                   const SymbolicArithmetic& arithmetic, std::vector<std::string>& unrolled);

}  // namespace parseval
