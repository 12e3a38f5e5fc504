// not, and, or, and claims over many instances.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

/// A truth from one exact decision; `remark` explains it if it is false.
Truth decided(bool holds, Location where, std::string_view remark = {});

/// Floating point cannot turn an approximate truth around, or branch on it: these throw Undecided there.
Truth negation_of(const Truth& truth, Location where, const Context& context);
/// For `not`.
Truth negated_claim(const Expr& negation, const Context& context);
Truth as_condition(const Expr& condition, const Context& context);
inline bool holds_as_condition(const Expr& condition, const Context& context) {
  return as_condition(condition, context).holds;
}

/// Adds the evidence of `next` to that of a conjunction.
void conjoin(Truth& total, const Truth& next);

/// For a chain of `and` or of `or`.
Truth connected(const Expr& expr, const Context& context);

enum class Quantifier { all, any };
/// An instance that settles the matter outranks an undecided one, and that an undefined one.
Truth quantified(Quantifier quantifier, const Expr& generator, const Context& context);

}  // namespace parseval
