#include "parseval/numbers/transcendental.hpp"

#include <boost/math/distributions/chi_squared.hpp>
#include <map>

#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/wide_float.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

WideFloat with_guard_bits(const Rational& x, Index bits) {
  WideFloat::use_precision(bits + 64);
  return nearest<WideFloat>(x.numerator(), x.denominator());
}

/// Of a function that takes about so many multiplications at this precision.
void charge_for(double multiplications, Index bits) {
  charge(multiplications * product_cost(bits + 64, bits + 64));
}

}  // namespace

Rational function_approximation(RealFunction function, const Rational& x, Index bits) {
  using Mpfr = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  static const std::map<RealFunction, Mpfr> functions{{RealFunction::exp, mpfr_exp},
                                                      {RealFunction::log, mpfr_log},
                                                      {RealFunction::log10, mpfr_log10},
                                                      {RealFunction::sin, mpfr_sin},
                                                      {RealFunction::cos, mpfr_cos}};
  charge_for(150, bits);
  return exact_value(WideFloat::from(functions.at(function), with_guard_bits(x, bits).raw()));
}

// Boost.Math gives a start in double precision, and Newton's method on the incomplete gamma function
// refines it. Instantiating Boost.Math for MPFR would compute its constants at every start of the program.
Rational chi2_quantile_approximation(const Rational& probability, const Rational& degrees, Index bits) {
  if (probability.sign() < 0 || probability >= 1 || degrees.sign() <= 0) {
    throw Undefined("chi2quantile(p, dof) needs 0 <= p < 1 and dof > 0");
  }
  if (is_zero(probability)) return {};
  const Rational tail = dyadic(1, -50);
  if (degrees < Rational(1, 2) || degrees > 100'000 || probability < tail || probability > 1 - tail) {
    throw Undecided(
        "chi2quantile takes from 1/2 to 100,000 degrees of freedom, and a p at least 1e-15 from 0 and 1");
  }
  charge_for(200.0 * static_cast<double>(bits), bits);
  const auto as_double = [](const Rational& x) { return nearest<double>(x.numerator(), x.denominator()); };
  const double start =
      boost::math::quantile(boost::math::chi_squared(as_double(degrees)), as_double(probability));

  // Solves Γ(a, x) = (1 − p) Γ(a) for x, half the quantile. The slope of the left side is −x^(a−1) e^(−x).
  const WideFloat a = with_guard_bits(degrees / 2, bits + 64);
  const WideFloat target = with_guard_bits(1 - probability, bits + 64) * WideFloat::from(mpfr_gamma, a.raw());
  WideFloat x(start / 2);
  for (Index right_bits = 4; right_bits < 2 * (bits + 64); right_bits *= 2) {
    const WideFloat slope =
        WideFloat::from(mpfr_pow, x.raw(), (a - 1).raw()) * WideFloat::from(mpfr_exp, (-x).raw());
    x = x + (WideFloat::from(mpfr_gamma_inc, a.raw(), x.raw()) - target) / slope;
  }
  return 2 * exact_value(x);
}

}  // namespace parseval
