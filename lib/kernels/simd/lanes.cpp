#include "parseval/kernels/simd/lanes.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>
#include <stdexcept>

#include "parseval/numbers/work.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#include "parseval/kernels/simd/dispatch.hpp"
#define PARSEVAL_LANES [[gnu::target("avx512f,avx512ifma")]]
#else
#define PARSEVAL_LANES
#endif

namespace parseval {
namespace {

using Digit = LaneVector::Digit;
using Group = LaneVector::Group;
using Digits = std::span<const Digit>;
/// The compiler's own vector type; its operators work lane by lane.
using Lanes [[gnu::vector_size(64), gnu::may_alias]] = long long;

constexpr Index width = 8;
constexpr int digit_bits = 52;
constexpr std::int64_t digit_mask = (std::int64_t{1} << digit_bits) - 1;
/// Below this many digits, the schoolbook product beats Karatsuba's.
constexpr Index schoolbook_digits = 72;

Index length(Digits x) { return static_cast<Index>(x.size()); }
Lanes* lanes(Digit* digits) { return reinterpret_cast<Lanes*>(digits); }
const Lanes* lanes(const Digit* digits) { return reinterpret_cast<const Lanes*>(digits); }

Group packed(const Integer* values, Index count, Index stride) {
  Index bits = 1;
  for (Index lane = 0; lane < count; ++lane) bits = std::max(bits, values[lane * stride].bits());
  Group group{std::vector<Digit>((bits + digit_bits - 1) / digit_bits)};
  std::vector<mp_limb_t> limbs(bits / 64 + 3);
  for (Index lane = 0; lane < count; ++lane) {
    const Limbs value(values[lane * stride]);
    group.negative |= (value.negative ? 1 : 0) << lane;
    std::fill(std::copy_n(value.data, value.size, limbs.begin()), limbs.end(), 0);
    // Digit k starts in byte 6.5 k. These processors are little-endian.
    const auto* bytes = reinterpret_cast<const unsigned char*>(limbs.data());
    for (std::size_t k = 0; k < group.digits.size(); ++k) {
      std::int64_t word = 0;
      std::memcpy(&word, bytes + 13 * k / 2, sizeof(word));
      group.digits[k].lane[lane] = (word >> (4 * (k % 2))) & digit_mask;
    }
  }
  return group;
}

/// One value in every lane.
Group spread(const Integer& value) { return packed(&value, width, 0); }

Integer unpacked(const Group& group, Index lane) {
  const std::size_t count = group.digits.size();
  thread_local std::vector<mp_limb_t> limbs;
  limbs.assign(count * digit_bits / 64 + 3, 0);
  auto* bytes = reinterpret_cast<unsigned char*>(limbs.data());
  for (std::size_t k = 0; k < count; k += 2) {  // Two digits fill 13 bytes.
    const auto high = static_cast<std::uint64_t>(k + 1 < count ? group.digits[k + 1].lane[lane] : 0);
    const std::uint64_t pair[2] = {
        static_cast<std::uint64_t>(group.digits[k].lane[lane]) | high << digit_bits,
        high >> (64 - digit_bits)};
    std::memcpy(bytes + 13 * k / 2, pair, sizeof(pair));
  }
  return Limbs::integer(limbs.data(), static_cast<Index>(limbs.size()), (group.negative >> lane & 1) != 0);
}

/// Brings signed column sums into 0..2⁵², and returns what is carried out of the last.
PARSEVAL_LANES Digit carry_through(std::span<Digit> columns) {
  Lanes carry{};
  for (Digit& column : columns) {
    const Lanes sum = *lanes(&column) + carry;
    *lanes(&column) = sum & digit_mask;
    carry = sum >> digit_bits;
  }
  Digit out{};
  *lanes(&out) = carry;
  return out;
}

/// The first `count` digits of x·y. Eight columns of sums stay in registers at a time.
PARSEVAL_LANES void schoolbook([[maybe_unused]] Digits x, [[maybe_unused]] Digits y,
                               [[maybe_unused]] Digit* out, [[maybe_unused]] Index count) {
#if defined(__x86_64__)
  constexpr Index block = 8;
  Lanes padded[schoolbook_digits + 2 * block];
  std::fill_n(padded, block, Lanes{});
  std::fill_n(std::copy_n(lanes(y.data()), y.size(), padded + block), block, Lanes{});
  Lanes carry{};
  for (Index first = 0; first < count; first += block) {
    Lanes low[block] = {};
    Lanes high[block] = {};
    for (Index i = std::max<Index>(0, first + 1 - length(y)); i < std::min(length(x), first + block); ++i) {
      const Lanes left = lanes(x.data())[i];
      const Lanes* const right = padded + block + first - i;
#pragma GCC unroll 8
      for (Index k = 0; k < block; ++k) {
        Lanes loaded = right[k];
        asm("" : "+v"(loaded));  // One load serves both halves of the product.
        low[k] = _mm512_madd52lo_epu64(low[k], left, loaded);
        high[k] = _mm512_madd52hi_epu64(high[k], left, loaded);
      }
    }
#pragma GCC unroll 8
    for (Index k = 0; k < block; ++k) {
      const Lanes sum = low[k] + carry;
      if (first + k < count) lanes(out)[first + k] = sum & digit_mask;
      carry = (sum >> digit_bits) + high[k];
    }
  }
#else
  throw std::logic_error("this processor has no lanes");
#endif
}

/// Into `out`, which has one digit more than the longer half.
PARSEVAL_LANES Digits sum_of_halves(Digits x, Index half, Digit* out) {
  Lanes carry{};
  for (Index k = 0; k < half; ++k) {
    const Lanes sum =
        lanes(x.data())[k] + (half + k < length(x) ? lanes(x.data())[half + k] : Lanes{}) + carry;
    lanes(out)[k] = sum & digit_mask;
    carry = sum >> digit_bits;
  }
  lanes(out)[half] = carry;
  return {out, static_cast<std::size_t>(half + 1)};
}

/// The first `count` digits of x·y, where count ≤ |x| + |y|. `spare` has room for 8·count + 256 digits.
PARSEVAL_LANES void multiply(Digits x, Digits y, Digit* out, Index count, Digit* spare) {
  x = x.first(std::min(length(x), count));
  y = y.first(std::min(length(y), count));
  if (x.size() < y.size()) std::swap(x, y);
  if (length(y) <= schoolbook_digits) return schoolbook(x, y, out, count);

  const Index half = (length(x) + 1) / 2;
  const Index whole = length(x) + length(y);
  if (length(y) <= half || 4 * count < 3 * whole) {
    // Two products, for unequal lengths or a low part: x₀y + x₁y·B.
    const Index low_count = std::min(count, half + length(y));
    multiply(x.first(half), y, out, low_count, spare);
    std::fill(out + low_count, out + count, Digit{});
    multiply(x.subspan(half), y, spare, count - half, spare + count - half);
    for (Index k = half; k < count; ++k) lanes(out)[k] += lanes(spare)[k - half];
  } else {
    // Karatsuba: x₀y₀ + ((x₀ + x₁)(y₀ + y₁) − x₀y₀ − x₁y₁)·B + x₁y₁·B².
    Digit* const ends = count == whole ? out : std::exchange(spare, spare + whole);
    multiply(x.first(half), y.first(half), ends, 2 * half, spare);
    multiply(x.subspan(half), y.subspan(half), ends + 2 * half, whole - 2 * half, spare);
    Digit* const middle = spare + 2 * half + 2;
    multiply(sum_of_halves(x, half, spare), sum_of_halves(y, half, spare + half + 1), middle, 2 * half + 2,
             middle + 2 * half + 2);
    for (Index k = 0; k < 2 * half; ++k)
      lanes(middle)[k] -= lanes(ends)[k] + (2 * half + k < whole ? lanes(ends)[2 * half + k] : Lanes{});
    if (ends != out) std::copy_n(ends, count, out);
    for (Index k = half; k < std::min(count, 3 * half + 2); ++k) lanes(out)[k] += lanes(middle)[k - half];
  }
  carry_through({out + half, out + count});
}

/// Valid until the next call on this thread.
Digits product(Digits x, Digits y, Index count) {
  thread_local std::vector<Digit> room;
  room.resize(std::max<std::size_t>(room.size(), 9 * count + 256));
  multiply(x, y, room.data(), count, room.data() + count);
  return {room.data(), static_cast<std::size_t>(count)};
}

/// sum += x·y, with their signs. It takes 1,024 such terms before the columns must be carried through.
PARSEVAL_LANES void add_product(std::vector<Digit>& sum, const Group& x, const Group& y) {
  const Digits term = product(x.digits, y.digits, length(x.digits) + length(y.digits));
  sum.resize(std::max(sum.size(), term.size() + 1));
  Lanes flip{};
  for (int lane = 0; lane < width; ++lane) flip[lane] = -((x.negative ^ y.negative) >> lane & 1);
  for (std::size_t k = 0; k < term.size(); ++k) lanes(sum.data())[k] += (lanes(term.data())[k] ^ flip) - flip;
}

/// From signed column sums to signs and magnitudes.
PARSEVAL_LANES Group settled(std::vector<Digit> sum) {
  const Digit flip = carry_through(sum);  // −1 in each negative lane.
  Group group{std::move(sum)};
  for (int lane = 0; lane < width; ++lane) group.negative |= (flip.lane[lane] & 1) << lane;
  for (Digit& digit : group.digits) *lanes(&digit) = (*lanes(&digit) ^ *lanes(&flip)) - *lanes(&flip);
  carry_through(group.digits);
  const Digit zero{};
  while (group.digits.size() > 1 && std::memcmp(&group.digits.back(), &zero, sizeof(Digit)) == 0)
    group.digits.pop_back();
  return group;
}

/// odd⁻¹ modulo 2^bits, by Newton's iteration.
Integer inverse_modulo_power_of_two(const Integer& odd, Index bits) {
  if (bits <= 1) return 1;
  const auto low = [bits](const Integer& value) {
    return Integer::from(fmpz_fdiv_r_2exp, value.raw(), bits);
  };
  const Index half = (bits + 1) / 2;
  const Integer rough = inverse_modulo_power_of_two(odd, half);
  return low(rough - ((rough * (low(low(odd) * rough) >> half)) << half));
}

/// Hensel's division: an exact quotient is the low part of dividend · divisor⁻¹. False for a remainder.
bool divide_in_place(Group& dividend, const Group& divisor, const Group& inverse) {
  const Index count = std::max<Index>(length(dividend.digits) - length(divisor.digits) + 1, 1);
  const Digits low = product(dividend.digits, inverse.digits, count);
  std::vector<Digit> quotient(low.begin(), low.end());
  const Digits back = product(quotient, divisor.digits, count + length(divisor.digits));
  dividend.digits.resize(back.size());
  const bool exact = std::memcmp(back.data(), dividend.digits.data(), back.size_bytes()) == 0;
  dividend.digits = std::move(quotient);
  return exact;
}

}  // namespace

bool lanes_pay(Index count, Index left_bits, Index right_bits) {
  constexpr Index fewest_of_eight_lanes = 5;
  constexpr Index repays_packing = 500;
  constexpr Index fourier_products_win = 800'000;
  return has_lanes() && count >= fewest_of_eight_lanes && std::min(left_bits, right_bits) >= repays_packing &&
         std::max(left_bits, right_bits) <= fourier_products_win;
}

LaneVector::LaneVector(const Integer* values, Index count, Index stride) {
  for (Index first = 0; first < count; first += width)
    groups.push_back(packed(values + first * stride, std::min(width, count - first), stride));
}

Integer lane_dot(const LaneVector& x, const LaneVector& y) {
  constexpr std::size_t most_terms = 1000;
  Integer total;
  for (std::size_t first = 0; first < x.groups.size(); first += most_terms) {
    std::vector<Digit> sum;
    for (std::size_t k = first; k < std::min(x.groups.size(), first + most_terms); ++k)
      add_product(sum, x.groups[k], y.groups[k]);
    // Carried digits leave room to add the eight lanes in the first.
    sum.push_back(carry_through(sum));
    for (Digit& column : sum)
      column = {{std::accumulate(std::begin(column.lane), std::end(column.lane), std::int64_t{0})}};
    total = total + unpacked(settled(std::move(sum)), 0);
  }
  return total;
}

bool lane_combination(const Integer& a, std::span<const Integer> x, const Integer& b,
                      std::span<const Integer> y, const Integer& divisor, std::span<Integer> result) {
  const auto count = static_cast<Index>(result.size());
  const auto twos = static_cast<Index>(fmpz_val2(divisor.raw()));
  const Integer odd = divisor >> twos;
  Index bits = 0;
  for (Index k = 0; k < count; ++k) bits = std::max({bits, a.bits() + x[k].bits(), b.bits() + y[k].bits()});
  const Group left = spread(a);
  const Group right = spread(b);
  const Group below = spread(odd);
  const Group inverse =
      spread(inverse_modulo_power_of_two(odd, std::max<Index>(bits - odd.bits(), 0) + Index{3} * digit_bits));

  std::atomic<bool> exact = true;
  parallel_for((count + width - 1) / width, static_cast<double>(count) * product_cost(bits / 2, bits / 2),
               [&](Index group) {
                 const Index first = group * width;
                 const Index taken = std::min(width, count - first);
                 std::vector<Digit> sum;
                 add_product(sum, left, packed(&x[first], taken, 1));
                 add_product(sum, right, packed(&y[first], taken, 1));
                 Group value = settled(std::move(sum));
                 if (!odd.is_one() && !divide_in_place(value, below, inverse)) exact = false;
                 for (Index lane = 0; lane < taken; ++lane) {
                   Integer& entry = result[first + lane] = unpacked(value, lane);
                   if (!is_zero(entry) && static_cast<Index>(fmpz_val2(entry.raw())) < twos) exact = false;
                   fmpz_tdiv_q_2exp(entry.raw(), entry.raw(), twos);
                 }
               });
  return exact;
}

}  // namespace parseval
