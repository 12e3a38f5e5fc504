// The iterates of LSQR, by the recurrences of CGLS.
#include "parseval/solvers/krylov.hpp"
#include "parseval/solvers/preconditioner.hpp"

namespace parseval {
namespace {

struct LsqrState {
  Matrix x, r, s, z, p, alpha, rho, rho_before;

  static std::span<const Part<LsqrState>> parts() {
    static constexpr Part<LsqrState> table[]{
        {&LsqrState::x, {.name = "x", .form = Form::unknowns}},
        {&LsqrState::r, {.name = "r", .form = Form::column, .degree = 1}},
        {&LsqrState::s, {.name = "s", .form = Form::unknowns, .degree = 1, .is_shown = false}},
        {&LsqrState::z, {.name = "z", .form = Form::unknowns, .degree = 1, .is_shown = false}},
        {&LsqrState::p, {.name = "p", .form = Form::unknowns, .first = 1, .degree = 1, .is_shown = false}},
        {&LsqrState::alpha, {.name = "alpha", .form = Form::scalar, .first = 1, .is_shown = false}},
        {&LsqrState::rho, {.name = "rho", .form = Form::scalar, .degree = 2, .is_shown = false}},
        {&LsqrState::rho_before,
         {.name = "rho_before", .form = Form::scalar, .first = 1, .degree = 2, .is_shown = false}},
    };
    return table;
  }
};

class Lsqr final : public Recurrence<LsqrState> {
 public:
  Lsqr(System given, const Matrix& precond)
      : Recurrence("lsqr", std::move(given)),
        a_transposed_(transpose(system.a)),
        k_(Preconditioner::symmetric(precond, system.a.width())) {}

  std::pair<Matrix, Index> residual(const State& state) const override {
    return {named(state).s, state.unit};
  }
  std::string_view end_reason() const override { return "A'r is zero"; }

 private:
  void start(LsqrState& now, Step& step) const override {
    now.x = system.first_iterate();
    now.r = system.first_residual();
    step.keep_in_range(now.r);
    now.s = a_transposed_ * now.r;
    step.keep_in_range(now.s);
    now.rho = dot(now.s, k_.apply(now.s, now.z));
  }

  void take(LsqrState& now, Step& step) const override {
    auto& [x, r, s, z, p, alpha, rho, rho_before] = now;
    step.keep_in_range(rho);
    step.nonzero(rho, k_ ? "s'K⁻¹s = 0 for s = A'r" : "A'r = 0");
    if (step.is_first()) {
      p = k_ ? z : s;
    } else {
      aypx(p, rho / rho_before, k_ ? z : s);  // p = z + β p
    }
    const Matrix ap = system.a * p;
    // s'p is ρ. But once rounding is all that is left of s, ρ would lead away from the solution.
    alpha = dot(s, p) / step.nonzero(dot(ap, ap), "A p = 0");
    axpy(r, -alpha, ap);  // r = r − α Ap
    s = a_transposed_ * r;
    rho_before = rho;
    rho = dot(s, k_.apply(s, z));
    axpy(x, step.times_unit(alpha), p);  // x = x + α p
  }

  Matrix a_transposed_;
  Preconditioner k_;
};

}  // namespace

std::shared_ptr<const Method> lsqr_method(const Matrix& a, const Matrix& b, const DescentOptions& options) {
  return std::make_shared<Lsqr>(System(a, b, options.x0, options.steps, System::Shape::any), options.precond);
}

}  // namespace parseval
