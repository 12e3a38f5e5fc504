// Inverses and low-rank updates, which are kept as recipes: see Implicit.
#pragma once

#include "parseval/matrix/matrix.hpp"

namespace parseval {

/// Multiplying by it is a solve. Throws Undefined at once if `x` is singular.
Matrix inverse(const Matrix& x);

/// base + left · right'
Matrix low_rank_update(const Matrix& base, const Matrix& left, const Matrix& right);
/// base + (u / divisor) · u', for a divisor that is not zero.
Matrix rank_one_update(const Matrix& base, const Matrix& u, const Matrix& divisor);

}  // namespace parseval
