// Claims over many instances.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

enum class Quantifier { all, any };
/// An instance that settles the matter outranks an undecided one, and that an undefined one.
Truth quantified(Quantifier quantifier, const Expr& generator, const Context& context);

}  // namespace parseval
