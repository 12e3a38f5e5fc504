// GMRES by directions p whose images q = K⁻¹A p are orthogonal. Each direction comes from the last image, and
// not from the residual, so the run goes on through any stagnation.
#include "parseval/solvers/krylov.hpp"
#include "parseval/solvers/preconditioner.hpp"

namespace parseval {
namespace {

struct GmresState {
  Matrix x, r, q, h;

  static std::span<const Part<GmresState>> parts() {
    static constexpr Part<GmresState> table[]{
        {&GmresState::x, {.name = "x", .form = Form::column}},
        {&GmresState::r, {.name = "r", .form = Form::column}},
        {&GmresState::q, {.name = "q", .form = Form::column, .first = 1, .is_shown = false, .is_held = true}},
        {&GmresState::h, {.name = "H", .form = Form::square, .first = 1, .is_shown = false}},
    };
    return table;
  }
};

class Gmres final : public Recurrence<GmresState> {
 public:
  Gmres(System given, const Matrix& precond, std::optional<Index> restart)
      : Recurrence("gmres", std::move(given)),
        k_(Preconditioner::general(precond, system.a.height())),
        restart_(restart.value_or(Arithmetic::unlimited)) {
    if (restart_ < 1) throw Invalid("restart must be at least 1");
  }

 private:
  void start(GmresState& now, Step& /*step*/) const override {
    now.x = system.first_iterate();
    now.r = system.first_residual();
  }

  void take(GmresState& now, Step& step) const override {
    auto& [x, r, q, h] = now;
    const Matrix z = k_(r);
    const bool opens_a_cycle = (step.k - 1) % restart_ == 0;
    if (opens_a_cycle) h = zeros(system.a.arithmetic(), system.a.height(), system.a.height());
    // H = Σ pⱼqⱼ'/(qⱼ'qⱼ) over the cycle, so p − H q has an image that is orthogonal to every qⱼ.
    Matrix p = Step::direction(opens_a_cycle ? z : q);
    Matrix ap = system.a * p;
    const Matrix before = q = k_(ap);
    for (int pass = 0; !opens_a_cycle && pass < Step::passes_of_gram_schmidt(p); ++pass) {
      p = p - h * q;
      ap = system.a * p;
      q = k_(ap);
    }
    step.end_if_zero(Step::unless_rounding(q, before));
    const Matrix d = dot(q, q);
    const Matrix alpha = dot(q, z) / d;
    axpy(r, -alpha, ap);  // r = r − α Ap
    axpy(x, alpha, p);    // x = x + α p
    h = low_rank_update(h, p / d, q);
  }

  Preconditioner k_;
  Index restart_;
};

}  // namespace

std::shared_ptr<const Method> gmres_method(const Matrix& a, const Matrix& b, const DescentOptions& options,
                                           std::optional<Index> restart) {
  return std::make_shared<Gmres>(System(a, b, options.x0, options.steps), options.precond, restart);
}

}  // namespace parseval
