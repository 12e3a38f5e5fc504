#pragma once

#include <compare>
#include <concepts>

#include "parseval/numbers/rational.hpp"

namespace parseval {

/// A binary float with this thread's current precision; every operation is correctly rounded by MPFR.
/// Boost's mpfr_float cannot serve here: it sets precision in decimal digits, and for all threads at once.
class WideFloat {
 public:
  /// Makes `bits` the precision of new values on this thread.
  static void use_precision(Index bits) { precision_ = bits; }
  static Index precision() { return precision_; }

  WideFloat() : WideFloat(0) {}
  WideFloat(Index value) {
    mpfr_init2(value_, precision_);
    mpfr_set_si(value_, value, MPFR_RNDN);
  }
  template <std::floating_point Builtin>
  explicit WideFloat(Builtin value) : WideFloat() {
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  WideFloat(const WideFloat& other) {
    mpfr_init2(value_, mpfr_get_prec(other.value_));
    mpfr_set(value_, other.value_, MPFR_RNDN);
  }
  WideFloat(WideFloat&& other) noexcept : value_{*other.value_} { other.value_->_mpfr_d = nullptr; }
  WideFloat& operator=(WideFloat other) noexcept {
    std::swap(*value_, *other.value_);
    return *this;
  }
  ~WideFloat() {
    if (value_->_mpfr_d != nullptr) mpfr_clear(value_);
  }

  mpfr_ptr raw() { return value_; }
  mpfr_srcptr raw() const { return value_; }

  /// Wraps an MPFR function whose first argument is its result and whose last is the rounding mode.
  template <class Function, class... Arguments>
  static WideFloat from(Function function, Arguments... arguments) {
    WideFloat result;
    function(result.value_, arguments..., MPFR_RNDN);
    return result;
  }

  friend WideFloat operator+(const WideFloat& a, const WideFloat& b) {
    return from(mpfr_add, a.raw(), b.raw());
  }
  friend WideFloat operator-(const WideFloat& a, const WideFloat& b) {
    return from(mpfr_sub, a.raw(), b.raw());
  }
  friend WideFloat operator*(const WideFloat& a, const WideFloat& b) {
    return from(mpfr_mul, a.raw(), b.raw());
  }
  friend WideFloat operator/(const WideFloat& a, const WideFloat& b) {
    return from(mpfr_div, a.raw(), b.raw());
  }
  WideFloat& operator+=(const WideFloat& b) { return *this = *this + b; }
  WideFloat& operator-=(const WideFloat& b) { return *this = *this - b; }
  WideFloat& operator*=(const WideFloat& b) { return *this = *this * b; }
  WideFloat& operator/=(const WideFloat& b) { return *this = *this / b; }
  friend WideFloat operator-(const WideFloat& a) { return from(mpfr_neg, a.raw()); }
  friend WideFloat abs(const WideFloat& a) { return from(mpfr_abs, a.raw()); }
  friend WideFloat sqrt(const WideFloat& a) { return from(mpfr_sqrt, a.raw()); }
  friend WideFloat scalbln(const WideFloat& a, long exponent) {
    return from(mpfr_mul_2si, a.raw(), exponent);
  }
  friend Index ilogb(const WideFloat& a) { return mpfr_get_exp(a.raw()) - 1; }
  friend bool operator==(const WideFloat& a, const WideFloat& b) {
    return mpfr_equal_p(a.raw(), b.raw()) != 0;
  }
  friend std::partial_ordering operator<=>(const WideFloat& a, const WideFloat& b) {
    return mpfr_unordered_p(a.raw(), b.raw()) != 0 ? std::partial_ordering::unordered
                                                   : mpfr_cmp(a.raw(), b.raw()) <=> 0;
  }
  friend bool isnan(const WideFloat& a) { return mpfr_nan_p(a.raw()); }
  friend bool isinf(const WideFloat& a) { return mpfr_inf_p(a.raw()); }
  friend bool is_zero(const WideFloat& a) { return mpfr_zero_p(a.raw()); }
  friend bool isfinite(const WideFloat& a) { return mpfr_number_p(a.raw()) != 0; }

  /// sum + a·b with two roundings, like the other formats, and with no allocation.
  friend void add_product(WideFloat& sum, const WideFloat& a, const WideFloat& b);

 private:
  static inline thread_local constinit Index precision_ = 53;
  mpfr_t value_;
};

/// Sets the precision of a kind of number on this thread, for its own lifetime.
template <class Number>
class ScopedPrecision {
 public:
  explicit ScopedPrecision(Index bits = Number::precision()) : before_(Number::precision()) {
    Number::use_precision(bits);
  }
  ScopedPrecision(const ScopedPrecision&) = delete;
  ScopedPrecision& operator=(const ScopedPrecision&) = delete;
  ~ScopedPrecision() { Number::use_precision(before_); }

 private:
  Index before_;
};
using WidePrecision = ScopedPrecision<WideFloat>;

/// numerator / denominator, rounded to the nearest float, double or WideFloat. Ties go to even.
template <class Float>
Float nearest(const Integer& numerator, const Integer& denominator);

/// The fraction that a float is. Throws NotFinite.
Rational exact_value(const WideFloat& value);
Rational exact_value(double value);

}  // namespace parseval
