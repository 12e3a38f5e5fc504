// A Gaussian belief about the solution of A x = b, conditioned on one projection s'A x = s'b at a time.
// It never calls CG or a short recurrence: that it agrees with them is what cases check.
#pragma once

#include "parseval/solvers/run.hpp"

namespace parseval {

/// Chooses the actions s.
struct Policy {
  /// The action of step k, from 1.
  std::function<Matrix(Index k, const Matrix& residual)> action;
  /// How many fixed actions there are; nothing if they follow the residual, and so end with it.
  std::optional<Index> count;
};

Policy greedy_policy();
Policy coordinate_policy(const Arithmetic& arithmetic, Index size);
/// Seeded integer actions that are independent by construction: modulo 2 they are the coordinates.
Policy random_policy(const Arithmetic& arithmetic, Index size, std::uint64_t seed);
/// The columns of a matrix.
Policy fixed_policy(const Matrix& actions);

struct ConditionOptions {
  Matrix mean{};        ///< Zero by default.
  bool forget = false;  ///< Every step starts from the prior covariance.
  std::optional<Index> steps{};
};

struct Projection {
  Matrix s;  ///< The action.
  Matrix y;  ///< A's
  Matrix u;  ///< Σy
  Matrix d;  ///< y'u
  Matrix e;  ///< s'b − y'μ
};

struct Observation : Projection {
  /// The same for the multiple of the action that was used. In floating point that is a power of two which
  /// keeps d and e inside the range; the belief does not depend on it.
  Projection used;

  /// u / √d and e / √d; undefined where d = 0.
  Matrix v() const;
  Matrix xi() const;
};

struct ConditionRun {
  std::vector<Observation> observations;  ///< Step k is observations[k − 1].
  std::vector<Matrix> mu;                 ///< From step 0.
  std::vector<Matrix> sigma;              ///< From step 0; each is kept as the prior and a low-rank update.
  Stop stop = Stop::solved;

  Index steps() const { return static_cast<Index>(observations.size()); }
};

/// The prior covariance must be symmetric; A need not be.
ConditionRun condition(const Matrix& a, const Matrix& b, const Matrix& prior, const Policy& policy,
                       const ConditionOptions& options = {});

}  // namespace parseval
