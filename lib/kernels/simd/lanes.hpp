// Sums of products of long integers, several entries at a time, through their spectra.
//
// An entry is transformed once however many products it enters, and a sum is transformed back once. With
// AVX2 that is several times as fast as GMP on one entry after another. integer/loops.cpp has the same
// operations on GMP, for where lanes_pay() says no.
#pragma once

#include <span>
#include <vector>

#include "parseval/numbers/integer.hpp"

namespace parseval {

/// Whether this processor has the instructions, and `count` products of such lengths gain by them.
bool lanes_pay(Index count, Index left_bits, Index right_bits);

/// Entries `stride` apart: a row or a column.
struct Strided {
  const Integer* first;
  Index stride = 1;
};

/// The inner product of each of `rows` with each of `columns`, which have `count` entries, row by row.
std::vector<Integer> lane_dots(std::span<const Strided> rows, std::span<const Strided> columns, Index count);

/// (a·x + b·y) / divisor for a positive divisor, entry by entry, into `result`. Each quotient is multiplied
/// back; false if one leaves a remainder.
bool lane_combination(const Integer& a, std::span<const Integer> x, const Integer& b,
                      std::span<const Integer> y, const Integer& divisor, std::span<Integer> result);

}  // namespace parseval
