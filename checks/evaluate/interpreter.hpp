// What each kind of expression means.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

/// The Interpreter of every session. Callers use evaluate().
Value interpret(const Expr& expr, const Context& context);

}  // namespace parseval
