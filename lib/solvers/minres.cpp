// MINRES by directions whose images under A are orthogonal. Each direction comes from the last two, and not
// from the residual, so a step of length zero, as on an indefinite matrix, is no obstacle.
#include "parseval/solvers/krylov.hpp"
#include "parseval/solvers/preconditioner.hpp"

namespace parseval {
namespace {

struct MinresState {
  Matrix x, r, p, alpha, p_before, u, d, d_before;

  static std::span<const Part<MinresState>> parts() {
    static constexpr Part<MinresState> table[]{
        {&MinresState::x, {.name = "x", .form = Form::column}},
        {&MinresState::r, {.name = "r", .form = Form::column}},
        {&MinresState::p, {.name = "p", .form = Form::column, .degree = 1, .is_shown = false}},
        {&MinresState::alpha, {.name = "alpha", .form = Form::scalar, .first = 1, .is_shown = false}},
        {&MinresState::p_before,
         {.name = "p_before", .form = Form::column, .first = 1, .degree = 1, .is_shown = false}},
        {&MinresState::u, {.name = "u", .form = Form::column, .first = 1, .degree = 1, .is_shown = false}},
        {&MinresState::d, {.name = "d", .form = Form::scalar, .degree = 2, .is_shown = false}},
        {&MinresState::d_before,
         {.name = "d_before", .form = Form::scalar, .first = 1, .degree = 2, .is_shown = false}},
    };
    return table;
  }
};

class Minres final : public Recurrence<MinresState> {
 public:
  Minres(System given, const Matrix& precond)
      : Recurrence("minres", std::move(given)), k_(Preconditioner::symmetric(precond, system.a.height())) {
    require_symmetric(system.a, "A");
  }

  /// It is zero at a least-squares solution too, which is all that a singular system may have.
  std::pair<Matrix, Index> residual(const State& state) const override {
    return {system.a * k_(named(state).r), 0};
  }
  std::string_view end_reason() const override { return "no x has a smaller residual"; }

 private:
  void start(MinresState& now, Step& /*step*/) const override {
    now.x = system.first_iterate();
    now.r = system.first_residual();
    now.p = zeros(system.a.arithmetic(), system.a.height(), 1);
    now.d = constant(system.a.arithmetic(), 1);
  }

  void take(MinresState& now, Step& step) const override {
    auto& [x, r, p, alpha, p_before, u, d, d_before] = now;
    const Matrix w = step.is_first() ? Step::direction(k_(r)) : u;
    const Matrix aw = system.a * w;
    // p = w − γ p − σ p_before, where w = K⁻¹A p
    const Matrix next = step.is_first() ? w : w - (dot(aw, u) / d) * p - (d / d_before) * p_before;
    p_before = std::exchange(p, next);
    const Matrix ap = step.is_first() ? aw : Step::unless_rounding(system.a * p, aw);
    u = k_(ap);
    d_before = d;
    d = dot(ap, u);
    alpha = dot(r, u) / step.nonzero(d, k_ ? "p'AK⁻¹Ap = 0" : "A p = 0");
    axpy(r, -alpha, ap);  // r = r − α Ap
    axpy(x, alpha, p);    // x = x + α p
    step.keep_in_range(d);
  }

  Preconditioner k_;
};

}  // namespace

std::shared_ptr<const Method> minres_method(const Matrix& a, const Matrix& b, const DescentOptions& options) {
  return std::make_shared<Minres>(System(a, b, options.x0, options.steps), options.precond);
}

}  // namespace parseval
