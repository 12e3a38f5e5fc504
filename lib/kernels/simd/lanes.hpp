// Products of long integers, eight at a time, on processors with AVX-512 IFMA.
//
// Each of eight entries of a vector takes one lane of a register, in digits of 52 bits. That is several
// times as fast as GMP on one entry after another. The choice is made at run time, and nothing here may
// be called unless lanes_pay() says so; integer/loops.cpp has the same operations on GMP.
#pragma once

#include <span>
#include <vector>

#include "parseval/numbers/integer.hpp"

namespace parseval {

/// Whether this processor has the instructions, and `count` products of such lengths gain by them.
bool lanes_pay(Index count, Index left_bits, Index right_bits);

/// Integers in groups of eight, ready to be multiplied.
class LaneVector {
 public:
  struct alignas(64) Digit {
    std::int64_t lane[8];
  };
  struct Group {
    std::vector<Digit> digits;  ///< Of the magnitudes, from the lowest.
    std::uint8_t negative = 0;  ///< One bit for each lane.
  };

  /// Takes `count` values, `stride` apart.
  LaneVector(const Integer* values, Index count, Index stride = 1);

  std::vector<Group> groups;
};

Integer lane_dot(const LaneVector& x, const LaneVector& y);

/// (a·x + b·y) / divisor for a positive divisor, entry by entry, into `result`. Each quotient is multiplied
/// back; false if one leaves a remainder.
bool lane_combination(const Integer& a, std::span<const Integer> x, const Integer& b,
                      std::span<const Integer> y, const Integer& divisor, std::span<Integer> result);

}  // namespace parseval
