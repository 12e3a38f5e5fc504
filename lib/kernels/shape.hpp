// Words for the places, parts and kinds of a matrix.
#pragma once

#include "parseval/runtime/limits.hpp"

namespace parseval {

/// Counted from zero.
struct Position {
  Index row = 0;
  Index col = 0;
};

/// `count` consecutive rows or columns from `first`, counted from zero.
struct Span {
  Index first = 0;
  Index count = 0;

  bool contains(Index i) const { return i >= first && i < first + count; }
};

/// A part of a matrix: the diagonals from `lowest` to `highest`, or all but these. Diagonal k holds the
/// entries with col − row = k.
struct Region {
  Index lowest = -limits::dimension;
  Index highest = limits::dimension;
  bool is_left_out = false;

  bool contains(Index row, Index col) const {
    return (lowest <= col - row && col - row <= highest) != is_left_out;
  }

  static const Region above_diagonal, below_diagonal, off_diagonal;
};
inline constexpr Region Region::above_diagonal{.lowest = 1};
inline constexpr Region Region::below_diagonal{.highest = -1};
inline constexpr Region Region::off_diagonal{0, 0, true};

enum class Direction { across, down };

enum class Definiteness { definite, semidefinite };

/// The rearrangements of one matrix that take no further argument.
enum class Layout { transpose, diagonal_matrix, diagonal_of, stack_columns };

}  // namespace parseval
