// Dense matrices of residues, through exact products of doubles.
#pragma once

#include "parseval/kernels/blocked_lu.hpp"
#include "parseval/numbers/residue.hpp"

namespace parseval {

/// BlockedLu finds this in place of the general one.
void accumulate_product(Window<Residue> sum, Accumulate how, Window<const Residue> x,
                        Window<const Residue> y);

struct ResidueField {
  static void reduce(Residue& /*value*/) {}
  static bool is_worse_pivot(Residue x, Residue y) { return is_zero(x) && !is_zero(y); }
  static auto division_by(Residue pivot) {
    return [factor = reciprocal(pivot)](Residue value) { return value * factor; };
  }
};
using ResidueLu = BlockedLu<Residue, ResidueField>;

}  // namespace parseval
