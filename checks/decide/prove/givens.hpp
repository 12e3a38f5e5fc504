#pragma once

#include "checks/decide/attempt/claim.hpp"
#include "parseval/proof/terms.hpp"
#include "parseval/proof/theory.hpp"

namespace parseval {

/// Gives the session an open size for each range that the claim depends on, and a letter for each other
/// given. Returns the letters. A given that --set has fixed is one too: the proof covers its value among the
/// others.
std::vector<Matrix> open_givens(const Claim& claim, Session& session, const SymbolicArithmetic& arithmetic);

/// What their families say of those letters, beyond the property of each.
std::vector<Assertion> facts_of_families(const Claim& claim, const Context& context);

}  // namespace parseval
