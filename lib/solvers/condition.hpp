// A Gaussian belief about the solution of A x = b, conditioned on one projection s'A x = s'b at a time.
// It never calls CG or a short recurrence: that it agrees with them is what cases check.
#pragma once

#include "parseval/solvers/policy.hpp"
#include "parseval/solvers/series.hpp"

namespace parseval {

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
  Series<Observation> observations;  ///< Step k is observations[k − 1].
  Series<Matrix> mu;                 ///< From step 0.
  Series<Matrix> sigma;              ///< From step 0; each is kept as the prior and a low-rank update.
  Stop stop = Stop::solved;

  Index steps() const { return static_cast<Index>(observations.size()); }
};

/// The prior covariance must be symmetric; A need not be.
std::shared_ptr<const Method> condition_method(const Matrix& a, const Matrix& b, const Matrix& prior,
                                               const Policy& policy, const ConditionOptions& options = {});
ConditionRun condition(const Matrix& a, const Matrix& b, const Matrix& prior, const Policy& policy,
                       const ConditionOptions& options = {});

}  // namespace parseval
