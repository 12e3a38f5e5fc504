// The Lanczos process, with vectors that are not normalized.
#include "parseval/solvers/basis.hpp"
#include "parseval/solvers/krylov.hpp"

namespace parseval {
namespace {

struct LanczosState {
  Matrix v, w, alpha, beta, d, d_before;

  static std::span<const Part<LanczosState>> parts() {
    static constexpr Part<LanczosState> table[]{
        {&LanczosState::v, {.name = "v", .form = Form::column, .first = 1, .degree = 1}},
        {&LanczosState::w, {.name = "w", .form = Form::column, .degree = 1}},
        {&LanczosState::alpha, {.name = "alpha", .form = Form::scalar, .first = 1}},
        {&LanczosState::beta, {.name = "beta", .form = Form::scalar, .first = 1}},
        normalized_part<LanczosState>,
        {&LanczosState::d, {.name = "d", .form = Form::scalar, .degree = 2, .is_shown = false}},
        {&LanczosState::d_before,
         {.name = "d_before", .form = Form::scalar, .first = 1, .degree = 2, .is_shown = false}},
    };
    return table;
  }
};

class Lanczos final : public BasisProcess<LanczosState> {
 public:
  explicit Lanczos(System given) : BasisProcess("lanczos", std::move(given)) {
    require_symmetric(system.a, "A");
  }

 private:
  void start(LanczosState& now, Step& step) const override { set_next(now, system.b.formed(), step); }

  void take(LanczosState& now, Step& step) const override {
    auto& [v, w, alpha, beta, d, d_before] = now;
    const Matrix aw = system.a * w;
    const Matrix rest = step.is_first() ? aw : aw - beta * v;
    v = w;
    d_before = step.nonzero(d, "v'v = 0");
    alpha = dot(v, rest) / d;
    set_next(now, Step::unless_rounding(rest - alpha * v, aw), step);  // w = A v − α v − β v_before
    beta = d / d_before;
  }
};

}  // namespace

std::shared_ptr<const Method> lanczos_method(const Matrix& a, const Matrix& b, std::optional<Index> steps) {
  return std::make_shared<Lanczos>(System(a, b, {}, steps));
}

}  // namespace parseval
