// The Arnoldi process, with vectors that are not normalized.
#include "parseval/solvers/basis.hpp"
#include "parseval/solvers/krylov.hpp"

namespace parseval {
namespace {

struct ArnoldiState {
  Matrix v, w, d, projector;

  static std::span<const Part<ArnoldiState>> parts() {
    static constexpr Part<ArnoldiState> table[]{
        {&ArnoldiState::v, {.name = "v", .form = Form::column, .first = 1, .degree = 1}},
        {&ArnoldiState::w, {.name = "w", .form = Form::column, .degree = 1}},
        normalized_part<ArnoldiState>,
        {&ArnoldiState::d, {.name = "d", .form = Form::scalar, .degree = 2, .is_shown = false}},
        {&ArnoldiState::projector, {.name = "P", .form = Form::square, .is_shown = false}},
    };
    return table;
  }
};

class Arnoldi final : public BasisProcess<ArnoldiState> {
 public:
  explicit Arnoldi(System given) : BasisProcess("arnoldi", std::move(given)) {}

 private:
  void start(ArnoldiState& now, Step& step) const override {
    set_next(now, system.b.formed(), step);
    now.projector = identity(system.a.arithmetic(), system.a.height());
  }

  void take(ArnoldiState& now, Step& step) const override {
    auto& [v, w, d, projector] = now;
    v = w;
    projector = rank_one_update(projector, v, -step.nonzero(d, "v'v = 0"));  // P = I − Σ vⱼvⱼ'/(vⱼ'vⱼ)
    const Matrix av = system.a * v;
    Matrix rest = av;
    for (int pass = 0; pass < Step::passes_of_gram_schmidt(v); ++pass) rest = projector * rest;
    set_next(now, Step::unless_rounding(rest, av), step);  // w = P A v
  }
};

}  // namespace

std::shared_ptr<const Method> arnoldi_method(const Matrix& a, const Matrix& b, std::optional<Index> steps) {
  return std::make_shared<Arnoldi>(System(a, b, {}, steps));
}

}  // namespace parseval
