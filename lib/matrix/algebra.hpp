// Linear algebra in any arithmetic.
#pragma once

#include "parseval/matrix/implicit.hpp"

namespace parseval {

/// A⁻¹B for a square A.
Matrix solve(const Matrix& a, const Matrix& b);
Matrix pseudoinverse(const Matrix& x);
Matrix power(const Matrix& x, const Integer& exponent);
Matrix determinant(const Matrix& x);
Index rank(const Matrix& x);
Matrix pick_rows(const Matrix& x, const std::vector<Index>& rows);

/// G · kron(w, v) · G, where G maps vec(X) to vec((X + X') / 2).
Matrix symmetric_kron(const Matrix& w, const Matrix& v);

/// Without pivoting. Undefined if a zero pivot has a nonzero entry below it.
Ldl ldl(const Matrix& a);
/// The lower factor, with a positive diagonal. Undefined unless `a` is positive definite.
Matrix cholesky(const Matrix& a);

/// False for an unsymmetric matrix.
bool is_positive(const Matrix& x, Definiteness wanted);

/// Throws Invalid with the two entries that differ. Floating point allows the default tolerance.
void require_symmetric(const Matrix& x, std::string_view name);

/// The greatest magnitude of an entry, as an exact number.
Surd max_abs(const Matrix& x);
/// The same, rounded if it is irrational.
Rational size_of(const Matrix& x);
/// max|x − y| / max|y|, and zero where the two are equal.
Surd relative_error(const Matrix& x, const Matrix& y);
/// Squares leave a floating-point range long before the numbers do. This is the binary exponent of the
/// largest entry where that is far from 1, and else 0, as it always is where nothing is rounded.
Index excess_exponent(const Matrix& x);
/// x · 2^exponent, which rounds nothing inside the range.
Matrix shifted(const Matrix& x, Index exponent);
/// √(Σ xᵢⱼ²)
Matrix frobenius(const Matrix& x);

}  // namespace parseval
