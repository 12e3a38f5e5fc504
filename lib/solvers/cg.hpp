// Conjugate gradients and steepest descent.
#pragma once

#include "parseval/solvers/run.hpp"

namespace parseval {

struct DescentOptions {
  Matrix x0{};       ///< Zero by default.
  Matrix precond{};  ///< K, for cg only.
  std::optional<Index> steps{};
};

/// A and K must be symmetric.
std::shared_ptr<const Method> cg_method(const Matrix& a, const Matrix& b, const DescentOptions& options = {});
/// The direction p[k] is r[k−1].
std::shared_ptr<const Method> steepest_method(const Matrix& a, const Matrix& b,
                                              const DescentOptions& options = {});

/// x[k] = x[k−1] + alpha[k] p[k] and r[k] = b − A x[k], by its recurrence.
class DescentRun {
 public:
  explicit DescentRun(std::shared_ptr<const Method> method)
      : run_(std::make_shared<const Run>(std::move(method))) {}

  Index steps() const { return run_->steps(); }
  Stop stop() const { return run_->stop(); }
  /// For k from 0.
  Matrix x(Index k) const { return run_->term("x", k); }
  Matrix r(Index k) const { return run_->term("r", k); }
  /// For k from 1. p[k+1] = K⁻¹r[k] + beta[k] p[k].
  Matrix p(Index k) const { return run_->term("p", k); }
  Matrix alpha(Index k) const { return run_->term("alpha", k); }
  Matrix beta(Index k) const { return run_->term("beta", k); }

 private:
  std::shared_ptr<const Run> run_;
};

/// A breakdown throws Undefined.
inline DescentRun cg(const Matrix& a, const Matrix& b, const DescentOptions& options = {}) {
  return DescentRun(cg_method(a, b, options));
}
inline DescentRun steepest(const Matrix& a, const Matrix& b, const DescentOptions& options = {}) {
  return DescentRun(steepest_method(a, b, options));
}

}  // namespace parseval
