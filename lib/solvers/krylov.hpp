// Krylov methods other than CG, and the two bases that they rest on. None takes a square root.
#pragma once

#include "parseval/solvers/cg.hpp"

namespace parseval {

/// For a symmetric A and K. x[k] minimizes r'K⁻¹r. The run ends where A K⁻¹r = 0.
std::shared_ptr<const Method> minres_method(const Matrix& a, const Matrix& b,
                                            const DescentOptions& options = {});
/// x[k] minimizes |K⁻¹r|, over the steps since the last restart.
std::shared_ptr<const Method> gmres_method(const Matrix& a, const Matrix& b,
                                           const DescentOptions& options = {},
                                           std::optional<Index> restart = {});
/// For an A of any shape. x[k] minimizes |r|, and K stands for A'A. The run ends where A'r = 0.
std::shared_ptr<const Method> lsqr_method(const Matrix& a, const Matrix& b,
                                          const DescentOptions& options = {});
/// K acts from the right, and the shadow residual is r[0].
std::shared_ptr<const Method> bicgstab_method(const Matrix& a, const Matrix& b,
                                              const DescentOptions& options = {});

/// Orthogonal vectors v[1..] that span b, A b, A²b, …, and q[k] = v[k] / |v[k]|.
std::shared_ptr<const Method> lanczos_method(const Matrix& a, const Matrix& b,
                                             std::optional<Index> steps = {});
std::shared_ptr<const Method> arnoldi_method(const Matrix& a, const Matrix& b,
                                             std::optional<Index> steps = {});

/// A breakdown throws Undefined.
inline SolverRun minres(const Matrix& a, const Matrix& b, const DescentOptions& options = {}) {
  return SolverRun(minres_method(a, b, options));
}
inline SolverRun gmres(const Matrix& a, const Matrix& b, const DescentOptions& options = {},
                       std::optional<Index> restart = {}) {
  return SolverRun(gmres_method(a, b, options, restart));
}
inline SolverRun lsqr(const Matrix& a, const Matrix& b, const DescentOptions& options = {}) {
  return SolverRun(lsqr_method(a, b, options));
}
inline SolverRun bicgstab(const Matrix& a, const Matrix& b, const DescentOptions& options = {}) {
  return SolverRun(bicgstab_method(a, b, options));
}

}  // namespace parseval
