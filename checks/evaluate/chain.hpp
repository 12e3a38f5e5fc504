// Sums and products of several operands, from left to right.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

Value value_of_chain(const Expr& expr, const Context& context);

/// Applies operator k of a sum or a product to the value so far and to that of the next operand.
Value chain_step(const Expr& chain, std::size_t k, const Value& left, const Value& right,
                 const Context& context);

}  // namespace parseval
