// Determinants, ranks and solutions for integer matrices. What is found through primes is either
// bounded rigorously or confirmed by an exact product.
#pragma once

#include <memory>

#include "parseval/kernels/integer/lifting.hpp"

namespace parseval {

Integer integer_determinant(const Grid<Integer>& x);
/// The coefficients of det(t I − X), from the constant one.
std::vector<Integer> characteristic_polynomial(const Grid<Integer>& x);
/// A lower bound on the rank.
Index rank_modulo(const Grid<Integer>& x, std::uint64_t prime);
Index integer_rank(const Grid<Integer>& x);
/// The first rows that span the row space.
std::vector<Index> integer_independent_rows(const Grid<Integer>& x);

class IntegerSolver {
 public:
  /// Throws Undefined for a singular matrix.
  explicit IntegerSolver(std::shared_ptr<const Grid<Integer>> matrix);

  IntegerQuotient solve(const Grid<Integer>& right_side) const;
  IntegerQuotient inverse() const;

 private:
  std::shared_ptr<const Grid<Integer>> matrix_;
  std::optional<IntegerQuotient> diagonal_inverse_;
  std::optional<Lifting> lifting_;
};

}  // namespace parseval
