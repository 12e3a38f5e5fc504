// Operations on long vectors that take one pass over memory where the text has two or three. The numbers, and
// the order in which they are rounded, are those of the text.
#pragma once

#include "checks/evaluate/value.hpp"
#include "checks/language/syntax.hpp"

namespace parseval {

/// A value, or a long matrix that is still to be scaled or transposed.
struct Operand {
  Value value;
  Matrix factor{};
  bool is_transposed = false;

  /// Carries that out.
  Value& formed();
};

/// A long column is only marked.
Operand transposed_operand(Value value, const Arithmetic& arithmetic);

/// Sets `left` to left op right if that is x ± a * y, a * X, a * A * y, x' * y or x' * A, and else returns
/// false.
bool fuse(Operand& left, Operator op, Operand& right);

}  // namespace parseval
