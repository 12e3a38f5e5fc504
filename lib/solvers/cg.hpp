// Conjugate gradients and steepest descent.
#pragma once

#include "parseval/solvers/run.hpp"

namespace parseval {

struct DescentOptions {
  Matrix x0{};       ///< Zero by default.
  Matrix precond{};  ///< K, for cg only.
  std::optional<Index> steps{};
};

/// x[k] = x[k−1] + alpha[k] p[k] and r[k] = b − A x[k], by its recurrence.
class DescentRun {
 public:
  Index steps() const { return history_.steps(); }
  Stop stop() const { return stop_; }
  /// For k from 0.
  Matrix x(Index k) const;
  Matrix r(Index k) const;
  /// For k from 1. p[k+1] = K⁻¹r[k] + beta[k] p[k].
  Matrix p(Index k) const;
  Matrix alpha(Index k) const;
  Matrix beta(Index k) const;

 private:
  enum class Method { conjugate, steepest };
  DescentRun(Method method, const Matrix& a, const Matrix& b, const DescentOptions& options);
  static History start(Method method, const Matrix& a, const Matrix& b, const DescentOptions& options);
  friend DescentRun cg(const Matrix& a, const Matrix& b, const DescentOptions& options);
  friend DescentRun steepest(const Matrix& a, const Matrix& b, const DescentOptions& options);

  History history_;
  Stop stop_ = Stop::solved;
  struct Scalars {
    Matrix alpha;
    Matrix rho;  ///< r'K⁻¹r after the step and before it, in one unit.
    Matrix earlier_rho;
  };
  std::vector<Scalars> scalars_;
};

/// A and K must be symmetric. A breakdown throws Undefined.
DescentRun cg(const Matrix& a, const Matrix& b, const DescentOptions& options = {});
/// The direction p[k] is r[k−1].
DescentRun steepest(const Matrix& a, const Matrix& b, const DescentOptions& options = {});

}  // namespace parseval
