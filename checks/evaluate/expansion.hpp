// Looking through the names of a case.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

/// For a name or a call that is bound to one.
const Definition& definition_of(const Expr& expr, const Context& context);

/// Where the body of a user's function is evaluated.
Context with_arguments(const Expr& call, const Context& context);

/// The expression that a name, a call of a user's function or a term of a user's sequence stands for.
std::optional<std::pair<const Expr*, Context>> expansion(const Expr& expr, const Context& context);

}  // namespace parseval
