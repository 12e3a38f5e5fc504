// Arb's certified balls: a midpoint and a radius, between whose ends the true number lies.
#pragma once

#include "parseval/numbers/real_function.hpp"
#include "parseval/numbers/roots.hpp"
#include "parseval/numbers/wide_float.hpp"

#if __FLINT_VERSION >= 3
#include <flint/arb.h>
#else
#include <arb.h>
#endif

namespace parseval {

/// Operations round the midpoint to this thread's current precision, and widen the radius to match.
class Ball {
 public:
  /// Makes `bits` the precision on this thread.
  static void use_precision(Index bits) { precision_ = bits; }
  static Index precision() { return precision_; }
  /// Of one multiplication at that precision, for the work budget.
  static double cost();

  Ball() { arb_init(value_); }
  // These four are exact.
  Ball(Index value) : Ball() { arb_set_si(value_, value); }
  explicit Ball(const Integer& value) : Ball() { arb_set_fmpz(value_, value.raw()); }
  template <std::floating_point Builtin>
  explicit Ball(Builtin value) : Ball() {
    arb_set_d(value_, value);
  }
  explicit Ball(const WideFloat& value) : Ball() { arf_set_mpfr(arb_midref(value_), value.raw()); }
  explicit Ball(const Rational& value);
  explicit Ball(const RootSum& value);
  Ball(const Ball& other) : Ball() { arb_set(value_, other.value_); }
  Ball(Ball&& other) noexcept : value_{*other.value_} { arb_init(other.value_); }
  Ball& operator=(Ball other) noexcept {
    std::swap(*value_, *other.value_);
    return *this;
  }
  ~Ball() { arb_clear(value_); }

  /// It holds every number.
  static Ball unknown() {
    Ball result;
    arb_zero_pm_inf(result.value_);
    return result;
  }

  arb_ptr raw() { return value_; }
  arb_srcptr raw() const { return value_; }

  /// Wraps an Arb function whose first argument is its result and whose last is the precision.
  template <class Function, class... Arguments>
  static Ball from(Function function, Arguments... arguments) {
    Ball result;
    function(result.value_, arguments..., precision_);
    return result;
  }

  bool is_finite() const { return arb_is_finite(value_) != 0; }
  /// Nothing if it holds zero and other numbers too.
  std::optional<int> sign() const;
  /// The bits of the midpoint that the radius leaves standing.
  Index accuracy() const { return arb_rel_accuracy_bits(value_); }
  /// The magnitude of the midpoint is below 2 to this power. It is clamped to ±2⁶⁰.
  Index exponent() const { return arf_abs_bound_lt_2exp_si(arb_midref(value_)); }

  // These four are single numbers.
  Ball midpoint() const;
  Ball lower() const;
  Ball upper() const;
  /// A short number that no magnitude in the ball exceeds.
  Ball bound() const;

  /// By the greatest magnitude in `error`.
  void widen(const Ball& error) { arb_add_error(value_, error.value_); }
  /// The midpoint. Throws Undecided if it is not finite, or would be longer than limits::power_bits.
  Rational fraction() const;
  /// The simplest fraction in it, if that is far too short to be there by chance.
  std::optional<Rational> likely_fraction() const;
  /// The midpoint, rounded to a double or a WideFloat.
  template <class Float>
  Float rounded() const;
  /// "[1.4 +/- 0.02]"
  std::string str() const;

  /// Whether it is the single number zero.
  friend bool is_blank(const Ball& a) { return arb_is_zero(a.value_) != 0; }

 private:
  static inline thread_local constinit Index precision_ = 64;
  arb_t value_;
};

using BallPrecision = ScopedPrecision<Ball>;

inline Ball operator+(const Ball& a, const Ball& b) { return Ball::from(arb_add, a.raw(), b.raw()); }
inline Ball operator-(const Ball& a, const Ball& b) { return Ball::from(arb_sub, a.raw(), b.raw()); }
inline Ball operator/(const Ball& a, const Ball& b) { return Ball::from(arb_div, a.raw(), b.raw()); }
// These two keep no more digits than their operands make certain.
Ball operator*(const Ball& a, const Ball& b);
/// sum + a · b
Ball fused(const Ball& sum, const Ball& a, const Ball& b);
Ball apply(RealFunction function, const Ball& a);
inline Ball operator-(const Ball& a) { return apply(RealFunction::negation, a); }
inline Ball reciprocal(const Ball& a) { return apply(RealFunction::reciprocal, a); }
/// a · 2^exponent
Ball scalbln(const Ball& a, long exponent);
inline Ball larger(const Ball& a, const Ball& b) { return Ball::from(arb_max, a.raw(), b.raw()); }
inline void add_product(Ball& sum, const Ball& a, const Ball& b) {
  arb_addmul(sum.raw(), a.raw(), b.raw(), Ball::precision());
}

// These speak of the true numbers, and throw Undecided where the balls are too wide to tell.
int certain_sign(const Ball& a);
inline bool is_zero(const Ball& a) { return certain_sign(a) == 0; }
inline bool operator==(const Ball& a, const Ball& b) { return is_zero(a - b); }

}  // namespace parseval
