#include "checks/evaluate/logic.hpp"

#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

void rely_on(const Truth& truth, const Context& context) {
  if (truth.basis == Basis::tolerance)
    throw Undecided("floating point cannot negate or branch on a comparison that rests on a tolerance");
  if (truth.basis == Basis::residue) context.session().believed_equation = true;
}

/// The evidence of the first false part of an `or`, with that of the next one, which may be an `or` itself.
std::shared_ptr<const Evidence> with_alternative(Evidence first,
                                                 const std::shared_ptr<const Evidence>& next) {
  constexpr Index most_listed = 9;
  auto& listed = first.alternatives;
  listed.push_back(next);
  listed.insert(listed.end(), next->alternatives.begin(), next->alternatives.end());
  first.unlisted_alternatives +=
      next->unlisted_alternatives + std::max<Index>(std::ssize(listed) - most_listed, 0);
  listed.resize(std::min<Index>(std::ssize(listed), most_listed));
  return std::make_shared<const Evidence>(std::move(first));
}

}  // namespace

Truth truth_of(const Expr& expr, const Context& context) {
  const Value value = evaluate(expr, context);
  return located(expr.where, [&] { return as_truth(value); });
}

Restore<Session::Role> as_alternatives(bool if_so, const Context& context) {
  Session::Role& role = context.session().role;
  return {role, if_so ? std::max(role, Session::Role::alternative) : role};
}

bool is_worse(const std::shared_ptr<const Evidence>& next, const std::shared_ptr<const Evidence>& so_far) {
  if (!next || !so_far) return static_cast<bool>(next);
  if (next->tolerance == so_far->tolerance) return *next->residual > *so_far->residual;
  return *next->residual * so_far->tolerance > *so_far->residual * next->tolerance;
}

void disjoin(Truth& total, const Truth& next) {
  const Index comparisons = total.comparisons + next.comparisons;
  const Basis basis = next.holds ? next.basis : std::max(total.basis, next.basis);
  if (next.holds || !total.failure) total = next;
  total.comparisons = comparisons;
  total.basis = basis;
}

Truth decided(bool holds, Location where, std::string_view remark) {
  Truth truth{holds, Basis::certain, 1};
  if (!holds) truth.failure = std::make_shared<const Evidence>(Evidence{{}, where, std::string(remark)});
  return truth;
}

Truth negation_of(const Truth& truth, Location where, const Context& context) {
  rely_on(truth, context);
  Truth result = decided(!truth.holds, where);
  result.comparisons = truth.comparisons;
  return result;
}

Truth negated_claim(const Expr& negation, const Context& context) {
  const Expr& claim = *negation.operands.front();
  const auto role =
      as_alternatives(claim.kind != Expr::Kind::comparison || claim.operators.size() > 1, context);
  return negation_of(truth_of(claim, context), negation.where, context);
}

Truth as_condition(const Expr& condition, const Context& context) {
  const Restore role(context.session().role, Session::Role::condition);
  Truth truth = truth_of(condition, context);
  located(condition.where, [&] { rely_on(truth, context); });
  return truth;
}

void conjoin(Truth& total, const Truth& next) {
  // One instance that is false for certain makes the whole so.
  const auto refutes = [](const Truth& part) { return !part.holds && part.basis == Basis::certain; };
  total.basis = refutes(total) || refutes(next) ? Basis::certain : std::max(total.basis, next.basis);
  total.holds = total.holds && next.holds;
  total.comparisons += next.comparisons;
  if (!total.failure) total.failure = next.failure;
  if (is_worse(next.worst, total.worst)) total.worst = next.worst;
}

Truth connected(const Expr& expr, const Context& context) {
  const bool all = expr.kind == Expr::Kind::conjunction;
  Truth total{all};
  for (auto part = expr.operands.begin(); part != expr.operands.end() && total.holds == all; ++part) {
    const auto role = as_alternatives(!all && part + 1 != expr.operands.end(), context);
    const Truth next = truth_of(**part, context);
    if (!all && !next.holds && total.failure && next.failure)
      total.failure = with_alternative(*total.failure, next.failure);
    (all ? conjoin : disjoin)(total, next);
  }
  return total;
}

}  // namespace parseval
