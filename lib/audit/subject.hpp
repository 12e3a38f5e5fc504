// What an audit is about: a system, the iterates, and one reading of what the solver was meant to do.
#pragma once

#include "parseval/audit/rounding.hpp"

namespace parseval::auditing {

enum class MethodFamily { cg, steepest, minres, gmres, lsqr, bicgstab, pipelined_cg };
/// "CG"
std::string_view title_of(MethodFamily family);
/// Throws Invalid.
MethodFamily family_named(std::string_view name);
inline bool minimizes_energy(MethodFamily family) {
  return family == MethodFamily::cg || family == MethodFamily::pipelined_cg ||
         family == MethodFamily::steepest;
}
inline bool needs_symmetry(MethodFamily family) {
  return minimizes_energy(family) || family == MethodFamily::minres;
}

/// A and b are scaled by powers of two, and the iterates with them, so that no square leaves the range.
struct Subject {
  MethodFamily family;
  Matrix a;
  Matrix a_transposed;
  Matrix magnitudes;  ///< |A|
  Matrix asymmetry;   ///< |A − A'|, if the method takes A to be symmetric and it is not quite.
  Vector b;
  Vector start;
  Matrix k_inverse;        ///< None without a preconditioner.
  bool from_the_left;      ///< For GMRES and BiCGSTAB: the method runs on K⁻¹A x = K⁻¹b.
  Index restart;           ///< Arithmetic::unlimited for none.
  bool by_cycles = false;  ///< Only the last iterate of each cycle is there.
  Precision precision;

  Matrix iterates;
  bool in_rows = false;
  Index skipped = 0;  ///< 1 after a leading x₀.
  int x_exponent;     ///< What is given, times 2 to this, is what the audit sees.

  Index steps() const { return (in_rows ? iterates.rows() : iterates.cols()) - skipped; }
  Vector iterate(Index k) const;
  Vector preconditioned(const Vector& r) const { return k_inverse ? k_inverse * r : r; }
};

}  // namespace parseval::auditing
