// Exact decisions of definiteness for symmetric integer matrices.
#pragma once

#include "parseval/kernels/grid.hpp"
#include "parseval/numbers/integer.hpp"

namespace parseval {

/// F'F, for columns whose lengths are below 2⁶³.
Grid<SignedDoubleWord> gram_of(const Grid<Index>& factor);

/// Bareiss's elimination without pivoting: A = Σₖ rowₖ'rowₖ / divisorₖ, where rowₖ is zero before k.
struct FractionFreeLdl {
  Grid<Integer> rows;
  std::vector<Integer> minors;  ///< Pivot k is rows(k, k) / minors[k]; a zero pivot has a zero row.
  std::optional<Index> stuck;   ///< Where it stopped: a zero pivot with a nonzero row, or a refused pivot.
};
/// Stops at the first pivot that contradicts `wanted`, if that is given.
FractionFreeLdl fraction_free_ldl(const Grid<Integer>& a, std::optional<Definiteness> wanted);

/// What floating point suggested, and exact arithmetic has confirmed. There is neither a factor nor a
/// witness if A is too near to singular for double precision.
struct RoundedEvidence {
  /// A is definite: with S = diag(2^shifts), S·A·S − factor'·factor is strictly diagonally dominant.
  std::vector<Index> shifts{};
  std::optional<Grid<Index>> factor{};
  /// A is not even semidefinite: v'Av < 0.
  std::optional<Grid<Integer>> witness{};
};
RoundedEvidence rounded_evidence(const Grid<Integer>& a);

}  // namespace parseval
