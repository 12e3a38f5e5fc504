#include "checks/builtins/groups.hpp"
#include "checks/evaluate/operators.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/spectral.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/transcendental.hpp"

namespace parseval {
namespace {

template <RealFunction function>
Value transcendental(const Call& call) {
  return function_of(function, call.scalar(0));
}

Value chi2quantile(const Call& call) {
  const Matrix probability = call.scalar(0);
  const Matrix degrees = call.scalar(1);
  return call.arithmetic.approximation(call.expr.name, [&](Index bits) {
    return chi2_quantile_approximation(value_of(probability).rational().value(),
                                       value_of(degrees).rational().value(), bits);
  });
}

/// Of each entry. In floating point the result stays a float, since it is no more certain than its argument.
Value floor_of(const Value& value, const Arithmetic& arithmetic) {
  if (std::holds_alternative<Integer>(value) || std::holds_alternative<Zero>(value)) return value;
  const Matrix exact = convert(as_matrix(value, arithmetic, "this argument"), exact_arithmetic());
  if (exact.is_scalar() && !arithmetic.takes_tolerance()) return floor(value_of(exact));
  const auto whole =
      map_nonzeros(exact_entries(exact), [](Index, Index, const Surd& entry) { return floor(entry); });
  return convert(exact_matrix(whole), arithmetic);
}

Value floor(const Call& call) { return floor_of(call.value(0), call.arithmetic); }

Value ceil(const Call& call) {
  return negated(floor_of(negated(call.value(0), call.arithmetic), call.arithmetic), call.arithmetic);
}

Value mod(const Call& call) {
  const Value x = call.value(0);
  const Value m = call.value(1);
  as_scalar(m, call.arithmetic, "the modulus");
  if (std::holds_alternative<Integer>(x) && std::holds_alternative<Integer>(m) &&
      !is_zero(std::get<Integer>(m)))
    return Integer::from(fmpz_fdiv_r, std::get<Integer>(x).raw(), std::get<Integer>(m).raw());
  const Value times = floor_of(apply(Operator::over, x, m, call.arithmetic), call.arithmetic);
  return apply(Operator::minus, x, apply(Operator::times, m, times, call.arithmetic), call.arithmetic);
}

/// A residue has no whole part, so modular arithmetic computes the call exactly.
template <Value (*compute)(const Call&)>
Value on_values(const Call& call) {
  if (call.arithmetic.shows_values()) return compute(call);
  const Context exact = call.context.in(exact_arithmetic());
  return converted(compute(Call(call.expr, exact)), call.arithmetic);
}

}  // namespace

std::vector<Builtin> number_builtins() {
  return {
      {"sqrt(x)", "The square root of a number that is not negative.", "sqrt(3 + 2 * sqrt(2)) == 1 + sqrt(2)",
       [](const Call& call) -> Value { return sqrt(call.scalar(0)); }},
      {"abs(X)", "The magnitude of each entry.", "abs([1, -2]) == [1, 2]",
       [](const Call& call) { return magnitude(call.value(0), call.arithmetic); }},
      {"floor(X)", "Each entry, rounded down to a whole number.", "floor([7/2, -7/2]) == [3, -4]",
       on_values<floor>},
      {"ceil(X)", "Each entry, rounded up.", "ceil(sqrt(2)) == 2", on_values<ceil>},
      {"mod(X, m)", "X − m * floor(X / m), which has the sign of m. Undefined for m = 0.", "mod(-1, 3) == 2",
       on_values<mod>},
      light({"pi", "π.", "3.14 < pi < 22/7",
             [](const Call& call) -> Value { return constant(call.arithmetic, pi()); }}),
      {"exp(x)", "The exponential.", "2.718 < exp(1) < 2.719", transcendental<RealFunction::exp>},
      {"log(x)", "The natural logarithm.", "log(6) == log(2) + log(3)", transcendental<RealFunction::log>},
      {"log10(x)", "The decimal logarithm.", "log10(1000) == 3", transcendental<RealFunction::log10>},
      {"sin(x)", "The sine, of radians.", "sin(pi / 6) == 1/2", transcendental<RealFunction::sin>},
      {"cos(x)", "The cosine.", "cos(pi / 7) - cos(2 * pi / 7) + cos(3 * pi / 7) == 1/2",
       transcendental<RealFunction::cos>},
      {"chi2quantile(p, dof)",
       "The value that a χ² variable stays below with probability p. Floating point only.",
       "abs(float64(chi2quantile(0.9, 27)) - 36.7412) < 1e-4", chi2quantile},
  };
}

}  // namespace parseval
