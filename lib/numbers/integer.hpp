#pragma once

// GMP and MPFR come first: FLINT 3 declares its conversions only when it sees them.
#include <gmp.h>
#include <mpfr.h>

#include <flint/fmpz.h>

#include <bit>
#include <compare>
#include <optional>
#include <string>
#include <utility>

#include "parseval/runtime/limits.hpp"

namespace parseval {

/// An integer of any length: one word while it is small, a GMP integer beyond.
class Integer {
 public:
  Integer() = default;
  Integer(Index value) { fmpz_init_set_si(&value_, value); }
  Integer(const Integer& other) { fmpz_init_set(&value_, &other.value_); }
  Integer(Integer&& other) noexcept : value_(std::exchange(other.value_, 0)) {}
  Integer& operator=(Integer other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Integer() { fmpz_clear(&value_); }

  fmpz* raw() { return &value_; }
  const fmpz* raw() const { return &value_; }

  bool is_small() const { return !COEFF_IS_MPZ(value_); }
  bool is_one() const { return value_ == 1; }
  int sign() const { return fmpz_sgn(&value_); }
  Index bits() const {
    if (is_small()) return static_cast<Index>(std::bit_width(static_cast<std::uint64_t>(std::abs(value_))));
    const Index limbs = std::abs(COEFF_TO_PTR(value_)->_mp_size);
    return 64 * limbs - std::countl_zero(COEFF_TO_PTR(value_)->_mp_d[limbs - 1]);
  }
  /// The value, if its magnitude is below 2⁶².
  std::optional<Index> small() const { return is_small() ? std::optional<Index>(value_) : std::nullopt; }
  std::string str() const;

  friend bool is_zero(const Integer& a) { return a.value_ == 0; }
  friend bool operator==(const Integer& a, const Integer& b) { return fmpz_equal(a.raw(), b.raw()) != 0; }
  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return fmpz_cmp(a.raw(), b.raw()) <=> 0;
  }

  /// Wraps a FLINT function whose first argument is its result.
  template <class Function, class... Arguments>
  static Integer from(Function function, Arguments... arguments) {
    Integer result;
    function(result.raw(), arguments...);
    return result;
  }

 private:
  fmpz value_ = 0;
};

inline Integer operator+(const Integer& a, const Integer& b) {
  return Integer::from(fmpz_add, a.raw(), b.raw());
}
inline Integer operator-(const Integer& a, const Integer& b) {
  return Integer::from(fmpz_sub, a.raw(), b.raw());
}
inline Integer operator*(const Integer& a, const Integer& b) {
  return Integer::from(fmpz_mul, a.raw(), b.raw());
}
inline Integer operator-(const Integer& a) { return Integer::from(fmpz_neg, a.raw()); }
inline Integer operator<<(const Integer& a, Index bits) {
  return Integer::from(fmpz_mul_2exp, a.raw(), bits);
}
/// Rounds towards minus infinity.
inline Integer operator>>(const Integer& a, Index bits) {
  return Integer::from(fmpz_fdiv_q_2exp, a.raw(), bits);
}
inline Integer abs(const Integer& a) { return Integer::from(fmpz_abs, a.raw()); }
Integer gcd(const Integer& a, const Integer& b);
Integer lcm(const Integer& a, const Integer& b);
inline void add_product(Integer& sum, const Integer& a, const Integer& b) {
  fmpz word = 0;
  const bool short_way =
      sum.is_small() && a.is_small() && b.is_small() && !__builtin_mul_overflow(*a.raw(), *b.raw(), &word) &&
      !__builtin_add_overflow(word, *sum.raw(), &word) && word >= COEFF_MIN && word <= COEFF_MAX;
  if (short_way) {
    *sum.raw() = word;
  } else {
    fmpz_addmul(sum.raw(), a.raw(), b.raw());
  }
}

/// The magnitude of an integer as GMP's low-level functions take it. It points into the integer.
struct Limbs {
  explicit Limbs(const Integer& value) {
    if (const auto small = value.small()) {
      word = std::abs(*small);
      size = word == 0 ? 0 : 1;
      negative = *small < 0;
    } else {
      const auto* const big = COEFF_TO_PTR(*value.raw());
      data = big->_mp_d;
      size = std::abs(big->_mp_size);
      negative = big->_mp_size < 0;
    }
  }
  Limbs(const Limbs&) = delete;
  Limbs& operator=(const Limbs&) = delete;
  static Integer integer(const mp_limb_t* data, Index size, bool negative) {
    Integer result = Integer::from(fmpz_set_ui_array, data, size);
    if (negative) fmpz_neg(result.raw(), result.raw());
    return result;
  }

  mp_limb_t word = 0;
  const mp_limb_t* data = &word;
  Index size = 0;
  bool negative = false;
};

struct Division {
  Integer quotient;  ///< Rounded towards zero.
  Integer remainder;
};
Division divide(const Integer& dividend, const Integer& divisor);

/// The quotient of a division that theory says is exact. A remainder is a fault, and throws logic_error.
Integer divide_exactly(const Integer& dividend, const Integer& divisor);

/// Throws Undecided past limits::power_bits.
Integer power(const Integer& base, const Integer& exponent);

/// The root, if `a` is a perfect square.
std::optional<Integer> exact_sqrt(const Integer& a);

}  // namespace parseval
