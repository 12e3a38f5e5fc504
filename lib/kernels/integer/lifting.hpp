// Dixon's method: an exact solution from solutions modulo one prime.
#pragma once

#include <functional>

#include "parseval/kernels/integer/loops.hpp"

namespace parseval {

/// A matrix that is regular modulo `prime`.
struct Lifting {
  using Map = std::function<Grid<Integer>(const Grid<Integer>&)>;

  Integer prime;
  Map solve_modulo;  ///< Gives the residues of least magnitude.
  Map times_digits;  ///< The matrix times such residues.
};

/// The result has been multiplied back.
IntegerQuotient lift(const Grid<Integer>& matrix, const Lifting& lifting, const Grid<Integer>& right_side);

}  // namespace parseval
