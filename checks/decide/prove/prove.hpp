#pragma once

#include "checks/decide/sample/search.hpp"

namespace parseval {

/// Looks for a counterexample, then for a proof, and then for one instance that the proof is about.
/// It passes only once the independent checker has accepted the certificate.
Finding prove(const Claim& claim, Session& session, const SearchOptions& options);

}  // namespace parseval
