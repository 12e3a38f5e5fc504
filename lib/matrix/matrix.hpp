// What every Matrix can do, in whichever arithmetic it is.
#pragma once

#include "parseval/matrix/arithmetic.hpp"

namespace parseval {

// Shapes that do not fit throw Invalid. A scalar multiplies any matrix, and nothing else is broadcast.
Matrix operator+(const Matrix& x, const Matrix& y);
Matrix operator-(const Matrix& x, const Matrix& y);
Matrix operator-(const Matrix& x);
Matrix operator*(const Matrix& x, const Matrix& y);
Matrix operator*(const Rational& factor, const Matrix& x);
Matrix operator/(const Matrix& x, const Matrix& scalar);
/// Entry for entry, with no tolerance.
bool operator==(const Matrix& x, const Matrix& y);
/// x + factor · y, in one pass. The result may take over the memory of an operand that is moved in.
Matrix add_multiple(Matrix x, const Matrix& factor, Matrix y);
/// x'y
Matrix dot(const Matrix& x, const Matrix& y);

Matrix transpose(const Matrix& x);
/// A column or row becomes a diagonal matrix, and any other matrix its diagonal.
Matrix diag(const Matrix& x);
Matrix vec(const Matrix& x);
Matrix block(const Matrix& x, Span rows, Span cols);
Matrix restrict_to(const Matrix& x, Region region);
Matrix join(const std::vector<Matrix>& parts, Direction direction);
inline Matrix hcat(const std::vector<Matrix>& parts) { return join(parts, Direction::across); }
inline Matrix vcat(const std::vector<Matrix>& parts) { return join(parts, Direction::down); }
Matrix kron(const Matrix& x, const Matrix& y);
Matrix trace(const Matrix& x);
/// trace(x · y), without forming a low-rank factor.
Matrix trace_of_product(const Matrix& x, const Matrix& y);

/// Row by row; nothing if the matrices are equal.
std::optional<Position> first_difference(const Matrix& x, const Matrix& y);
/// These two throw Undecided where the arithmetic cannot tell.
bool is_zero(const Matrix& x);
/// −1, 0 or 1.
int sign(const Matrix& scalar);
Matrix sqrt(const Matrix& scalar);

/// The same value. A proof prints it under this name.
inline Matrix named(const Matrix& x, std::string_view name) { return x.arithmetic().named(x, name); }

Matrix constant(const Arithmetic& arithmetic, const Surd& value);
Matrix zeros(const Arithmetic& arithmetic, Extent rows, Extent cols);
Matrix identity(const Arithmetic& arithmetic, Extent size);
/// Rounded or reduced into `arithmetic`, or from a float to the fraction that it is.
Matrix convert(const Matrix& x, const Arithmetic& arithmetic);
/// The number that an exact or floating-point scalar is. A residue gives its least representative.
Surd value_of(const Matrix& scalar);
/// A scalar, for a message.
std::string describe(const Matrix& scalar);

/// Memory that is worth spending again to save. Scalars, recipes and exact numbers have none.
Index recomputable_bytes(const Matrix& x);

void require_same_shape(const Matrix& x, const Matrix& y, std::string_view action);
void require_square(const Matrix& x, std::string_view name);
void require_shape(const Matrix& x, Extent rows, Extent cols, std::string_view name);

}  // namespace parseval
