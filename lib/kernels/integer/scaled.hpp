// The fast form of an exact matrix: integers, with their common factors kept outside.
//
// A vector is one scale times an integer vector, so a sum of two vectors takes one gcd and not one for each
// entry, and a multiple takes none. This knows nothing of any algorithm, so every recurrence gains.
// Vectors set side by side keep a scale each, since a denominator common to all would be enormous.
#pragma once

#include <memory>

#include "parseval/kernels/grid.hpp"
#include "parseval/numbers/surd.hpp"

namespace parseval {

/// scale · diag(row_scales) · integers · diag(col_scales). No scale is zero; an empty list is all ones.
struct Scaled {
  Scaled(Root scale, std::shared_ptr<const Grid<Integer>> integers)
      : scale(std::move(scale)), integers(std::move(integers)) {}
  Scaled(Root scale, Grid<Integer> grid)
      : Scaled(std::move(scale), std::make_shared<const Grid<Integer>>(std::move(grid))) {}
  /// A 1×1 matrix.
  explicit Scaled(Root value);

  Root scale;
  std::shared_ptr<const Grid<Integer>> integers;
  std::vector<Root> row_scales;
  std::vector<Root> col_scales;

  bool has_one_scale() const { return row_scales.empty() && col_scales.empty(); }
  Root scale_at(Index row, Index col) const;
  Root at(Index row, Index col) const;
};

bool is_zero(const Scaled& x);
Scaled transposed(const Scaled& x);
Scaled block_of(const Scaled& x, Span rows, Span cols);

// These give nothing where the result has no such form, as when unlike square roots are added.
std::optional<Scaled> from_entries(const Grid<Surd>& entries);
std::optional<Scaled> with_one_scale(const Scaled& x);
std::optional<Scaled> sum(const Scaled& x, const Scaled& y);
std::optional<Scaled> product(const Scaled& x, const Scaled& y);
std::optional<Scaled> joined(const std::vector<const Scaled*>& parts, Direction direction);

std::optional<Position> first_difference(const Scaled& x, const Scaled& y);

}  // namespace parseval
