// Square roots of rationals, exactly and without factoring.
//
// √r and √s are rational multiples of each other exactly when rs is a perfect square, and roots that
// are not are linearly independent over ℚ (Besicovitch). So a sum of pairwise unlike roots is zero only
// if it is empty, which decides equality; and a number known to be nonzero shows its sign at some
// finite precision.
#pragma once

#include <vector>

#include "parseval/numbers/rational.hpp"

namespace parseval {

/// coefficient · √radicand. The radicand is 1, or a positive integer that is no perfect square.
struct Root {
  Rational coefficient;
  Integer radicand = 1;

  bool is_rational() const { return radicand.is_one(); }
  friend bool is_zero(const Root& a) { return is_zero(a.coefficient); }
};

Root operator*(const Root& a, const Root& b);
Root reciprocal(const Root& a);
/// Of a fraction that is not negative.
Root square_root(const Rational& a);
/// a / b for a nonzero b, if that is rational.
std::optional<Rational> rational_ratio(const Root& a, const Root& b);

/// A sum of nonzero, pairwise unlike roots. These numbers form a field.
class RootSum {
 public:
  RootSum() = default;
  explicit RootSum(Root value);

  const std::vector<Root>& terms() const { return terms_; }
  std::optional<Root> single_root() const;
  std::optional<Rational> rational() const;
  int sign() const;
  Index bits() const;
  /// The value itself if it is rational, else a fraction within a relative error of 2^−bits.
  Rational approximation(Index bits) const;
  /// An expression of the case language, such as "1/2 + 3*sqrt(2)".
  std::string str() const;
  /// The same sum in another notation: fraction(q), then `times`, then the radicand between `open` and
  /// `close`.
  std::string str(std::string (*fraction)(const Rational&), const char* times, const char* open,
                  const char* close) const;

  friend bool is_zero(const RootSum& a) { return a.terms_.empty(); }
  friend RootSum operator+(RootSum a, const RootSum& b);
  friend RootSum operator*(const RootSum& a, const RootSum& b);
  friend RootSum operator-(RootSum a);

 private:
  void add(Root term);
  std::vector<Root> terms_;
};

/// With √p turned to −√p in all of them, for one p that is under a root in some. One must be irrational.
std::vector<RootSum> conjugates(const std::vector<RootSum>& numbers);
RootSum reciprocal(const RootSum& a);
bool operator==(const RootSum& a, const RootSum& b);

}  // namespace parseval
