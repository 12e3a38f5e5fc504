#include "parseval/solvers/matrix_solver.hpp"

#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/activity.hpp"

namespace parseval {
namespace {

/// A singular mean is a breakdown only if another step follows.
template <class Compute>
Matrix if_defined(Compute compute) {
  try {
    return compute();
  } catch (const Undefined&) {
    return {};
  }
}

Matrix near_one(const Matrix& x) { return shifted(x, -excess_exponent(x)); }

struct Step {
  Matrix s;
  Matrix y;
  MatrixBelief belief;
};

Step take_step(const Matrix& a, Model model, Symmetry symmetry, const MatrixSolverRun& run, Index k) {
  const Matrix& h = run.estimates.back();
  const Matrix& r = run.r.back();
  if (!h) break_down("matrix_solver", k, "the mean is singular");

  // d = H r, s = d (d'r) / (d'Ad), in which the length of d cancels.
  const Matrix d = near_one(h * near_one(r));
  const Matrix ad = a * d;
  const Matrix curvature = dot(d, ad);
  if (is_zero(curvature)) break_down("matrix_solver", k, "d'Ad = 0");
  const Matrix length = dot(d, r) / curvature;
  const Matrix s = length * d;
  const Matrix y = length * ad;

  // Conditioning the last belief on the new pair gives the belief given all pairs.
  try {
    return {s,
            y,
            {model == Model::matrix ? s : y, model == Model::matrix ? y : s, run.mean.back(), run.w.back(),
             symmetry}};
  } catch (const Undefined&) {
    break_down("matrix_solver", k, "the Gram matrix of the observations is singular");
  }
}

}  // namespace

Matrix MatrixSolverRun::h(Index k) const {
  if (!estimates.at(k)) throw Undefined("the mean after step " + std::to_string(k) + " is singular");
  return estimates[k];
}

MatrixSolverRun matrix_solver(const Matrix& a, const Matrix& b, Model model, const Matrix& mean,
                              const Matrix& w, const MatrixSolverOptions& options) {
  require_system(a, b, options.x0);
  require_matrix_prior(a.rows(), mean, w, options.symmetry);
  if (options.symmetry == Symmetry::symmetric) require_symmetric(a, "A of a symmetric model");
  const Index limit = step_limit(options.steps, a.rows());

  MatrixSolverRun run;
  run.mean = {mean};
  run.w = {w};
  run.estimates = {model == Model::inverse ? mean : if_defined([&] { return inverse(mean); })};
  run.x = {options.x0 ? options.x0.formed() : run.h(0) * b};
  run.r = {b - a * run.x.back()};
  const auto solved = a.arithmetic().stopping_test(run.r.back());
  for (Index k = 1; solved(run.r.back(), 0, Arithmetic::Fall::complete) != Answer::yes; ++k) {
    if (k > limit) {
      run.stop = Stop::step_limit;
      break;
    }
    activity().step.store(k, std::memory_order_relaxed);
    const Matrix h = run.estimates.back();
    std::optional<Step> step;
    try {
      step.emplace(take_step(a, model, options.symmetry, run, k));
    } catch (const Undefined&) {
      if (has_converged(solved, run.r.back())) break;
      throw;
    }
    const auto& [s, y, belief] = *step;
    run.s.push_back(s);
    run.y.push_back(y);
    run.x.push_back(run.x.back() + s);
    run.r.push_back(run.r.back() - y);
    run.mean.push_back(belief.mean());
    run.w.push_back(belief.w());
    run.estimates.push_back(model == Model::inverse ? belief.mean()
                                                    : if_defined([&] { return step->belief.inverse(h); }));
  }
  return run;
}

}  // namespace parseval
