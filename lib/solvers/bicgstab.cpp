// Van der Vorst's BiCGSTAB: half a step of BiCG, and half a step that minimizes the residual.
#include "parseval/solvers/krylov.hpp"
#include "parseval/solvers/preconditioner.hpp"

namespace parseval {
namespace {

struct BicgstabState {
  Matrix x, r, p, v, s, rho, alpha, omega;

  static std::span<const Part<BicgstabState>> parts() {
    static constexpr Part<BicgstabState> table[]{
        {&BicgstabState::x, {.name = "x", .form = Form::column}},
        {&BicgstabState::r, {.name = "r", .form = Form::column, .degree = 1}},
        {&BicgstabState::p, {.name = "p", .form = Form::column, .first = 1, .degree = 1, .is_shown = false}},
        {&BicgstabState::v, {.name = "v", .form = Form::column, .first = 1, .degree = 1, .is_shown = false}},
        {&BicgstabState::s, {.name = "s", .form = Form::column, .first = 1, .degree = 1}},
        {&BicgstabState::rho,
         {.name = "rho", .form = Form::scalar, .first = 1, .degree = 1, .is_shown = false}},
        {&BicgstabState::alpha, {.name = "alpha", .form = Form::scalar, .first = 1}},
        {&BicgstabState::omega, {.name = "omega", .form = Form::scalar, .first = 1}},
    };
    return table;
  }
};

class Bicgstab final : public Recurrence<BicgstabState> {
 public:
  Bicgstab(System given, const Matrix& precond)
      : Recurrence("bicgstab", std::move(given)),
        k_(Preconditioner::general(precond, system.a.height())),
        shadow_(Step::direction(system.first_residual())) {}

 private:
  void start(BicgstabState& now, Step& /*step*/) const override {
    now.x = system.first_iterate();
    now.r = system.first_residual();
  }

  void take(BicgstabState& now, Step& step) const override {
    auto& [x, r, p, v, s, rho, alpha, omega] = now;
    step.keep_in_range(r);
    const Matrix rho_before = std::exchange(rho, dot(shadow_, r));
    step.nonzero(rho, "r[0]'r = 0");
    // p = r + β (p − ω v)
    p = step.is_first() ? r : r + (rho / rho_before * alpha / step.nonzero(omega, "ω = 0")) * (p - omega * v);
    const Matrix p_solved = k_(p);
    v = system.a * p_solved;
    alpha = rho / step.nonzero(dot(shadow_, v), "r[0]'Ap = 0");
    s = r - alpha * v;
    const Matrix s_solved = k_(s);
    const Matrix t = system.a * s_solved;
    const Matrix length = dot(t, t);
    // Where the first half has solved the system, the second has nothing to do.
    omega = step.is_idle(dot(s, s), length, "A s = 0") ? zeros(s.arithmetic(), 1, 1) : dot(t, s) / length;
    r = s - omega * t;
    x = x + step.times_unit(alpha) * p_solved + step.times_unit(omega) * s_solved;
  }

  Preconditioner k_;
  Matrix shadow_;
};

}  // namespace

std::shared_ptr<const Method> bicgstab_method(const Matrix& a, const Matrix& b,
                                              const DescentOptions& options) {
  return std::make_shared<Bicgstab>(System(a, b, options.x0, options.steps), options.precond);
}

}  // namespace parseval
