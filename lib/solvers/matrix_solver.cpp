#include "parseval/solvers/matrix_solver.hpp"

#include <fmt/format.h>

namespace parseval {
namespace {

constexpr std::string_view singular_mean = "the mean after step {} is singular";

struct Learning {
  Matrix x, r, s, y, mean, w, h;

  static std::span<const Part<Learning>> parts() {
    static constexpr Part<Learning> table[]{
        {&Learning::x, {.name = "x", .form = Form::column}},
        {&Learning::r, {.name = "r", .form = Form::column}},
        {&Learning::s, {.name = "s", .form = Form::column, .first = 1}},
        {&Learning::y, {.name = "y", .form = Form::column, .first = 1}},
        {&Learning::mean, {.name = "mean", .form = Form::square}},
        {&Learning::w, {.name = "W", .form = Form::square}},
        {&Learning::h, {.name = "H", .form = Form::square, .if_absent = singular_mean}},
    };
    return table;
  }
};

class MatrixSolver final : public Recurrence<Learning> {
 public:
  MatrixSolver(System given, Model model, Matrix mean, Matrix w, Symmetry symmetry)
      : Recurrence("matrix_solver", std::move(given)),
        of_inverse_(model == Model::inverse),
        mean_(std::move(mean)),
        w_(std::move(w)),
        symmetry_(symmetry) {
    require_matrix_prior(system.a.height(), mean_, w_, symmetry);
    if (symmetry == Symmetry::symmetric) require_symmetric(system.a, "A of a symmetric model");
  }

 private:
  void start(Learning& now, Step& /*step*/) const override {
    now.mean = mean_;
    now.w = w_;
    now.h = of_inverse_ ? mean_ : Step::if_defined([&] { return inverse(mean_); });
    if (!system.x0 && !now.h) throw Undefined(fmt::format(singular_mean, 0));
    now.x = system.x0 ? system.x0.formed() : now.h * system.b;
    now.r = system.b - system.a * now.x;
  }

  void take(Learning& now, Step& step) const override {
    auto& [x, r, s, y, mean, w, h] = now;
    // d = H r, s = d (d'r) / (d'Ad), y = A s
    const Matrix d =
        parseval::named(Step::direction(step.present(h, "the mean is singular") * Step::direction(r)), "d");
    const Matrix ad = system.a * d;
    const Matrix curvature = step.nonzero(dot(d, ad), "d'Ad = 0");
    const Matrix length = dot(d, r) / curvature;
    s = length * d;
    y = length * ad;
    // Conditioning the last belief on the new pair gives the belief given all pairs.
    const MatrixBelief belief = step.defined(
        [&] {
          return MatrixBelief(of_inverse_ ? now.y : now.s, of_inverse_ ? now.s : now.y, now.mean, now.w,
                              symmetry_);
        },
        "the Gram matrix of the observations is singular");
    x = x + s;
    r = r - y;
    mean = belief.mean();
    w = belief.w();
    h = of_inverse_ ? mean : Step::if_defined([&] { return belief.inverse(now.h); });
  }

  bool of_inverse_;
  Matrix mean_;
  Matrix w_;
  Symmetry symmetry_;
};

}  // namespace

std::shared_ptr<const Method> matrix_solver_method(const Matrix& a, const Matrix& b, Model model,
                                                   const Matrix& mean, const Matrix& w,
                                                   const MatrixSolverOptions& options) {
  return std::make_shared<MatrixSolver>(System(a, b, options.x0, options.steps), model, mean, w,
                                        options.symmetry);
}

Matrix MatrixSolverRun::h(Index k) const {
  if (Matrix estimate = estimates.at(k)) return estimate;
  throw Undefined(fmt::format(singular_mean, k));
}

MatrixSolverRun matrix_solver(const Matrix& a, const Matrix& b, Model model, const Matrix& mean,
                              const Matrix& w, const MatrixSolverOptions& options) {
  const auto run = std::make_shared<const Run>(matrix_solver_method(a, b, model, mean, w, options));
  const auto series = [&](std::string_view name) { return series_of(run, name); };
  return {series("x"), series("r"), series("mean"), series("W"),
          series("s"), series("y"), series("H"),    run->stop()};
}

}  // namespace parseval
