#pragma once

#include "parseval/numbers/integer.hpp"
#include "parseval/numbers/random.hpp"

namespace parseval {

/// An integer modulo this thread's current odd prime p < 2⁶², held in Montgomery form, x · 2⁶⁴ mod p.
/// The prime is not stored, so that a vector of residues is a vector of words.
class Residue {
 public:
  /// Makes `prime` current on this thread.
  static void use_prime(std::uint64_t prime);
  /// Zero if there is none yet.
  static std::uint64_t prime() { return modulus_.prime; }

  Residue() = default;
  Residue(Index value) {
    const std::uint64_t sign = value >> 63;  // The magnitude of the least Index is no Index.
    const Residue magnitude = reduce(DoubleWord{(value ^ sign) - sign} * modulus_.radix_squared);
    *this = lift((magnitude.word_ ^ sign) - sign);
  }
  explicit Residue(const Integer& value);

  /// The representative of least magnitude.
  Index balanced() const;

  friend bool is_zero(Residue a) { return a.word_ == 0; }
  friend bool operator==(Residue a, Residue b) = default;
  friend Residue operator+(Residue a, Residue b) { return lift(a.word_ + b.word_ - modulus_.prime); }
  friend Residue operator-(Residue a, Residue b) { return lift(a.word_ - b.word_); }
  friend Residue operator-(Residue a) { return lift(0 - a.word_); }
  friend Residue operator*(Residue a, Residue b) { return reduce(DoubleWord{a.word_} * b.word_); }
  /// Throws Undefined for zero.
  friend Residue reciprocal(Residue a);
  friend Residue operator/(Residue a, Residue b) { return a * reciprocal(b); }

 private:
  struct Modulus {
    std::uint64_t prime;
    std::uint64_t inverse;        ///< p⁻¹ mod 2⁶⁴
    std::uint64_t radix_squared;  ///< 2¹²⁸ mod p
  };
  static inline thread_local constinit Modulus modulus_{};

  /// From a word that, read as signed, lies in [−p, p).
  static Residue lift(std::uint64_t word) {
    Residue result;
    result.word_ =
        word + (modulus_.prime & static_cast<std::uint64_t>(static_cast<std::int64_t>(word) >> 63));
    return result;
  }
  /// product / 2⁶⁴ mod p
  static Residue reduce(DoubleWord product) {
    const std::uint64_t multiple = static_cast<std::uint64_t>(product) * modulus_.inverse;
    return lift(static_cast<std::uint64_t>(product >> 64) -
                static_cast<std::uint64_t>((DoubleWord{multiple} * modulus_.prime) >> 64));
  }

  std::uint64_t word_ = 0;
};

/// A prime of exactly `bits` bits, 3 ≤ bits ≤ 62. Every such prime is equally likely.
std::uint64_t random_prime(Random& random, int bits = 62);

}  // namespace parseval
