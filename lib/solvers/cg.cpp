#include "parseval/solvers/cg.hpp"

#include "parseval/solvers/preconditioner.hpp"

namespace parseval {
namespace {

struct CgState {
  Matrix x, r, z, p, alpha, rho, rho_before;

  static std::span<const Part<CgState>> parts() {
    static constexpr Part<CgState> table[]{
        {&CgState::x, {.name = "x", .form = Form::column}},
        {&CgState::r, {.name = "r", .form = Form::column, .degree = 1}},
        {&CgState::alpha, {.name = "alpha", .form = Form::scalar, .first = 1}},
        {&CgState::p, {.name = "p", .form = Form::column, .first = 1, .degree = 1}},
        {nullptr,
         {.name = "beta", .form = Form::scalar, .first = 1},
         [](const CgState& now) { return now.rho / now.rho_before; }},
        {&CgState::z, {.name = "z", .form = Form::column, .degree = 1, .is_shown = false}},
        {&CgState::rho, {.name = "rho", .form = Form::scalar, .degree = 2, .is_shown = false}},
        {&CgState::rho_before,
         {.name = "rho_before", .form = Form::scalar, .first = 1, .degree = 2, .is_shown = false}},
    };
    return table;
  }
};

class Cg final : public Recurrence<CgState> {
 public:
  Cg(System given, const Matrix& precond) : Recurrence("cg", std::move(given)) {
    require_symmetric(system.a, "A");
    k_ = Preconditioner::symmetric(precond, system.a.height());
  }

 private:
  void start(CgState& now, Step& step) const override {
    now.x = system.first_iterate();
    now.r = system.first_residual();
    step.keep_in_range(now.r);
    now.rho = dot(now.r, k_.apply(now.r, now.z));
  }

  void take(CgState& now, Step& step) const override {
    auto& [x, r, z, p, alpha, rho, rho_before] = now;
    step.keep_in_range(rho);
    step.nonzero(rho, k_ ? "r'K⁻¹r = 0" : "r'r = 0");
    if (step.is_first()) {
      p = k_ ? z : r;
    } else {
      aypx(p, rho / rho_before, k_ ? z : r);  // p = z + β p
    }
    const Matrix ap = system.a * p;
    alpha = rho / step.nonzero(dot(p, ap), "p'Ap = 0");
    axpy(r, -alpha, ap);  // r = r − α Ap
    rho_before = rho;
    rho = dot(r, k_.apply(r, z));
    axpy(x, step.times_unit(alpha), p);  // x = x + α p
  }

  Preconditioner k_;
};

}  // namespace

std::shared_ptr<const Method> cg_method(const Matrix& a, const Matrix& b, const DescentOptions& options) {
  return std::make_shared<Cg>(System(a, b, options.x0, options.steps), options.precond);
}

}  // namespace parseval
