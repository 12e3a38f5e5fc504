#include "parseval/solvers/condition.hpp"

namespace parseval {
namespace {

/// x / √d
Matrix standardized(const Matrix& x, const Matrix& d) {
  if (d.arithmetic().is_zero(d) == Answer::yes) throw Undefined("a step with d = 0 has no v or xi");
  return x / sqrt(d);
}

struct Belief {
  Matrix s, y, u, d, e, mu, sigma;

  static std::span<const Part<Belief>> parts() {
    static constexpr Part<Belief> table[]{
        {&Belief::s, {.name = "s", .form = Form::column, .first = 1, .degree = 1}},
        {&Belief::y, {.name = "y", .form = Form::column, .first = 1, .degree = 1}},
        {&Belief::u, {.name = "u", .form = Form::column, .first = 1, .degree = 1, .is_held = true}},
        {&Belief::d, {.name = "d", .form = Form::scalar, .first = 1, .degree = 2}},
        {&Belief::e, {.name = "e", .form = Form::scalar, .first = 1, .degree = 1}},
        {nullptr,
         {.name = "v", .form = Form::column, .first = 1},
         [](const Belief& now) { return standardized(now.u, now.d); }},
        {nullptr,
         {.name = "xi", .form = Form::scalar, .first = 1},
         [](const Belief& now) { return standardized(now.e, now.d); }},
        {&Belief::mu, {.name = "mu", .form = Form::column}},
        {&Belief::sigma, {.name = "Sigma", .form = Form::square}},
    };
    return table;
  }
};

class Conditioning final : public Recurrence<Belief> {
 public:
  Conditioning(System given, Matrix prior, Policy policy, bool forget)
      : Recurrence("condition", std::move(given)),
        prior_(std::move(prior)),
        policy_(std::move(policy)),
        forget_(forget) {
    require_shape(prior_, system.a.height(), system.a.height(), "the prior");
    require_symmetric(prior_, "the prior");
    a_transposed_ = transpose(system.a);
  }

  std::pair<Matrix, Index> residual(const State& state) const override {
    return {system.b - system.a * named(state).mu, 0};
  }
  bool reads_residual() const override { return !policy_.count; }
  std::optional<Index> fixed_steps() const override { return policy_.count; }

 private:
  void start(Belief& now, Step& /*step*/) const override {
    now.mu = system.first_iterate();
    now.sigma = prior_;
  }

  void take(Belief& now, Step& step) const override {
    auto& [s, y, u, d, e, mu, sigma] = now;
    const Matrix before = forget_ ? prior_ : sigma;
    step.begin_anew();  // The belief does not depend on the length of the action.
    s = policy_.action(step.k, step.residual);
    require_shape(s, system.a.height(), 1, "each action");
    step.keep_in_range(s);
    y = a_transposed_ * s;
    step.keep_in_range(y);
    u = before * y;
    d = dot(y, u);
    e = dot(s, system.b) - dot(y, mu);
    if (step.is_idle(e, d, "the belief is certain of this projection (d = 0) and wrong about it (e ≠ 0)"))
      return;
    axpy(mu, e / d, u);                      // μ = μ + u e/d
    sigma = rank_one_update(before, u, -d);  // Σ = Σ − u u'/d
  }

  Matrix prior_;
  Matrix a_transposed_;
  Policy policy_;
  bool forget_;
};

}  // namespace

std::shared_ptr<const Method> condition_method(const Matrix& a, const Matrix& b, const Matrix& prior,
                                               const Policy& policy, const ConditionOptions& options) {
  return std::make_shared<Conditioning>(System(a, b, options.mean, options.steps), prior,
                                        made_repeatable(policy), options.forget);
}

Matrix Observation::v() const { return standardized(used.u, used.d); }
Matrix Observation::xi() const { return standardized(used.e, used.d); }

ConditionRun condition(const Matrix& a, const Matrix& b, const Matrix& prior, const Policy& policy,
                       const ConditionOptions& options) {
  const auto run = std::make_shared<const Run>(condition_method(a, b, prior, policy, options));
  const auto observation = [run](Index before) {
    const auto term = [&](std::string_view name) { return run->term(name, before + 1); };
    const Belief used = Conditioning::named(run->state(before + 1));
    return Observation{{term("s"), term("y"), term("u"), term("d"), term("e")},
                       {used.s, used.y, used.u, used.d, used.e}};
  };
  return {{run->steps(), observation}, series_of(run, "mu"), series_of(run, "Sigma"), run->stop()};
}

}  // namespace parseval
