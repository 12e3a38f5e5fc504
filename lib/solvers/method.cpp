#include "parseval/solvers/method.hpp"

#include <fmt/format.h>

namespace parseval {

void Step::break_down(std::string_view cause) const {
  throw Breakdown(fmt::format("{} breaks down at step {}: {}; steps = {} gets at the part before it", method,
                              k, cause, k - 1));
}

const Matrix& Step::nonzero(const Matrix& value, std::string_view cause) const {
  if (guards != nullptr) {
    guards->push_back({value});
  } else if (is_zero(value)) {
    break_down(cause);
  }
  return value;
}

bool Step::is_idle(const Matrix& numerator, const Matrix& denominator, std::string_view cause) const {
  if (guards != nullptr) guards->push_back({denominator, numerator});
  if (guards != nullptr || !is_zero(denominator)) return traces_idle;
  if (!is_zero(numerator) && !forgives) break_down(cause);
  return true;
}

void Step::end_if_zero(const Matrix& value) const {
  if (guards != nullptr) value.arithmetic().cannot(fmt::format("the long recurrence of {}", method));
  if (is_zero(value)) throw Exhausted();
}

Matrix Step::if_defined(const std::function<Matrix()>& compute) {
  try {
    return compute();
  } catch (const Undefined&) {
    return {};
  }
}

const Matrix& Step::present(const Matrix& value, std::string_view cause) const {
  if (!value) break_down(cause);
  return value;
}

void Step::keep_in_range(const Matrix& part) {
  Index change = 0;
  for (const auto& [held, degree] : parts_with_degrees) {
    if (held == &part) change = excess_exponent(part) / degree;
  }
  if (change == 0) return;
  for (const auto& [held, degree] : parts_with_degrees) {
    if (*held) *held = shifted(*held, -degree * change);
  }
  unit += change;
}

void Step::begin_anew() {
  for (const auto& [held, degree] : parts_with_degrees) *held = {};
  unit = 0;
}

System::System(Matrix a, Matrix b, Matrix x0, std::optional<Index> steps, Shape shape)
    : a(std::move(a)), b(std::move(b)), x0(std::move(x0)), steps(steps) {
  if (shape == Shape::square) require_square(this->a, "A");
  require_shape(this->b, this->a.height(), 1, "b");
  if (this->x0) require_shape(this->x0, this->a.width(), 1, "the starting point");
  if (steps && *steps < 0) throw Invalid("steps must not be negative");
}

Matrix System::first_iterate() const { return x0 ? x0.formed() : zeros(a.arithmetic(), a.width(), 1); }

std::size_t Method::field(std::string_view wanted) const {
  const auto& all = fields();
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Field& known) { return known.name == wanted; });
  if (found == all.end()) throw Invalid(fmt::format("{} has no field {}", name, wanted));
  return found - all.begin();
}

std::pair<Matrix, Index> Method::residual(const State& state) const {
  const std::size_t r = field("r");
  return {state.parts[r], fields()[r].degree * state.unit};
}

TracedStep trace_step(const Method& method, State before, bool idle) {
  TracedStep traced;
  Step step{.method = method.name, .k = before.k + 1, .guards = &traced.guards, .traces_idle = idle};
  traced.after = method.advance(std::move(before), std::move(step));
  return traced;
}

}  // namespace parseval
