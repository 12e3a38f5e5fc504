#include "parseval/proof/induction/timing.hpp"

#include <cmath>

namespace parseval {
namespace {

/// A term past such a case does not imply that those before it are defined.
bool has_late_case(const Rule& rule) {
  return std::any_of(rule.cases.begin(), rule.cases.end(), [&](const Branch& branch) {
    const Index last = Zone().with(branch.guard).most({rule.variable});
    return last > 2 && last != Zone::unbounded;
  });
}

}  // namespace

Timing::Timing(const std::vector<const Rule*>& rules, const Reach& reach, Place horizon, const Zone& zone) {
  for (const Rule* rule : rules) {
    const auto lead = rule->is_sequence() ? reach.lead(*rule, horizon, zone) : std::nullopt;
    const std::vector<const Rule*> below =
        lead && !has_late_case(*rule) ? std::vector<const Rule*>() : rules_under(formulas_of(*rule));
    if (std::count(below.begin(), below.end(), rule) != 0) unsure_.push_back(rule);
    if (!lead) continue;
    delays_[rule] = -static_cast<double>(std::min<Index>(*lead, 0));
    running_.push_back(rule);
  }
  const double moment = 1.0 / static_cast<double>(std::bit_ceil(2 * rules.size() + 2));
  for (std::size_t round = 0; round <= rules.size(); ++round) {
    for (const Rule* rule : rules) {
      const auto lasting = std::find_if(rule->cases.begin(), rule->cases.end(), [&](const Branch& branch) {
        return std::none_of(branch.guard.begin(), branch.guard.end(),
                            [&](const Bound& bound) { return bound.low.variable == rule->variable; });
      });
      const auto last = lasting == rule->cases.end() ? std::nullopt : delay(lasting->formula, rule->variable);
      if (!last) continue;
      double& own = delays_.try_emplace(rule, *last).first->second;
      own = std::max(own, *last + moment);
    }
  }
}

double Timing::delay(const Rule& rule) const {
  const auto found = delays_.find(&rule);
  return found == delays_.end() ? 0 : found->second;
}

std::optional<double> Timing::delay(const Matrix& formula, Variable variable) const {
  std::optional<double> last;
  for_each_part(formula, [&](const Matrix& part) {
    const Term& term = term_of(part);
    if (term.place.variable == variable && delays_.contains(term.rule))
      last = std::max(last, std::optional(static_cast<double>(term.place.offset) + delays_.at(term.rule)));
  });
  return last;
}

}  // namespace parseval
