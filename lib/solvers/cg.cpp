#include "parseval/solvers/cg.hpp"

#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

/// The parts of a state: z = K⁻¹r, and rho = r'z after this step and after the one before.
/// In floating point r, z and p are kept in a unit of 2^exponent, so that ρ and p'Ap stay inside the range.
enum Part {
  iterate,
  residual,
  preconditioned,
  rho,
  earlier_rho,
  direction,
  step_length,
  exponent,
  part_count
};

Index exponent_of(const History::State& state) {
  return state[exponent] ? value_of(state[exponent]).rational()->numerator().small().value() : 0;
}

/// Makes the unit 2^change times as large.
void change_unit(History::State& state, Index change) {
  if (change == 0) return;
  for (const Part part : {residual, preconditioned, direction, rho, earlier_rho}) {
    if (state[part])
      state[part] = shifted(state[part], part == rho || part == earlier_rho ? -2 * change : -change);
  }
  state[exponent] = constant(exact_arithmetic(), exponent_of(state) + change);
}

void require_taken(Index k, Index steps) {
  if (k < 1 || k > steps)
    throw Invalid("step " + std::to_string(k) + " is not among the steps 1.." + std::to_string(steps));
}

}  // namespace

History DescentRun::start(Method method, const Matrix& a, const Matrix& b, const DescentOptions& options) {
  require_system(a, b, options.x0);
  require_symmetric(a, "A");
  Matrix k_inverse;
  if (options.precond) {
    if (method == Method::steepest) throw Invalid("steepest takes no preconditioner");
    require_shape(options.precond, a.rows(), a.rows(), "the preconditioner");
    require_symmetric(options.precond, "the preconditioner");
    k_inverse = inverse(options.precond);
  }
  const char* const name = method == Method::conjugate ? "cg" : "steepest";

  const auto advance = [=](History::State now, Index k) {
    change_unit(now, excess_exponent(now[rho]) / 2);
    Matrix& p = now[direction];
    Matrix& r = now[residual];
    Matrix z = std::move(now[preconditioned]);
    if (is_zero(now[rho])) break_down(name, k, k_inverse ? "r'K⁻¹r = 0" : "r'r = 0");
    // p = z + β p, with β = ρₖ₋₁ / ρₖ₋₂
    p = k == 1 || method == Method::steepest ? z : add_multiple(z, now[rho] / now[earlier_rho], std::move(p));
    z = {};
    // α = ρ / p'Ap
    Matrix ap = a * p;
    const Matrix curvature = dot(p, ap);
    if (is_zero(curvature)) break_down(name, k, "p'Ap = 0");
    const Matrix& alpha = now[step_length] = now[rho] / curvature;
    // r = r − α Ap, z = K⁻¹r, ρ = r'z, x = x + α p
    r = add_multiple(std::move(r), -alpha, std::move(ap));
    now[preconditioned] = k_inverse ? k_inverse * r : r;
    now[earlier_rho] = std::exchange(now[rho], dot(r, now[preconditioned]));
    now[iterate] = add_multiple(std::move(now[iterate]), shifted(alpha, exponent_of(now)), p);
    return now;
  };

  History::State first(part_count);
  first[iterate] = options.x0 ? options.x0.formed() : zeros(a.arithmetic(), a.rows(), 1);
  first[residual] = options.x0 ? b - a * first[iterate] : b.formed();
  change_unit(first, excess_exponent(first[residual]));
  first[preconditioned] = k_inverse ? k_inverse * first[residual] : first[residual];
  first[rho] = dot(first[residual], first[preconditioned]);
  return {std::move(first), advance};
}

DescentRun::DescentRun(Method method, const Matrix& a, const Matrix& b, const DescentOptions& options)
    : history_(start(method, a, b, options)) {
  const Index limit = step_limit(options.steps, a.rows());
  const auto now = [&]() -> const History::State& { return history_.at(steps()); };
  const auto solved = a.arithmetic().stopping_test(now()[residual]);
  const Index first_exponent = exponent_of(now());
  while (solved(now()[residual], exponent_of(now()) - first_exponent, Arithmetic::Fall::complete) !=
         Answer::yes) {
    if (steps() == limit) {
      stop_ = Stop::step_limit;
      break;
    }
    history_.take_step();
    scalars_.push_back({now()[step_length], now()[rho], now()[earlier_rho]});
  }
}

Matrix DescentRun::x(Index k) const { return history_.at(k)[iterate]; }

Matrix DescentRun::r(Index k) const {
  const History::State& state = history_.at(k);
  return shifted(state[residual], exponent_of(state));
}

Matrix DescentRun::p(Index k) const {
  require_taken(k, steps());
  const History::State& state = history_.at(k);
  return shifted(state[direction], exponent_of(state));
}

Matrix DescentRun::alpha(Index k) const {
  require_taken(k, steps());
  return scalars_[k - 1].alpha;
}

Matrix DescentRun::beta(Index k) const {
  require_taken(k, steps());
  return scalars_[k - 1].rho / scalars_[k - 1].earlier_rho;
}

DescentRun cg(const Matrix& a, const Matrix& b, const DescentOptions& options) {
  return {DescentRun::Method::conjugate, a, b, options};
}

DescentRun steepest(const Matrix& a, const Matrix& b, const DescentOptions& options) {
  return {DescentRun::Method::steepest, a, b, options};
}

}  // namespace parseval
