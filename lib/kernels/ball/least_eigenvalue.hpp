// One end of a spectrum, with no eigenvector but its own, and no dense matrix unless A is one.
#pragma once

#include "parseval/kernels/ball/eigenvalues.hpp"

namespace parseval {

/// A factorization of A − σB in floats of `bits` bits shows that the least eigenvalue is not below about σ,
/// and a vector v with v'(A − ρB)v = 0 that it is not above ρ. `earlier` is a ball around it, which may be
/// infinite.
Ball enclose_least_eigenvalue(const BallPencil& pencil, Index bits, const Ball& earlier);

}  // namespace parseval
