#include "parseval/proof/deduce/reach.hpp"

namespace parseval {

Reach::Reach(const Conjecture& conjecture) : zone_(Zone().with(conjecture.guard)) {
  for (const Rule* rule : rules_under(formulas_of(conjecture))) {
    if (rule->is_sequence()) reads_[rule] = read_by_all_cases(*rule);
  }
  for (const Assertion& hypothesis : conjecture.hypotheses) {
    const Bounds& guard = hypothesis.guard;
    if (hypothesis.variables.empty() && guard.empty()) assume(hypothesis.difference(), 0, {});
    if (hypothesis.variables.size() != 1 || guard.size() != 2) continue;
    const Place k{hypothesis.variables[0]};
    if (guard[0].low.variable == 0 && guard[0].high == k && guard[1].low == k &&
        guard[1].high.variable != k.variable)
      assume(hypothesis.difference(), k.variable, {guard[0].low.offset, guard[1].high, true});
  }
  if (conjecture.claim.relation != Relation::defined) assume(conjecture.claim.difference(), 0, {});
}

Reach::Stretch Reach::Stretch::shifted(Index by, Index from) const {
  const Index lowest = std::max(floor, from);
  return {lowest == no_floor ? lowest : lowest + by, top + by, whole};
}

Reach::Reads Reach::read_by_all_cases(const Rule& rule) const {
  std::vector<std::pair<Reads, Index>> cases;  // What each reads, and its last index.
  for (const Branch& branch : rule.cases) {
    const Zone where = zone_.with(branch.guard);
    if (where.is_empty()) continue;
    Reads& read = cases.emplace_back(Reads(), where.most({rule.variable})).first;
    for_each_part(branch.formula, [&](const Matrix& part) {
      const Term& term = term_of(part);
      if (term.rule != nullptr && term.place.variable == rule.variable) read[{term.rule, term.place.offset}];
    });
  }
  Reads reads;
  for (const auto& one : cases) {
    for (const auto& entry : one.first) {
      Index from = no_floor;
      for (const auto& [read, last] : cases)
        from = read.contains(entry.first) ? from : std::max(from, last + 1);
      if (from < Zone::unbounded) reads[entry.first] = from;
    }
  }
  return reads;
}

const Reach::Reads& Reach::implied_by(const Rule& rule) {
  const auto [entry, fresh] = implied_.try_emplace(&rule, Reads{{{&rule, 0}, no_floor}});
  Reads& all = entry->second;
  constexpr Index farthest = 4;
  for (bool grew = fresh; std::exchange(grew, false);) {
    for (const auto& [term, from] : all) {
      for (const auto& [next, next_from] : reads_[term.first]) {
        if (std::abs(term.second + next.second) > farthest) continue;
        const Index start = next_from == no_floor ? from : std::max(from, next_from - term.second);
        Index& known =
            all.try_emplace({next.first, term.second + next.second}, Zone::unbounded).first->second;
        grew = grew || start < known;
        known = std::min(known, start);
      }
    }
  }
  return all;
}

void Reach::assume(const Rule& rule, const Stretch& stretch) {
  for (const auto& [term, from] : implied_by(rule)) {
    const Stretch next = stretch.shifted(term.second, from);
    stretches_[term.first].push_back(next);
    const Reads& onward = implied_by(*term.first);
    const auto chain = onward.find({term.first, -1});
    if (chain == onward.end()) continue;
    const bool has_top = next.floor == no_floor || zone_.entails(Bound{{0, next.floor}, next.top});
    const Index lowest = std::max(no_floor, chain->second - 1);
    const Stretch all{has_top ? lowest : std::max(next.floor, lowest), next.top, true};
    for (const auto& [other, other_from] : onward)
      stretches_[other.first].push_back(all.shifted(other.second, other_from));
  }
  // Only those that no other holds are kept, in an order that no address decides.
  for (auto& [other, stretches] : stretches_) {
    std::sort(stretches.begin(), stretches.end(), [](const Stretch& a, const Stretch& b) {
      return std::tie(b.whole, a.floor, b.top) < std::tie(a.whole, b.floor, a.top);
    });
    std::vector<Stretch> kept;
    for (const Stretch& next : stretches) {
      if (std::none_of(kept.begin(), kept.end(), [&](const Stretch& wider) {
            return wider.whole ? zone_.entails(Bound{next.top, wider.top}) && wider.floor <= next.floor
                               : wider.top == next.top;
          }))
        kept.push_back(next);
    }
    stretches = std::move(kept);
  }
}

void Reach::assume(const Matrix& formula, Variable k, const Stretch& stretch) {
  for_each_part(formula, [&](const Matrix& part) {
    const Term& term = term_of(part);
    if (term.rule == nullptr) return;
    if (k != 0) {
      if (term.place.variable == k) assume(*term.rule, stretch.shifted(term.place.offset, no_floor));
      return;
    }
    assume(*term.rule, {no_floor, term.place, false});
    const auto& arithmetic = static_cast<const SymbolicArithmetic&>(term.arithmetic);
    if (term.rule->column)
      assume(term.rule->column, term.rule->variable, {1, arithmetic.place_of(term.cols), true});
  });
}

std::optional<Bounds> Reach::covers(const Rule& rule, Place at, const Zone& zone) const {
  const auto found = stretches_.find(&rule);
  if (found == stretches_.end()) return std::nullopt;
  for (const Stretch& stretch : found->second) {
    Bounds needs = stretch.whole ? Bounds{{at, stretch.top}} : equal_places(at, stretch.top);
    if (stretch.floor != no_floor) needs.push_back({{0, stretch.floor}, at});
    if (zone.entails(needs)) return needs;
  }
  return std::nullopt;
}

std::optional<Index> Reach::lead(const Rule& rule, Place horizon, const Zone& zone) const {
  std::optional<Index> best;
  const auto found = stretches_.find(&rule);
  if (found == stretches_.end()) return best;
  for (const Stretch& stretch : found->second) {
    const Index lead = zone.least(stretch.top, horizon);
    if (stretch.whole && lead != -Zone::unbounded) best = std::max(lead, best.value_or(lead));
  }
  return best;
}

}  // namespace parseval
