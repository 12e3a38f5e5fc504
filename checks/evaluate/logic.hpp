// not, and, or.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

/// A truth from one exact decision; `remark` explains it if it is false.
Truth decided(bool holds, Location where, std::string_view remark = {});

/// Floating point cannot turn around a truth that rests on a tolerance, or branch on it: these throw
/// Undecided there.
Truth negation_of(const Truth& truth, Location where, const Context& context);
/// For `not`.
Truth negated_claim(const Expr& negation, const Context& context);
Truth as_condition(const Expr& condition, const Context& context);
inline bool holds_as_condition(const Expr& condition, const Context& context) {
  return as_condition(condition, context).holds;
}

Truth truth_of(const Expr& expr, const Context& context);
/// For the parts of something that one part need not settle.
Restore<Session::Role> as_alternatives(bool if_so, const Context& context);

/// Add the evidence of `next` to that of a conjunction, or of a disjunction.
void conjoin(Truth& total, const Truth& next);
void disjoin(Truth& total, const Truth& next);
/// Whether a residual is larger beside its tolerance.
bool is_worse(const std::shared_ptr<const Evidence>& next, const std::shared_ptr<const Evidence>& so_far);

/// For a chain of `and` or of `or`.
Truth connected(const Expr& expr, const Context& context);

}  // namespace parseval
