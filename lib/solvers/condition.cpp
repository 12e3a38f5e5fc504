#include "parseval/solvers/condition.hpp"

#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/activity.hpp"

namespace parseval {
namespace {

Matrix standard_deviation(const Matrix& d) {
  if (is_zero(d)) throw Undefined("a step with d = 0 has no v or xi");
  return sqrt(d);
}

Observation observe(const Matrix& action, const Matrix& a_transposed, const Matrix& b, const Matrix& mu,
                    const Matrix& sigma) {
  const Index of_action = excess_exponent(action);
  const Matrix image = a_transposed * shifted(action, -of_action);
  const Index of_image = excess_exponent(image);
  const Index exponent = of_action + of_image;

  const Matrix s = shifted(action, -exponent);
  const Matrix y = shifted(image, -of_image);
  const Matrix u = sigma * y;
  const Matrix d = dot(y, u);
  const Matrix e = dot(s, b) - dot(y, mu);
  return {
      {action, shifted(y, exponent), shifted(u, exponent), shifted(d, 2 * exponent), shifted(e, exponent)},
      {s, y, u, d, e}};
}

}  // namespace

Policy greedy_policy() {
  return {[](Index, const Matrix& residual) { return residual; }, std::nullopt};
}

Policy coordinate_policy(const Arithmetic& arithmetic, Index size) {
  return {
      [&arithmetic, size](Index k, const Matrix&) { return convert(unit_vector(size, k - 1), arithmetic); },
      size};
}

Policy random_policy(const Arithmetic& arithmetic, Index size, std::uint64_t seed) {
  const auto action = [&arithmetic, size, seed](Index k, const Matrix&) {
    Random random(seed, k);
    return convert(Rational(2) * random_integers(size, 1, -4, 4, random) + unit_vector(size, k - 1),
                   arithmetic);
  };
  return {action, size};
}

Policy fixed_policy(const Matrix& actions) {
  return {[actions](Index k, const Matrix&) {
            return block(actions, {0, actions.rows()}, {k - 1, 1});
          },
          actions.cols()};
}

Matrix Observation::v() const { return used.u / standard_deviation(used.d); }
Matrix Observation::xi() const { return used.e / standard_deviation(used.d); }

ConditionRun condition(const Matrix& a, const Matrix& b, const Matrix& prior, const Policy& policy,
                       const ConditionOptions& options) {
  require_system(a, b, options.mean);
  require_shape(prior, a.rows(), a.rows(), "the prior");
  require_symmetric(prior, "the prior");
  const Matrix a_transposed = transpose(a);
  const Index limit = step_limit(options.steps, policy.count.value_or(a.rows()));

  ConditionRun run{{}, {options.mean ? options.mean.formed() : zeros(a.arithmetic(), a.rows(), 1)}, {prior}};
  const auto solved = a.arithmetic().stopping_test(b - a * run.mu.front());
  for (Index k = 1;; ++k) {
    const Matrix mu = run.mu.back();
    const Matrix sigma = options.forget ? prior : run.sigma.back();
    const Matrix residual = policy.count ? Matrix() : b - a * mu;
    if (policy.count ? k > *policy.count : solved(residual, 0, Arithmetic::Fall::complete) == Answer::yes) {
      run.stop = policy.count ? Stop::actions_used : Stop::solved;
      return run;
    }
    if (k > limit) {
      run.stop = Stop::step_limit;
      return run;
    }
    activity().step.store(k, std::memory_order_relaxed);

    const Matrix action = policy.action(k, residual);
    require_shape(action, a.rows(), 1, "each action");
    const Observation observation = observe(action, a_transposed, b, mu, sigma);
    const auto& [s, y, u, d, e] = observation.used;
    if (is_zero(d) && !is_zero(e)) {
      if (!has_converged(solved, b - a * mu))
        break_down("condition", k,
                   "the belief is certain of this projection (d = 0) and wrong about it (e ≠ 0)");
      if (!policy.count) return run;
    }
    run.observations.push_back(observation);
    if (is_zero(d)) {
      run.mu.push_back(mu);
      run.sigma.push_back(run.sigma.back());
      continue;
    }
    // μ = μ + u e/d, Σ = Σ − u u'/d
    run.mu.push_back(add_multiple(mu, e / d, u));
    run.sigma.push_back(low_rank_update(sigma, u / -d, u));
  }
}

}  // namespace parseval
