#pragma once

#include "checks/decide/attempt/attempt.hpp"

namespace parseval {

/// A case that fails by itself when it lies in `folder`: the givens' values, the definitions that the
/// claim needs, and the claim as a check.
std::string counterexample_case(const Claim& claim, const ArithmeticChoice& choice, const Program& program,
                                const std::vector<NamedValue>& givens, const std::filesystem::path& folder);

}  // namespace parseval
