// Exact matrices made from a few numbers. convert() takes them to another arithmetic.
#pragma once

#include <initializer_list>

#include "parseval/matrix/matrix.hpp"
#include "parseval/numbers/random.hpp"

namespace parseval {

/// matrix_of({{3, 2}, {2, 6}})
Matrix matrix_of(std::initializer_list<std::initializer_list<Rational>> rows);
Matrix filled(Index rows, Index cols, Index value);
/// The column with a one at `at`, counted from zero.
Matrix unit_vector(Index size, Index at);
Matrix tridiagonal(Index size, const Integer& below, const Integer& on, const Integer& above);
/// The five-point stencil (4, −1) on a side × side grid.
Matrix poisson2d(Index side);
Matrix hilbert(Index size, const Arithmetic& arithmetic = exact_arithmetic());
/// Maps vec(X) to vec((X + X') / 2) for a size × size matrix X.
Matrix symmetrizer(Index size);

/// Entries are drawn row by row.
Matrix random_integers(Index rows, Index cols, Index low, Index high, Random& random);
/// Standard normal draws, cut to multiples of 2⁻³².
Matrix random_normals(Index rows, Index cols, Random& random);

}  // namespace parseval
