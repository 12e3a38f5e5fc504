// Eigenvalues, singular values and what is made of them, in any arithmetic with an order.
#pragma once

#include "parseval/matrix/algebra.hpp"

namespace parseval {

/// False also for a matrix that is not square, and where its arithmetic cannot tell.
bool is_known_symmetric(const Matrix& x);

/// Of a symmetric `a`, or of A v = λ B v with an spd `b`: a column, ascending, with multiplicity. Exact ones
/// are computed as far as they are read.
Matrix eigenvalues(const Matrix& a, const Matrix& b = {});
/// A column, descending.
Matrix singular_values(const Matrix& x);
/// The greatest singular value.
Matrix operator_norm(const Matrix& x);
/// That over the least. Undefined where the least is zero.
Matrix condition_number(const Matrix& x);
/// √(v'Av) for a column v.
Matrix energy_norm(const Matrix& v, const Matrix& a);

// These take a symmetric matrix, and are Undefined where they are not real.
Matrix matrix_sqrt(const Matrix& a);
Matrix matrix_log(const Matrix& a);
Matrix log_determinant(const Matrix& a);

/// exp, log, log10, sin or cos. Undefined for the logarithm of a number that is not positive.
Matrix function_of(RealFunction function, const Matrix& scalar);

}  // namespace parseval
