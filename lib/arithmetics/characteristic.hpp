// What the characteristic polynomial of an exact matrix gives. These throw Undecided past their limits.
#pragma once

#include "parseval/matrix/arithmetic.hpp"

namespace parseval {

bool is_written_diagonal(const Matrix& x);

/// The eigenvalues of a symmetric A, or of B⁻¹A for an spd B, ascending.
std::vector<Surd> characteristic_roots(const Matrix& a, const Matrix& b = {});

/// f(A) for a symmetric A with these eigenvalues, by Lagrange's polynomial through them.
Matrix interpolated_function(RealFunction function, const Matrix& a, std::vector<Surd> eigenvalues);

}  // namespace parseval
