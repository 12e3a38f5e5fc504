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

/// A part of a matrix. The strict triangles leave out the diagonal.
enum class Region { all, above_diagonal, below_diagonal, off_diagonal };

enum class Direction { across, down };

enum class Definiteness { definite, semidefinite };

/// The rearrangements of one matrix that take no further argument.
enum class Layout { transpose, diagonal_matrix, diagonal_of, stack_columns };

}  // namespace parseval
