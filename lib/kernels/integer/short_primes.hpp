// Dense linear algebra modulo primes of some 22 bits.
//
// Residues are doubles here, from about −p/2 to p/2. The products in one row add up without rounding, so the
// kernels of floating point serve, and a number is reduced only when it becomes a factor.
#pragma once

#include "parseval/kernels/blocked_lu.hpp"
#include "parseval/numbers/integer.hpp"

namespace parseval {

class ShortPrime {
 public:
  /// The greatest that suits a matrix with so many columns.
  static ShortPrime first_for(Index columns);
  /// The next smaller one; nothing once they are too small to be of use.
  std::optional<ShortPrime> next() const;

  Index value() const { return static_cast<Index>(prime_); }

  /// For a whole number below 2⁵². Adding and taking away 1.5 · 2⁵² rounds to one.
  void reduce(double& x) const { x -= prime_ * ((x * inverse_ + 0x1.8p52) - 0x1.8p52); }
  double times(double x, double y) const {
    reduce(x *= y);
    return x;
  }
  static bool is_worse_pivot(double x, double y) { return x == 0 && y != 0; }
  double reciprocal(double x) const;
  auto division_by(double pivot) const {
    return [*this, factor = reciprocal(pivot)](double x) { return times(x, factor); };
  }

  double of(const Integer& x) const;
  /// It is dense.
  Grid<double> of(const Grid<Integer>& x) const;

 private:
  explicit ShortPrime(Index value) : prime_(static_cast<double>(value)), inverse_(1 / prime_) {}
  static ShortPrime below(Index bound);

  double prime_;
  double inverse_;
};

extern template class BlockedLu<double, ShortPrime>;
using ShortLu = BlockedLu<double, ShortPrime>;

/// Whether a double holds every sum of so many products of integers with these many bits.
bool products_fit_a_double(Index left_bits, Index right_bits, Index count);
/// For a dense grid of such integers.
Grid<double> as_doubles(const Grid<Integer>& x);
Grid<Integer> as_integers(const Grid<double>& x);

}  // namespace parseval
