#include "parseval/numbers/ball.hpp"

#include <flint/fmpq.h>

#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

Index precision_for(Index accuracy) {
  constexpr Index guard_bits = 16;  // Rounding then adds next to nothing to the radius.
  return std::min(std::clamp<Index>(accuracy, 0, Ball::precision()) + guard_bits, Ball::precision());
}

}  // namespace

double Ball::cost() { return 60 + product_cost(precision_, precision_) / 2; }

Ball::Ball(const Rational& value) : Ball() {
  arb_fmpz_div_fmpz(value_, value.numerator().raw(), value.denominator().raw(), precision_);
}

Ball::Ball(const RootSum& value) : Ball() {
  for (const Root& term : value.terms()) {
    const Ball coefficient(term.coefficient);
    *this =
        *this + (term.is_rational() ? coefficient : coefficient * from(arb_sqrt_fmpz, term.radicand.raw()));
  }
}

std::optional<int> Ball::sign() const {
  if (is_blank(*this)) return 0;
  if (!is_finite() || arb_contains_zero(value_) != 0) return std::nullopt;
  return arf_sgn(arb_midref(value_));
}

Ball Ball::midpoint() const {
  Ball result;
  arb_get_mid_arb(result.value_, value_);
  return result;
}

Ball Ball::lower() const {
  Ball result;
  arb_get_lbound_arf(arb_midref(result.value_), value_, precision_);
  return result;
}

Ball Ball::upper() const { return -(-*this).lower(); }

Ball Ball::bound() const {
  Ball result;
  arb_get_abs_ubound_arf(arb_midref(result.value_), value_, MAG_BITS);
  return result;
}

Rational Ball::fraction() const {
  if (arf_is_zero(arb_midref(value_)) != 0) return {};
  if (arf_is_finite(arb_midref(value_)) == 0 || std::abs(exponent()) > limits::power_bits)
    throw Undecided("this number would be longer than the limit of " + std::to_string(limits::power_bits) +
                    " bits");
  Integer mantissa;
  Integer shift;
  arf_get_fmpz_2exp(mantissa.raw(), shift.raw(), arb_midref(value_));
  return dyadic(mantissa, *shift.small());
}

// Any ball that is accurate to 2p bits holds a fraction of p bits.
std::optional<Rational> Ball::likely_fraction() const {
  if (!is_finite()) return std::nullopt;
  if (sign().value_or(0) == 0) return Rational();
  const Index bits = std::min(accuracy(), arb_bits(value_) + 64);
  const BallPrecision precision(bits + 64);
  const Rational low = lower().fraction();
  const Rational high = upper().fraction();
  Integer above;
  Integer below;
  _fmpq_simplest_between(above.raw(), below.raw(), low.numerator().raw(), low.denominator().raw(),
                         high.numerator().raw(), high.denominator().raw());
  constexpr Index spare_bits = 20;
  if (above.bits() + below.bits() + spare_bits > accuracy()) return std::nullopt;
  return Rational(above, below);
}

template <>
double Ball::rounded() const {
  return arf_get_d(arb_midref(value_), ARF_RND_NEAR);
}

template <>
WideFloat Ball::rounded() const {
  return WideFloat::from(arf_get_mpfr, arb_midref(value_));
}

std::string Ball::str() const {
  constexpr Index digits = 6;
  char* const text = arb_get_str(value_, digits, 0);
  std::string result(text);
  flint_free(text);
  return result;
}

Ball operator*(const Ball& a, const Ball& b) {
  Ball result;
  arb_mul(result.raw(), a.raw(), b.raw(), precision_for(std::min(a.accuracy(), b.accuracy())));
  return result;
}

Ball fused(const Ball& sum, const Ball& a, const Ball& b) {
  const Index accuracy = std::max(sum.accuracy(), std::min(a.accuracy(), b.accuracy()));
  Ball result;
  arb_fma(result.raw(), a.raw(), b.raw(), sum.raw(), precision_for(accuracy));
  return result;
}

Ball apply(RealFunction function, const Ball& a) {
  constexpr double multiplications_in_a_series = 30;
  if (function >= RealFunction::exp) charge(multiplications_in_a_series * Ball::cost());
  Ball result;
  switch (function) {
    case RealFunction::negation: arb_neg(result.raw(), a.raw()); return result;
    case RealFunction::abs: arb_abs(result.raw(), a.raw()); return result;
    case RealFunction::reciprocal: return Ball::from(arb_inv, a.raw());
    case RealFunction::sqrt: return Ball::from(arb_sqrtpos, a.raw());
    case RealFunction::exp: return Ball::from(arb_exp, a.raw());
    case RealFunction::log: return Ball::from(arb_log, a.raw());
    case RealFunction::log10: return Ball::from(arb_log_base_ui, a.raw(), 10);
    case RealFunction::sin: return Ball::from(arb_sin, a.raw());
    case RealFunction::cos: return Ball::from(arb_cos, a.raw());
  }
  throw std::logic_error("an unknown function");
}

Ball scalbln(const Ball& a, long exponent) {
  Ball result;
  arb_mul_2exp_si(result.raw(), a.raw(), exponent);
  return result;
}

int certain_sign(const Ball& a) {
  if (const auto sign = a.sign()) return *sign;
  throw Undecided("a ball is too wide to tell a number from zero");
}

}  // namespace parseval
