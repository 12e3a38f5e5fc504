// Syntax trees to values. Every way of having no value leaves here as a Fault, but for OverBudget.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

namespace limits {
#if defined(PARSEVAL_SANITIZED)
constexpr int evaluation_depth = 2000;  // The sanitizers make stack frames far larger.
#else
constexpr int evaluation_depth = 20'000;
#endif
constexpr std::size_t stack_bytes = std::size_t{64} << 20;
}  // namespace limits

/// Gives this thread, and those started later, the stack that the deepest evaluation needs.
void reserve_stacks();

Value evaluate(const Expr& expr, const Context& context);

/// Applies operator k of a sum or a product to the value so far and to that of the next operand.
Value chain_step(const Expr& chain, std::size_t k, const Value& left, const Value& right,
                 const Context& context);

/// The expression that a name, a call of a user's function or a term of a user's sequence stands for.
std::optional<std::pair<const Expr*, Context>> expansion(const Expr& expr, const Context& context);

SizedFamily sized(const Family& family, const Context& context);

/// Rethrows the exception in flight as a Fault at `where`, if it is one of the library's.
[[noreturn]] void rethrow_at(Location where);

/// compute(), with the library's exceptions turned into a Fault at `where`.
template <class Compute>
auto located(Location where, Compute compute) {
  try {
    return compute();
  } catch (const std::runtime_error&) {
    rethrow_at(where);
  }
}

}  // namespace parseval
