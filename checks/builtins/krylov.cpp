#include "parseval/solvers/krylov.hpp"

#include "checks/builtins/groups.hpp"
#include "checks/builtins/runs.hpp"

namespace parseval {
namespace {

template <auto method>
Value solve_by(const Call& call) {
  const SolverCall given(call);
  return run_of(call, method(given.a, given.b, given.options));
}

Value run_gmres(const Call& call) {
  const SolverCall given(call);
  return run_of(call, gmres_method(given.a, given.b, given.options, call.optional_index("restart")));
}

/// Terms 1 to `last`, side by side.
Matrix terms(const Run& run, std::string_view field, Index rows, Index last) {
  std::vector<Matrix> all{zeros(run.method().system.a.arithmetic(), rows, 0)};
  for (Index k = 1; k <= last; ++k) all.push_back(run.term(field, k));
  return hcat(all);
}

Matrix orthogonal_basis(const Run& run) { return terms(run, "v", run.method().system.a.rows(), run.steps()); }
Matrix orthonormal_basis(const Run& run) {
  return terms(run, "q", run.method().system.a.rows(), run.steps());
}

Matrix tridiagonal_of(const Run& run) {
  const Arithmetic& arithmetic = run.method().system.a.arithmetic();
  const Index k = run.steps();
  if (k == 0) return zeros(arithmetic, 0, 0);
  Matrix on = diag(terms(run, "alpha", 1, k));
  if (k == 1) return on;
  std::vector<Matrix> roots;
  for (Index j = 1; j < k; ++j) roots.push_back(sqrt(run.term("beta", j)));
  const Matrix above =
      vcat({hcat({zeros(arithmetic, k - 1, 1), diag(vcat(roots))}), zeros(arithmetic, 1, k)});
  return on + above + transpose(above);
}

/// Every entry is computed, so that a case can check the zeros.
Matrix hessenberg_of(const Run& run) {
  const Matrix q = orthonormal_basis(run);
  return dot(q, run.method().system.a * q);
}

Value run_lanczos(const Call& call) {
  const SolverCall given(call);
  return run_of(call, lanczos_method(given.a, given.b, given.options.steps),
                {{"V", orthogonal_basis}, {"Q", orthonormal_basis}, {"T", tridiagonal_of}});
}

Value run_arnoldi(const Call& call) {
  const SolverCall given(call);
  return run_of(call, arnoldi_method(given.a, given.b, given.options.steps),
                {{"V", orthogonal_basis}, {"Q", orthonormal_basis}, {"H", hessenberg_of}});
}

}  // namespace

std::vector<Builtin> krylov_builtins() {
  return {
      {"cg(A, b; x0?, precond?, steps?)",
       "Conjugate gradients: x[0..], r[0..], p[1..], alpha[1..], beta[1..] and steps. With precond = K, p[1] "
       "= K⁻¹r[0], x[k] = x[k−1] + alpha[k] p[k] and p[k+1] = K⁻¹r[k] + beta[k] p[k]. For SciPy's M, write "
       "precond = inv(M).",
       "cg([3, 2; 2, 6], [2; -8]).x[2] == [2; -2]", solve_by<cg_method>},
      {"steepest(A, b; x0?, steps?)", "Steepest descent: x[0..], r[0..], alpha[1..] and steps.",
       "steepest([3, 2; 2, 6], [2; -8]).alpha[1] == 17/83", solve_by<steepest_method>},
      {"minres(A, b; x0?, precond?, steps?)",
       "MINRES, for a symmetric A that may be indefinite or singular: x[0..], r[0..] and steps. x[k] "
       "minimizes r'K⁻¹r over k Krylov directions. It ends at a solution, or else at a least-squares one.",
       "minres([0, 1; 1, 0], [1; 0]).x[2] == [0; 1]", solve_by<minres_method>},
      {"gmres(A, b; x0?, precond?, restart?, steps?)",
       "GMRES: x[0..], r[0..] and steps, which count the inner steps. x[k] minimizes |K⁻¹r| over the Krylov "
       "directions since the last restart; by default there is none. On a singular A it ends where a new "
       "direction adds nothing, and r may then not be zero.",
       "gmres([0, 1; -1, 0], [1; 0]).x[2] == [0; 1]", run_gmres},
      {"lsqr(A, b; x0?, precond?, steps?)",
       "LSQR, for an A of any shape: x[0..], r[0..] and steps. These are the iterates of CG on A'A x = A'b, "
       "which precond is for. It ends where A'r = 0.",
       "lsqr([1; 1], [1; 3]).x[1] == 2", solve_by<lsqr_method>},
      {"bicgstab(A, b; x0?, precond?, steps?)",
       "BiCGSTAB, with the shadow residual r[0] and K from the right: x[0..], r[0..], alpha[1..], "
       "omega[1..], "
       "the residual s[1..] of the half step, and steps. Where s[k] = 0, omega[k] = 0.",
       "bicgstab([2, 1; 0, 3], [1; 0]).x[1] == [1/2; 0]", solve_by<bicgstab_method>},
      {"lanczos(A, b; steps?)",
       "The Lanczos process, for a symmetric A: w[0] = b, v[k] = w[k−1], w[k] = A v[k] − alpha[k] v[k] − "
       "beta[k−1] v[k−1], beta[k] = |w[k]|²/|v[k]|², and steps. V has the columns v[k]. With square roots: "
       "q[k] = v[k]/|v[k]|, their matrix Q, and the tridiagonal T of alpha and √beta.",
       "lanczos([2, 3; 3, 5], [1; 0]).T == [2, 3; 3, 5]", run_lanczos},
      {"arnoldi(A, b; steps?)",
       "The Arnoldi process: w[0] = b, v[k] = w[k−1], w[k] is A v[k] made orthogonal to v[1..k], and steps. "
       "V, "
       "q[1..] and Q are as for lanczos, and H = Q'AQ.",
       "arnoldi([2, 3; 4, 5], [1; 0]).H == [2, 3; 4, 5]", run_arnoldi},
  };
}

}  // namespace parseval
