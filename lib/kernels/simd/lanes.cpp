#include "parseval/kernels/simd/lanes.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>

#include "parseval/kernels/simd/dispatch.hpp"
#include "parseval/kernels/simd/spectrum.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

Index longest_of(std::span<const Strided> lines, Index count) {
  Index bits = 0;
  for (const auto& [first, stride] : lines) {
    for (Index k = 0; k < count; ++k) bits = std::max(bits, first[k * stride].bits());
  }
  return bits;
}

/// With a sign.
Index words_for(Index bits) { return bits / 64 + 1; }

/// The value modulo 2^bits.
Integer low_bits(const Integer& value, Index bits) {
  return Integer::from(fmpz_fdiv_r_2exp, value.raw(), bits);
}

/// odd⁻¹ modulo 2^bits, by Newton's iteration.
Integer inverse_modulo_power_of_two(const Integer& odd, Index bits) {
  if (bits <= 1) return 1;
  const Index half = (bits + 1) / 2;
  const Integer rough = inverse_modulo_power_of_two(odd, half);
  const Integer excess = low_bits(low_bits(odd, bits) * rough, bits) >> half;
  return low_bits(rough - ((rough * excess) << half), bits);
}

std::vector<LaneSpectrum::Scalar> scalars_of(const std::vector<Integer>& values, LaneSpectrum& room) {
  std::vector<LaneSpectrum::Scalar> scalars;
  for (Index k = 0, width = lane_count(); k < std::ssize(values); ++k) {
    if (k % width == 0) room.set(&values[k], std::min(width, std::ssize(values) - k));
    scalars.push_back(room.lane(k % width));
  }
  return scalars;
}

}  // namespace

bool lanes_pay(Index count, Index left_bits, Index right_bits) {
  const Index repays_transforms = 6400 / lane_count();
  constexpr Index outgrows_the_caches = 1'000'000;
  return kernels() != Kernels::plain && count > lane_count() / 2 &&
         std::min(left_bits, right_bits) >= repays_transforms &&
         std::max(left_bits, right_bits) <= outgrows_the_caches;
}

std::vector<Integer> lane_dots(std::span<const Strided> rows, std::span<const Strided> columns, Index count) {
  const Index width = lane_count();
  const Index product_bits = longest_of(rows, count) + longest_of(columns, count);
  const TransformSize size(product_bits, 2);
  const Index across = std::ssize(columns);
  std::vector<Integer> totals(rows.size() * columns.size());
  std::vector<LaneSpectrum> sums;
  std::vector<LaneSpectrum> of_columns;
  for (Index at = 0; at < std::ssize(totals); ++at) sums.emplace_back(size);
  for (Index j = 0; j < across; ++j) of_columns.emplace_back(size);
  LaneSpectrum of_row(size);
  std::vector<Integer> lanes(width);
  for (Index first = 0; first < count; first += width) {
    const auto set = [&](LaneSpectrum& spectrum, Strided line) {
      spectrum.set(line.first + first * line.stride, std::min(width, count - first), line.stride);
    };
    for (Index j = 0; j < across; ++j) set(of_columns[j], columns[j]);
    for (Index i = 0; i < std::ssize(rows); ++i) {
      const bool is_square = rows[i].first == columns[0].first && rows[i].stride == columns[0].stride;
      if (!is_square) set(of_row, rows[i]);
      for (Index j = 0; j < across; ++j) {
        LaneSpectrum& sum = sums[i * across + j];
        sum.add_product(is_square ? of_columns[0] : of_row, of_columns[j]);
        if (!sum.is_full() && first + width < count) continue;
        sum.take(words_for(product_bits + std::bit_width<std::uint64_t>(size.most_terms)), lanes);
        fmpz* const total = totals[i * across + j].raw();
        for (const Integer& lane : lanes) fmpz_add(total, total, lane.raw());
      }
    }
  }
  return totals;
}

// Hensel's division: an exact quotient by an odd d is the low part of (a/d)·x + (b/d)·y, with the two
// fractions taken modulo a power of two.
bool lane_combination(const Integer& a, std::span<const Integer> x, const Integer& b,
                      std::span<const Integer> y, const Integer& divisor, std::span<Integer> result) {
  const Index count = std::ssize(result);
  const Index width = lane_count();
  const Index x_bits = longest_of(std::array{Strided{x.data()}}, count);
  const Index y_bits = longest_of(std::array{Strided{y.data()}}, count);
  const Index sum_bits = std::max(a.bits() + x_bits, b.bits() + y_bits) + 1;
  const auto twos = static_cast<Index>(fmpz_val2(divisor.raw()));
  const Integer odd = divisor >> twos;
  constexpr Index cheap_for_gmp = 256;
  const bool by_hensel = odd.bits() > cheap_for_gmp;
  const Index words = words_for(by_hensel ? std::max<Index>(sum_bits - odd.bits() + 1, 0) : sum_bits);
  const Index widest =
      by_hensel ? std::max(64 * words + std::max({x_bits, y_bits, odd.bits()}), sum_bits) : sum_bits;
  const TransformSize size(widest, 3);

  std::vector<Integer> factors{a, b};
  if (by_hensel) {
    const Index bits = 64 * words;
    const Integer inverse = inverse_modulo_power_of_two(odd, bits);
    factors = {low_bits(low_bits(a, bits) * inverse, bits), low_bits(low_bits(b, bits) * inverse, bits), a, b,
               -odd};
  }
  LaneSpectrum room(size);
  const std::vector<LaneSpectrum::Scalar> scalars = scalars_of(factors, room);

  std::atomic<bool> exact = true;
  const Index groups = (count + width - 1) / width;
  const Index parts = std::min<Index>(activity().threads, groups);
  parallel_for(parts, static_cast<double>(count) * product_cost(widest / 2, widest / 2), [&](Index part) {
    LaneSpectrum left(size);
    LaneSpectrum right(size);
    LaneSpectrum sum(size);
    Integer remainder;
    for (Index first = part * width; first < count; first += parts * width) {
      const auto quotients = result.subspan(first, std::min(width, count - first));
      left.set(&x[first], std::ssize(quotients));
      right.set(&y[first], std::ssize(quotients));
      sum.combine(scalars[0], left, scalars[1], right);
      sum.take(words, quotients);
      if (by_hensel) {
        sum.set(quotients.data(), std::ssize(quotients));
        sum.combine(scalars[2], left, scalars[3], right, &scalars[4]);
        if (!sum.take_as_zero(words_for(widest + 2))) exact = false;
      }
      for (Integer& quotient : quotients) {
        fmpz* const entry = quotient.raw();
        if (!by_hensel && !odd.is_one()) fmpz_tdiv_qr(entry, remainder.raw(), entry, odd.raw());
        if (!is_zero(remainder) || (*entry != 0 && static_cast<Index>(fmpz_val2(entry)) < twos))
          exact = false;
        if (twos > 0) fmpz_tdiv_q_2exp(entry, entry, twos);
      }
    }
  });
  return exact;
}

}  // namespace parseval
