// The Fourier transform of polynomials modulo tⁿ − i, one in each lane, for n = 2ᵏ or 3·2ᵏ.
//
// It takes remainders modulo ever smaller factors of tⁿ − i, and leaves the values in the order of that tree.
#pragma once

#include <algorithm>
#include <array>
#include <complex>
#include <numbers>
#include <vector>

#include "parseval/kernels/simd/vector_unit.hpp"

namespace parseval {

/// The factors below one polynomial tᵐ − ζ, which is node 1. Node j is some tˡ − w⁴, and its two factors are
/// the nodes 2j and 2j + 1. Each root is rounded from 64 bits, and so lies within 2⁻⁵³ of the true one.
class FactorTree {
 public:
  struct Root {
    std::complex<double> w, w2, w3;
  };

  /// For ζ = exp(2πi · turns).
  explicit FactorTree(long double turns) : turns_(turns) {}

  const Root* roots_for(Index degree) {
    for (Index node = std::ssize(roots_); node < degree / 2; ++node) {
      long double turns = turns_;
      for (Index bit = std::bit_floor<std::uint64_t>(node) / 2; bit > 0; bit /= 2)
        turns = (turns + ((node & bit) != 0 ? 1 : 0)) / 2;
      const auto power = [&](int k) {
        return std::complex<double>(std::polar(1.0L, turns * k * std::numbers::pi_v<long double> / 2));
      };
      roots_.push_back({power(1), power(2), power(3)});
    }
    return roots_.data();
  }

 private:
  long double turns_;
  std::vector<Root> roots_{1};
};

/// The trees of tⁿ − i: one, or one for each of its three factors. Valid until the next call on this thread.
using Forest = std::array<const FactorTree::Root*, 3>;
inline Forest forest_for(Index n) {
  thread_local FactorTree whole(0.25L);
  thread_local std::array thirds{FactorTree(1.0L / 12), FactorTree(5.0L / 12), FactorTree(0.75L)};
  if (n % 3 != 0) return {whole.roots_for(n)};
  return {thirds[0].roots_for(n / 3), thirds[1].roots_for(n / 3), thirds[2].roots_for(n / 3)};
}

template <Index width>
class Fourier {
 public:
  using Reals = typename Lanes<width>::Reals;

  struct [[gnu::may_alias]] Point {
    Reals re, im;
    Point operator+(const Point& z) const { return {re + z.re, im + z.im}; }
    Point operator-(const Point& z) const { return {re - z.re, im - z.im}; }
    Point operator*(double x) const { return {re * x, im * x}; }
    Point operator*(const Point& z) const { return {re * z.re - im * z.im, re * z.im + im * z.re}; }
    Point operator*(const std::complex<double>& z) const {
      return {re * z.real() - im * z.imag(), re * z.imag() + im * z.real()};
    }
    Point plus_i_times(const Point& z) const { return {re - z.im, im + z.re}; }
    Point minus_i_times(const Point& z) const { return {re + z.im, im - z.re}; }
  };

  static void forward(Point* z, Index n, const Forest& forest) {
    const Index part = n % 3 == 0 ? n / 3 : n;
    if (part < n) split_in_three(z, part);
    for (Index k = 0; k * part < n; ++k) descend(z + k * part, part, forest[k]);
  }

  /// n times what forward() had.
  static void backward(Point* z, Index n, const Forest& forest) {
    const Index part = n % 3 == 0 ? n / 3 : n;
    for (Index k = 0; k * part < n; ++k) ascend(z + k * part, part, forest[k]);
    if (part < n) join_three(z, part);
  }

 private:
  using Root = FactorTree::Root;

  static constexpr double sine = std::numbers::sqrt3 / 2;      // Of a third of a turn.
  static constexpr std::complex<double> cube_root{sine, 0.5};  // Of i.
  static constexpr std::complex<double> its_square{0.5, sine};

  static void split_in_three(Point* z, Index third) {
    for (Point* const end = z + third; z != end; ++z) {
      const Point first = z[third] * cube_root;
      const Point second = z[2 * third] * its_square;
      const Point middle = z[0] - (first + second) * 0.5;
      z[0] = z[0] + (first + second);
      z[third] = middle.plus_i_times((first - second) * sine);
      z[2 * third] = middle.minus_i_times((first - second) * sine);
    }
  }

  static void join_three(Point* z, Index third) {
    for (Point* const end = z + third; z != end; ++z) {
      const Point sum = z[third] + z[2 * third];
      const Point turned = (z[third] - z[2 * third]) * sine;
      const Point middle = z[0] - sum * 0.5;
      z[0] = z[0] + sum;
      z[third] = middle.minus_i_times(turned) * std::conj(cube_root);
      z[2 * third] = middle.plus_i_times(turned) * std::conj(its_square);
    }
  }

  static void split_in_four(Point* z, Index quarter, Root root) {
    for (Point* const end = z + quarter; z != end; ++z) {
      const Point first = z[quarter] * root.w;
      const Point second = z[2 * quarter] * root.w2;
      const Point third = z[3 * quarter] * root.w3;
      const Point even = z[0] + second;
      const Point even_turned = z[0] - second;
      z[0] = even + (first + third);
      z[quarter] = even - (first + third);
      z[2 * quarter] = even_turned.plus_i_times(first - third);
      z[3 * quarter] = even_turned.minus_i_times(first - third);
    }
  }

  static void join_four(Point* z, Index quarter, Root root) {
    for (Point* const end = z + quarter; z != end; ++z) {
      const Point even = z[0] + z[quarter];
      const Point odd = z[0] - z[quarter];
      const Point even_turned = z[2 * quarter] + z[3 * quarter];
      const Point odd_turned = z[2 * quarter] - z[3 * quarter];
      z[0] = even + even_turned;
      z[quarter] = odd.minus_i_times(odd_turned) * std::conj(root.w);
      z[2 * quarter] = (even - even_turned) * std::conj(root.w2);
      z[3 * quarter] = odd.plus_i_times(odd_turned) * std::conj(root.w3);
    }
  }

  /// A block of so many points is finished while it is in the first cache.
  static constexpr Index cached = 256;
  static int twos_in(Index n) { return std::countr_zero<std::uint64_t>(n); }
  /// The length of the largest blocks that are split in four: all of n, or half.
  static Index power_of_four_in(Index n) { return twos_in(n) % 2 == 0 ? n : n / 2; }

  static void descend(Point* z, Index n, const Root* roots) {
    const Index top = power_of_four_in(n);
    const std::complex<double> root = roots[1].w2;
    for (Index k = 0; k < n - top; ++k) {
      const Point high = z[top + k] * root;
      z[top + k] = z[k] - high;
      z[k] = z[k] + high;
    }
    const Index leaf = std::min(top, cached);
    for (Index first = 0; first < n; first += leaf) {
      for (int level = twos_in(first | top) / 2 * 2; level > 2; level -= 2) {
        for (Index at = first; at < first + leaf; at += Index{1} << level)
          split_in_four(z + at, Index{1} << (level - 2), roots[(n + at) >> level]);
      }
      for (Index at = first; at < first + leaf; at += 4) split_in_four(z + at, 1, roots[(n + at) >> 2]);
    }
  }

  static void ascend(Point* z, Index n, const Root* roots) {
    const Index top = power_of_four_in(n);
    const Index leaf = std::min(top, cached);
    for (Index end = leaf; end <= n; end += leaf) {
      for (Index at = end - leaf; at < end; at += 4) join_four(z + at, 1, roots[(n + at) >> 2]);
      for (int level = 4; level <= twos_in(end | top); level += 2) {
        const Index length = Index{1} << level;
        for (Index at = end - std::max(leaf, length); at < end; at += length)
          join_four(z + at, length / 4, roots[(n + at) >> level]);
      }
    }
    const std::complex<double> root = std::conj(roots[1].w2);
    for (Index k = 0; k < n - top; ++k) {
      const Point difference = z[k] - z[top + k];
      z[k] = z[k] + z[top + k];
      z[top + k] = difference * root;
    }
  }
};

}  // namespace parseval
