// The loops over long integers in which exact runs spend their time.
#pragma once

#include "parseval/kernels/grid.hpp"
#include "parseval/numbers/integer.hpp"

namespace parseval {

struct IntegerQuotient {
  Grid<Integer> numerators;
  Integer denominator;
};

Index longest_bits(const Grid<Integer>& x);

/// A modulus longer than this is more than twice the product of the rows' lengths, which bounds every minor
/// of an invertible matrix, and the determinant of any.
Index hadamard_bits(const Grid<Integer>& x);

Grid<Integer> integer_product(const Grid<Integer>& x, const Grid<Integer>& y);

/// Σ xᵢyᵢ for two dense grids with equally many entries.
Integer integer_dot(const Grid<Integer>& x, const Grid<Integer>& y);

/// a·x + b·y
Grid<Integer> combination(const Integer& a, const Grid<Integer>& x, const Integer& b, const Grid<Integer>& y);

/// a·x + b·y = content · integers
struct Factored {
  Integer content;
  Grid<Integer> integers;
};
/// Takes out the content, or the bulk of it where `likely_content` turns out to be that.
Factored factored_combination(const Integer& a, const Grid<Integer>& x, const Integer& b,
                              const Grid<Integer>& y, const Integer& likely_content);

/// diag(rows) · x · diag(cols), where an empty list is all ones.
Grid<Integer> rescaled(const Grid<Integer>& x, const std::vector<Integer>& rows,
                       const std::vector<Integer>& cols);

/// Divides the entries by their greatest common divisor and returns it; 1 for a zero grid.
Integer remove_content(Grid<Integer>& x);

}  // namespace parseval
