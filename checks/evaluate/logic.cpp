#include "checks/evaluate/logic.hpp"

#include "checks/evaluate/evaluate.hpp"
#include "checks/evaluate/instances.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

void rely_on(const Truth& truth, const Context& context) {
  if (!truth.approximate) return;
  if (context.arithmetic().kind() != Arithmetic::Kind::modular) {
    throw Undecided("floating point cannot negate or branch on a comparison that rests on a tolerance");
  }
  context.session().believed_equation = true;
}

Truth truth_of(const Expr& expr, const Context& context) {
  const Value value = evaluate(expr, context);
  return located(expr.where, [&] { return as_truth(value); });
}

/// For the parts of something that one part need not settle.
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
  const bool approximate = next.approximate || (total.approximate && !next.holds);
  if (next.holds || !total.failure) total = next;
  total.comparisons = comparisons;
  total.approximate = approximate;
}

void place_in(std::shared_ptr<const Evidence>& evidence, const std::string& instance) {
  Evidence placed = *evidence;
  placed.instance = placed.instance.empty() ? instance : instance + ", " + placed.instance;
  evidence = std::make_shared<const Evidence>(std::move(placed));
}

void record_trace(const Expr& generator, const Context& instance, const Truth& truth) {
  Session& session = instance.session();
  if (session.traced != &generator || !truth.worst) return;
  if (const auto* step = std::get_if<Integer>(&instance.local(generator.loops.size() - 1).get())) {
    Rational& worst = session.trace[step->small().value_or(0)];
    worst = std::max(worst, *truth.worst->residual);
  }
}

}  // namespace

Truth decided(bool holds, Location where, std::string_view remark) {
  Truth truth{holds, false, 1};
  if (!holds)
    truth.failure = std::make_shared<const Evidence>(Evidence{.where = where, .remark = std::string(remark)});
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
  const bool settled = (!total.holds && !total.approximate) || (!next.holds && !next.approximate);
  total.approximate = !settled && (total.approximate || next.approximate);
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
    (all ? conjoin : disjoin)(total, truth_of(**part, context));
  }
  return total;
}

Truth quantified(Quantifier quantifier, const Expr& generator, const Context& context) {
  Session& session = context.session();
  const bool all = quantifier == Quantifier::all;
  Truth total{all};
  std::optional<Fault> postponed;
  Index undefined = 0;
  const auto role = as_alternatives(!all, context);
  const auto postpone = [&](const Fault& fault) {
    if (fault.kind == Fault::Kind::mistake) throw Fault(fault);
    undefined += fault.kind == Fault::Kind::undefined ? 1 : 0;
    if (!postponed || (postponed->kind == Fault::Kind::undefined && fault.kind != Fault::Kind::undefined))
      postponed = fault;
  };
  const auto visit = [&](const Context& instance) {
    Truth next;
    try {
      next = truth_of(*generator.operands.front(), instance);
    } catch (Fault& fault) {
      if (fault.cause.size() < 400) fault.cause += " (at " + instance_text(generator, instance) + ")";
      postpone(fault);
      return true;
    }
    record_trace(generator, instance, next);
    if (next.failure && !total.failure) place_in(next.failure, instance_text(generator, instance));
    if (is_worse(next.worst, total.worst)) place_in(next.worst, instance_text(generator, instance));
    const bool held = total.holds;
    (all ? conjoin : disjoin)(total, next);
    // Floating point goes on after a miss, to find the worst residual.
    const bool goes_on = all && context.arithmetic().rounds();
    if (goes_on && held && !total.holds && session.traced == &generator && session.on_first_miss)
      session.on_first_miss(total);
    return total.holds == all || goes_on;
  };
  try {
    for_each_instance(generator, context, visit, postpone);
  } catch (const Fault&) {
    if (total.holds == all) throw;
  }
  if (postponed && total.holds == all) {
    const bool skipped =
        session.skips_undefined_in == &generator && postponed->kind == Fault::Kind::undefined;
    if (!skipped || total.comparisons == 0) throw Fault(*postponed);
    session.skipped_instances = undefined;
  }
  if (!total.holds && !total.failure)
    total.failure = decided(false, generator.where, "it has no instance").failure;
  return total;
}

}  // namespace parseval
