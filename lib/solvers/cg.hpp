// Conjugate gradients and steepest descent.
#pragma once

#include "parseval/solvers/run.hpp"

namespace parseval {

struct DescentOptions {
  Matrix x0{};       ///< Zero by default.
  Matrix precond{};  ///< K, which stands for A.
  std::optional<Index> steps{};
};

/// A and K must be symmetric.
std::shared_ptr<const Method> cg_method(const Matrix& a, const Matrix& b, const DescentOptions& options = {});
/// The direction p[k] is r[k−1].
std::shared_ptr<const Method> steepest_method(const Matrix& a, const Matrix& b,
                                              const DescentOptions& options = {});

class SolverRun {
 public:
  explicit SolverRun(std::shared_ptr<const Method> method)
      : run_(std::make_shared<const Run>(std::move(method))) {}

  Index steps() const { return run_->steps(); }
  Stop stop() const { return run_->stop(); }
  /// For k from 0. r[k] = b − A x[k], by its recurrence.
  Matrix x(Index k) const { return term("x", k); }
  Matrix r(Index k) const { return term("r", k); }
  /// Any field that docs/builtins.md gives the method.
  Matrix term(std::string_view field, Index k) const { return run_->term(field, k); }

 private:
  std::shared_ptr<const Run> run_;
};

/// For k from 1, x[k] = x[k−1] + alpha[k] p[k] and p[k+1] = K⁻¹r[k] + beta[k] p[k].
class DescentRun : public SolverRun {
 public:
  using SolverRun::SolverRun;

  Matrix p(Index k) const { return term("p", k); }
  Matrix alpha(Index k) const { return term("alpha", k); }
  Matrix beta(Index k) const { return term("beta", k); }
};

/// A breakdown throws Undefined.
inline DescentRun cg(const Matrix& a, const Matrix& b, const DescentOptions& options = {}) {
  return DescentRun(cg_method(a, b, options));
}
inline DescentRun steepest(const Matrix& a, const Matrix& b, const DescentOptions& options = {}) {
  return DescentRun(steepest_method(a, b, options));
}

}  // namespace parseval
