// Why a claim missed its floating-point tolerance.
#pragma once

#include "checks/decide/attempt/claim.hpp"

namespace parseval {

struct Diagnosis {
  enum class Kind { identity_is_false, rounding, undefined, unknown };
  Kind kind = Kind::unknown;
  std::string text;
};

/// Asks modular, then exact, then ever wider arithmetic, each within a budget of work.
/// `miss` is the attempt in `format`, on the givens that are in `session`.
Diagnosis diagnose(const Claim& claim, const Arithmetic& format, const Attempt& miss, const Session& session);

}  // namespace parseval
