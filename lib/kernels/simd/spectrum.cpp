#include "parseval/kernels/simd/spectrum.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>

#include "parseval/kernels/simd/fourier.hpp"

namespace parseval {
namespace {

/// Adding it to a double below 2⁵¹ leaves the nearest integer in the low bits.
constexpr double rounder = 0x1.8p52;
constexpr auto rounder_bits = std::bit_cast<std::uint64_t>(rounder);

/// So many digits fit the eight bytes in whose first they start.
constexpr Index digits_in_a_word = 3;
constexpr Index most_digit_bits = 19;

/// Digit k is the real part of point k, or the imaginary part of point k − n.
template <Index width>
struct LaneDigits : Fourier<width> {
  using Point = typename Fourier<width>::Point;
  using Reals = typename Lanes<width>::Reals;
  using Words = typename Lanes<width>::Words;

  /// A digit whose top bit is set counts as negative, and lends 1 to the next. So none exceeds
  /// 2^(digit_bits − 1).
  static void spread(const Words* words, Index count, const Reals& signs, TransformSize size, Point* z) {
    const Index n = size.points;
    const std::uint64_t half = std::uint64_t{1} << (size.digit_bits - 1);
    const Reals factor = signs;
    const Reals offset = signs * rounder;
    Words lent{};
    for (Index k = 0; k < count * digits_in_a_word; ++words) {
      Words word = *words >> (k * size.digit_bits & 7);
#pragma GCC unroll 3
      for (Index place = 0; place < digits_in_a_word; ++place, ++k, word >>= size.digit_bits) {
        const Words field = word & (2 * half - 1);
        const Reals digit = Reals((field ^ (rounder_bits + half)) + (lent - half)) * factor - offset;
        lent = field >> (size.digit_bits - 1);
        if (k < n) {
          z[k] = {digit, Reals{}};
        } else {
          z[k - n].im = digit;
        }
      }
    }
    for (Index k = count * digits_in_a_word; k < n; ++k) z[k] = {Reals{}, Reals{}};
  }

  /// Rounds the coefficients, and carries through them, into two's complement.
  static void gather(const Point* z, TransformSize size, Words* words, Index count) {
    const Index n = size.points;
    const double scale = 1.0 / static_cast<double>(n);
    const std::uint64_t mask = (std::uint64_t{1} << size.digit_bits) - 1;
    // AVX2 cannot shift a negative word, so the carry is held with this added to it.
    const std::uint64_t bias = std::uint64_t{1} << (60 - size.digit_bits);
    Words carry = Words{} + bias;
    Words word{};
    for (Index k = 0, filled = 0; count > 0;) {
      Words digits{};
#pragma GCC unroll 3
      for (Index place = 0; place < digits_in_a_word; ++place, ++k) {
        const Reals coefficient = k < n ? z[k].re : k < 2 * n ? z[k - n].im : Reals{};
        const Words sum = carry + (Words(coefficient * scale + rounder) + (bias * mask - rounder_bits));
        carry = sum >> size.digit_bits;
        digits |= (sum & mask) << (place * size.digit_bits);
      }
      word |= digits << filled;
      if ((filled += digits_in_a_word * size.digit_bits) < 64) continue;
      *words++ = word;
      --count;
      filled -= 64;
      word = digits >> (digits_in_a_word * size.digit_bits - filled);
    }
  }
};

/// loop(LaneDigits<lane_count()>())
template <class Loop>
void in_lanes(Loop loop) {
  on_lanes([&]<Index width>(Lanes<width>) { loop(LaneDigits<width>()); });
}

/// Room for `count` words of each lane, side by side. Valid until the next call on this thread.
std::uint64_t* interleaved_words(Index count) {
  struct alignas(64) Line {
    std::uint64_t words[8];
  };
  thread_local std::vector<Line> room;
  room.resize(std::max<std::size_t>(room.size(), count));
  return reinterpret_cast<std::uint64_t*>(room.data());
}

/// Word k is the eight bytes in whose first the bit k · step lies. These processors are little-endian.
void copy_overlapping(const Limbs& value, Index step, Index count, std::uint64_t* words, Index stride) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(value.data);
  const Index last = 8 * (value.size - 1);
  Index bit = 0;
  for (; count > 0 && bit >> 3 <= last; --count, bit += step, words += stride)
    std::memcpy(words, bytes + (bit >> 3), sizeof(*words));
  for (; count > 0; --count, bit += step, words += stride)
    *words = (bit >> 3) - last < 8 ? value.data[value.size - 1] >> 8 * ((bit >> 3) - last) : 0;
}

}  // namespace

// Percival (Math. Comp. 72, 2003) bounds the error in a coefficient of x·y by |x||y| times the relative
// errors on a path through three transforms. With ε = 2⁻⁵³, each of their levels has ε for a sum, √5 ε for a
// product and ε for the root, and a split in three counts as three levels. The pointwise products, their sum
// and the division by n have (√5 + terms + 1) ε. With at most 2n digits in both factors, |x||y| ≤ n ·
// 4^(digit_bits − 1).
TransformSize::TransformSize(Index product_bits, Index terms) {
  const auto is_exact_for = [&](Index count) {
    const Index levels = std::countr_zero<std::uint64_t>(points) + (points % 3 == 0 ? 3 : 0);
    const auto error = static_cast<double>(count * points * (13 * levels + 4 + count));
    return std::ldexp(error, static_cast<int>(2 * (digit_bits - 1) - 53)) < 0.5;
  };
  for (;; points += points / (points % 3 == 0 ? 3 : 2)) {
    constexpr Index spare_digits = digits_in_a_word;  // Each factor has one that is partly filled.
    digit_bits = product_bits / (2 * points - spare_digits) + 1;
    if (digit_bits <= most_digit_bits && is_exact_for(terms)) break;
  }
  constexpr Index enough_terms = 64;
  for (most_terms = terms; most_terms < enough_terms && is_exact_for(2 * most_terms);) most_terms *= 2;
}

Index lane_count() {
  return on_lanes([]<Index width>(Lanes<width>) { return width; });
}

LaneSpectrum::LaneSpectrum(const TransformSize& size)
    : size_(size), lines_(std::make_unique_for_overwrite<Line[]>(size.points * lane_count() / 4)) {}

void LaneSpectrum::set(const Integer* values, Index count, Index stride) {
  const Index width = lane_count();
  Index bits = 0;
  for (Index lane = 0; lane < count; ++lane) bits = std::max(bits, values[lane * stride].bits());
  const Index step = digits_in_a_word * size_.digit_bits;
  const Index length = bits / step + 1;
  if (length * digits_in_a_word > 2 * size_.points)
    throw std::logic_error("an integer is too long for its transform");
  std::uint64_t* const words = interleaved_words(length);
  Line signs{};
  const Integer zero;
  for (Index lane = 0; lane < width; ++lane) {
    const Limbs value(lane < count ? values[lane * stride] : zero);
    signs.values[lane] = value.negative ? -1 : 1;
    copy_overlapping(value, step, length, words + lane, width);
  }
  const Forest forest = forest_for(size_.points);
  in_lanes([&]<class T>(T) {
    auto* const z = reinterpret_cast<typename T::Point*>(lines_.get());
    T::spread(reinterpret_cast<typename T::Words*>(words), length,
              reinterpret_cast<typename T::Reals&>(signs), size_, z);
    T::forward(z, size_.points, forest);
  });
}

LaneSpectrum::Scalar LaneSpectrum::lane(Index which) const {
  const Index width = lane_count();
  const double* const parts = reinterpret_cast<const double*>(lines_.get()) + which;
  Scalar scalar(size_.points);
  for (Index k = 0; k < size_.points; ++k) scalar[k] = {parts[2 * k * width], parts[(2 * k + 1) * width]};
  return scalar;
}

void LaneSpectrum::count_terms(Index more) {
  if ((terms_ += more) > size_.most_terms)
    throw std::logic_error("a sum has too many terms for its transform");
}

void LaneSpectrum::add_product(const LaneSpectrum& x, const LaneSpectrum& y) {
  count_terms(1);
  in_lanes([&, is_first = terms_ == 1, n = size_.points]<class T>(T) {
    using Point = typename T::Point;
    auto* const sum = reinterpret_cast<Point*>(lines_.get());
    const auto* const left = reinterpret_cast<const Point*>(x.lines_.get());
    const auto* const right = reinterpret_cast<const Point*>(y.lines_.get());
    for (Index k = 0; k < n; ++k) sum[k] = is_first ? right[k] * left[k] : sum[k] + right[k] * left[k];
  });
}

void LaneSpectrum::combine(const Scalar& a, const LaneSpectrum& x, const Scalar& b, const LaneSpectrum& y,
                           const Scalar* of_itself) {
  count_terms(of_itself != nullptr ? 3 : 2);
  in_lanes([&, n = size_.points, first = a.data(), second = b.data(),
            third = of_itself != nullptr ? of_itself->data() : nullptr]<class T>(T) {
    using Point = typename T::Point;
    auto* const sum = reinterpret_cast<Point*>(lines_.get());
    const auto* const left = reinterpret_cast<const Point*>(x.lines_.get());
    const auto* const right = reinterpret_cast<const Point*>(y.lines_.get());
    for (Index k = 0, end = n; k < end; ++k) {
      const Point both = left[k] * first[k] + right[k] * second[k];
      sum[k] = third != nullptr ? both + sum[k] * third[k] : both;
    }
  });
}

const std::uint64_t* LaneSpectrum::take_words(Index count) {
  terms_ = 0;
  std::uint64_t* const words = interleaved_words(count);
  const Forest forest = forest_for(size_.points);
  in_lanes([&]<class T>(T) {
    auto* const z = reinterpret_cast<typename T::Point*>(lines_.get());
    T::backward(z, size_.points, forest);
    T::gather(z, size_, reinterpret_cast<typename T::Words*>(words), count);
  });
  return words;
}

void LaneSpectrum::take(Index words, std::span<Integer> lanes) {
  const std::uint64_t* const interleaved = take_words(words);
  const Index width = lane_count();
  for (Index lane = 0; lane < std::ssize(lanes); ++lane) {
    auto* const number = _fmpz_promote(lanes[lane].raw());
    mp_limb_t* const limbs = mpz_limbs_write(number, words);
    for (Index k = 0; k < words; ++k) limbs[k] = interleaved[k * width + lane];
    const bool is_negative = limbs[words - 1] >> 63 != 0;
    if (is_negative) mpn_neg(limbs, limbs, words);
    mpz_limbs_finish(number, is_negative ? -words : words);
    _fmpz_demote_val(lanes[lane].raw());
  }
}

bool LaneSpectrum::take_as_zero(Index words) {
  return mpn_zero_p(take_words(words), words * lane_count()) != 0;
}

}  // namespace parseval
