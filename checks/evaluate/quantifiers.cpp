#include "checks/evaluate/quantifiers.hpp"

#include "checks/evaluate/instances.hpp"
#include "checks/evaluate/logic.hpp"

namespace parseval {
namespace {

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

Truth quantified(Quantifier quantifier, const Expr& generator, const Context& context) {
  Session& session = context.session();
  const bool all = quantifier == Quantifier::all;
  Truth total{all};
  std::optional<Fault> postponed;
  Index undefined = 0;
  Index false_instances = 0;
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
    false_instances += next.holds ? 0 : 1;
    (all ? conjoin : disjoin)(total, next);
    // Where there are residuals, it goes on after a miss, to find the worst.
    const bool goes_on = all && total.worst;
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
  if (!all && !total.holds && false_instances > 1) {
    Evidence first = *total.failure;
    first.unlisted_alternatives += false_instances - 1;
    total.failure = std::make_shared<const Evidence>(std::move(first));
  }
  return total;
}

}  // namespace parseval
