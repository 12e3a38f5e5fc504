// How condition() chooses its actions.
#pragma once

#include "parseval/matrix/matrix.hpp"

namespace parseval {

/// Chooses the actions s.
struct Policy {
  /// The action of step k, from 1.
  std::function<Matrix(Index k, const Matrix& residual)> action;
  /// How many fixed actions there are; nothing if they follow the residual, and so end with it.
  std::optional<Index> count;
  /// Whether `action` may be called again at any later time, and gives the same. If not, the run keeps every
  /// action.
  bool is_repeatable = false;
};

Policy greedy_policy();
Policy coordinate_policy(const Arithmetic& arithmetic, Index size);
/// Seeded integer actions that are independent by construction: modulo 2 they are the coordinates.
Policy random_policy(const Arithmetic& arithmetic, Index size, std::uint64_t seed);
/// The columns of a matrix.
Policy fixed_policy(const Matrix& actions);

/// The same actions, each asked for once and then kept, unless the policy is repeatable already.
Policy made_repeatable(Policy policy);

}  // namespace parseval
