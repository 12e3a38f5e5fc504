// An exact real number. Most are sums of square roots, which are computed at once. Any other, such as an
// eigenvalue, a nested root or a logarithm, is lazy: balls show its sign, and Calcium settles its ties.
#pragma once

#include <functional>
#include <memory>

#include "parseval/numbers/real_function.hpp"
#include "parseval/numbers/roots.hpp"

namespace parseval {

class Ball;
class LazyReal;
struct Effort;

/// What depends on a sign throws Undecided at a tie that cannot be settled.
class Surd {
 public:
  Surd() = default;
  Surd(Index value) : Surd(Rational(value)) {}
  Surd(Rational value) : Surd(Root{std::move(value)}) {}
  Surd(Root value) : roots_(std::move(value)) {}
  Surd(RootSum value) : roots_(std::move(value)) {}
  explicit Surd(std::shared_ptr<const LazyReal> value);

  /// Null if it is lazy.
  const RootSum* plain() const { return lazy_ ? nullptr : &roots_; }
  /// Any number as a lazy one.
  std::shared_ptr<const LazyReal> as_lazy() const;
  // These two go by its form, and give nothing for a lazy number.
  std::optional<Root> single_root() const { return lazy_ ? std::nullopt : roots_.single_root(); }
  std::optional<Rational> rational() const { return lazy_ ? std::nullopt : roots_.rational(); }

  int sign() const;
  /// The sign, if it shows in the first ball.
  std::optional<int> evident_sign() const;
  /// About its length. A lazy number counts a word for each operation in its longest chain.
  Index bits() const;
  /// The value itself if it is rational, else a fraction within a relative error of 2^−bits.
  Rational approximation(Index bits) const;
  Ball enclosure(const Effort& effort) const;
  /// A ball around it that `suffices`, if one is within reach and the number is not zero.
  std::optional<Ball> enclosure_that(const std::function<bool(const Ball&)>& suffices,
                                     Index wanted_bits) const;
  /// An expression of the case language, such as "1/2 + 3*sqrt(2)"; for a lazy number, ≈ and the digits that
  /// are certain. It stands in decimal.cpp.
  std::string str() const;

  friend bool is_zero(const Surd& a) { return a.lazy_ ? a.sign() == 0 : is_zero(a.roots_); }
  /// Whether it is written as zero. That computes nothing.
  friend bool is_blank(const Surd& a) { return !a.lazy_ && is_zero(a.roots_); }
  friend Surd operator+(Surd a, const Surd& b);
  friend Surd operator*(const Surd& a, const Surd& b);
  friend Surd operator-(Surd a);

 private:
  RootSum roots_;
  std::shared_ptr<const LazyReal> lazy_;
};

Surd pi();
/// For an argument that is known to lie in the function's domain.
Surd apply(RealFunction function, const Surd& a);
/// Undefined for zero.
Surd reciprocal(const Surd& a);
/// Undefined below zero.
Surd sqrt(const Surd& a);
inline Surd abs(const Surd& a) { return apply(RealFunction::abs, a); }
inline Surd operator-(const Surd& a, const Surd& b) { return a + -b; }
inline Surd operator/(const Surd& a, const Surd& b) { return a * reciprocal(b); }
bool operator==(const Surd& a, const Surd& b);
inline bool operator<(const Surd& a, const Surd& b) { return (a - b).sign() < 0; }
/// It settles no tie.
Surd larger(const Surd& a, const Surd& b);
Integer floor(const Surd& a);
/// The fraction that it is, if that is how it is written, or if it is a short one.
std::optional<Rational> as_fraction(const Surd& a);

}  // namespace parseval
