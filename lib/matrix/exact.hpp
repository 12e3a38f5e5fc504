// Into and out of the matrices of exact_arithmetic(), through which all arithmetics exchange their numbers.
#pragma once

#include "parseval/kernels/integer/scaled.hpp"
#include "parseval/matrix/arithmetic.hpp"

namespace parseval {

Matrix exact_scalar(const Surd& value);
/// The scalar scale · multiple. Where both are long, it is brought to lowest terms only when that is needed.
Matrix exact_multiple(Root scale, Integer multiple);
/// scale · integers
Matrix exact_matrix(Grid<Integer> integers, const Rational& scale = 1);
Matrix exact_matrix(Grid<Surd> entries);
Matrix exact_matrix(Scaled x);
Matrix times_root(Scaled x, const Root& factor);

/// Null where `x` has no such form, as with a sum of unlike square roots.
const Scaled* scaled(const Matrix& x);
/// Counted from zero.
Surd exact_entry(const Matrix& x, Index row, Index col);
/// Valid while `x` lives.
const Grid<Surd>& exact_entries(const Matrix& x);
/// About the length of the longest number in `x`.
Index exact_bits(const Matrix& x);

/// A sufficient test of equality, which settles no tie.
bool are_written_alike(const Matrix& x, const Matrix& y);

struct IntegerForm {
  Rational scale;
  std::shared_ptr<const Grid<Integer>> integers;
};
/// x = scale · integers with a positive scale, unless x holds a square root.
std::optional<IntegerForm> integer_form(const Matrix& x);

}  // namespace parseval
