#include "parseval/solvers/cg.hpp"

namespace parseval {
namespace {

struct SteepestState {
  Matrix x, r, p, alpha, rho, rho_before;

  static std::span<const Part<SteepestState>> parts() {
    static constexpr Part<SteepestState> table[]{
        {&SteepestState::x, {.name = "x", .form = Form::column}},
        {&SteepestState::r, {.name = "r", .form = Form::column, .degree = 1}},
        {&SteepestState::alpha, {.name = "alpha", .form = Form::scalar, .first = 1}},
        {&SteepestState::p, {.name = "p", .form = Form::column, .first = 1, .degree = 1, .is_shown = false}},
        {nullptr,
         {.name = "beta", .form = Form::scalar, .first = 1, .is_shown = false},
         [](const SteepestState& now) { return now.rho / now.rho_before; }},
        {&SteepestState::rho, {.name = "rho", .form = Form::scalar, .degree = 2, .is_shown = false}},
        {&SteepestState::rho_before,
         {.name = "rho_before", .form = Form::scalar, .first = 1, .degree = 2, .is_shown = false}},
    };
    return table;
  }
};

class Steepest final : public Recurrence<SteepestState> {
 public:
  explicit Steepest(System given) : Recurrence("steepest", std::move(given)) {
    require_symmetric(system.a, "A");
  }

 private:
  void start(SteepestState& now, Step& step) const override {
    now.x = system.first_iterate();
    now.r = system.first_residual();
    step.keep_in_range(now.r);
    now.rho = dot(now.r, now.r);
  }

  void take(SteepestState& now, Step& step) const override {
    auto& [x, r, p, alpha, rho, rho_before] = now;
    step.keep_in_range(rho);
    step.nonzero(rho, "r'r = 0");
    p = r;
    Matrix ap = system.a * p;
    alpha = rho / step.nonzero(dot(p, ap), "p'Ap = 0");
    axpy(r, -alpha, std::move(ap));  // r = r − α Ap
    rho_before = rho;
    rho = dot(r, r);
    axpy(x, step.times_unit(alpha), p);  // x = x + α p
  }
};

}  // namespace

std::shared_ptr<const Method> steepest_method(const Matrix& a, const Matrix& b,
                                              const DescentOptions& options) {
  if (options.precond) throw Invalid("steepest takes no preconditioner");
  return std::make_shared<Steepest>(System(a, b, options.x0, options.steps));
}

}  // namespace parseval
