// The language's arithmetic on values: whole numbers, matrices, `I` and empty sums.
#pragma once

#include "checks/evaluate/value.hpp"
#include "checks/language/syntax.hpp"

namespace parseval {

/// For + − * / and \.
Value apply(Operator op, const Value& left, const Value& right, const Arithmetic& arithmetic);
Value negated(const Value& value, const Arithmetic& arithmetic);
Value transposed_value(const Value& value, const Arithmetic& arithmetic);
Value raised(const Value& base, const Integer& exponent, const Arithmetic& arithmetic);
/// Entry by entry.
Value magnitude(const Value& value, const Arithmetic& arithmetic);

/// Two sides of a comparison as matrices: `I`, an empty sum and a whole 0 take the other side's shape.
std::pair<Matrix, Matrix> aligned(const Value& left, const Value& right, const Arithmetic& arithmetic);

/// A matrix from rows of blocks. An `I` takes its size from its row, or else from its column.
Matrix assembled(const std::vector<std::vector<Value>>& rows, const Arithmetic& arithmetic);

/// One index is a whole number or a range; nothing stands for `:`.
Matrix indexed(const Matrix& x, const std::vector<std::optional<Value>>& indices);

}  // namespace parseval
