// What a floating-point residual is relative to when one side is zero.
#pragma once

#include "checks/evaluate/session.hpp"
#include "parseval/matrix/algebra.hpp"

namespace parseval {

/// Looks through names, and through all that keeps the size of a value.
std::pair<const Expr*, Context> outermost(const Expr& start, Context context);

/// The size of the operands of the outermost sum or product of `expr`, with names expanded: the largest
/// term of a sum, or the product of the factors. Nothing if it is neither.
std::optional<Rational> operand_scale(const Expr& expr, const Context& context);

/// Whether `expr` is `0` or `zeros(m, n)`, with names expanded.
bool is_written_zero(const Expr& expr, const Context& context);

}  // namespace parseval
