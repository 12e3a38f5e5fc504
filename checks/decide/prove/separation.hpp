// Takes what depends on an outer index out of a sum. Σ q[j] (q[j]'w[k]) is (Σ q[j] q[j]') w[k], whose sum is
// one sequence for all k.
#pragma once

#include "parseval/proof/terms.hpp"

namespace parseval {

struct Separation {
  Matrix inner;                                 ///< It has the index of the sum, and no other.
  std::function<Matrix(const Matrix&)> around;  ///< Linear; it gives the term from `inner`.
};

/// Nothing if the term has no outer index, or is no such product.
std::optional<Separation> separated(const Matrix& term, Variable index, const SymbolicArithmetic& arithmetic);

}  // namespace parseval
