// Fourier transforms of long integers, with one integer in each lane of a vector register.
//
// An integer is a polynomial in t = 2^digit_bits, and a product modulo tⁿ − i holds 2n digits. It is computed
// in doubles, with digits so short that rounding provably cannot reach 1/2. So every result is exact.
#pragma once

#include <complex>
#include <memory>
#include <span>
#include <vector>

#include "parseval/numbers/integer.hpp"

namespace parseval {

/// How many integers one LaneSpectrum holds: 4 with AVX2, and 8 with AVX-512.
Index lane_count();

/// The shortest transform for sums of `terms` products, each of two factors with so many bits together.
struct TransformSize {
  TransformSize(Index product_bits, Index terms);

  Index points = 16;
  Index digit_bits = 0;
  Index most_terms = 0;  ///< That one sum may have; at least `terms`.
};

class LaneSpectrum {
 public:
  /// One lane, which multiplies every lane of another spectrum.
  using Scalar = std::vector<std::complex<double>>;

  explicit LaneSpectrum(const TransformSize& size);

  /// Of `count` values, `stride` apart. The other lanes are zero.
  void set(const Integer* values, Index count, Index stride = 1);
  Scalar lane(Index which) const;

  /// The first term of a sum replaces what this held. Throws logic_error past size.most_terms.
  void add_product(const LaneSpectrum& x, const LaneSpectrum& y);
  /// The sum a·x + b·y, and perhaps a multiple of what set() gave this one.
  void combine(const Scalar& a, const LaneSpectrum& x, const Scalar& b, const LaneSpectrum& y,
               const Scalar* of_itself = nullptr);
  bool is_full() const { return terms_ == size_.most_terms; }

  /// Ends the sum. Each lane of it is given modulo 2^(64·words), as the residue of least magnitude.
  void take(Index words, std::span<Integer> lanes);
  /// Whether take() would give zero in every lane.
  bool take_as_zero(Index words);

 private:
  void count_terms(Index more);
  const std::uint64_t* take_words(Index count);

  struct alignas(64) Line {
    double values[8];
  };
  TransformSize size_;
  Index terms_ = 0;
  std::unique_ptr<Line[]> lines_;  ///< Each point has the real parts of its lanes, and then the imaginary.
};

}  // namespace parseval
