#include "parseval/proof/induction/lemmas.hpp"

#include "parseval/matrix/algebra.hpp"

namespace parseval {
namespace {

using Stage = Candidate::Stage;
using Tier = Candidate::Tier;

template <class Item>
bool has(const std::vector<Item>& items, const Item& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

/// Whether it is a recurrence that divides, so that nothing says that its terms are defined.
bool may_break_down(const Rule& rule) {
  bool divides = false;
  for (const Branch& branch :
       has(rules_under(formulas_of(rule)), &rule) ? rule.cases : std::vector<Branch>()) {
    if (Zone().with(branch.guard).most({rule.variable}) < 0) continue;
    for_each_part(branch.formula, [&](const Matrix& part) {
      const Term::Kind kind = term_of(part).kind;
      divides =
          divides || (part.is_scalar() && (kind == Term::Kind::inverse || kind == Term::Kind::pseudoinverse));
    });
  }
  return divides;
}

/// Whether all that it speaks of has a meaning in the conjecture.
bool fits(const Conjecture& lemma, const Conjecture& conjecture) {
  const std::vector<const Rule*> own = rules_under(formulas_of(conjecture));
  const std::vector<const Rule*> rules = rules_under({lemma.claim.difference()});
  const std::vector<Variable> known = Zone().with(conjecture.guard).variables();
  if (conjecture.claim.relation == Relation::defined) return false;
  if (!rules.empty() && std::find_first_of(rules.begin(), rules.end(), own.begin(), own.end()) == rules.end())
    return false;
  for (const Rule* rule : rules) {
    if (has(own, rule)) continue;
    const std::set<Variable> captured = captured_by(*rule);
    if (rule->column || may_break_down(*rule) ||
        std::any_of(captured.begin(), captured.end(), [&](Variable one) { return !has(known, one); }))
      return false;
  }
  const std::set<Variable> used = term_of(lemma.claim.difference()).variables;
  return lemma.claim.relation <= Relation::semidefinite && lemma.claim.relation != Relation::cholesky &&
         std::all_of(used.begin(), used.end(),
                     [&](Variable one) { return has(known, one) || has(lemma.loops, one); });
}

/// The claim with `top` as the level j, and `lower`, unless that is 0, as i ≤ j.
std::optional<Candidate> at_every_level(const Conjecture& source, Variable top, Variable lower,
                                        const Resources& resources, const Levels& levels, const Zone& zone) {
  const auto delay = resources.timing.delay(source.claim.difference(), top);
  const Index shift = static_cast<Index>(std::floor(delay.value_or(0)));
  Substitution renaming{{top, {levels.j, -shift}}};
  if (lower != 0) renaming[lower] = {levels.i};
  Zone own = Zone().with(source.guard);
  if (lower != 0 && own.most({lower}, {top}) == Zone::unbounded) own = own.with({{{lower}, {top}}});
  if (own.is_empty() || own.least({lower != 0 ? lower : top}) == -Zone::unbounded) return std::nullopt;

  Assertion says = source.claim.at(renaming);
  says.variables = {levels.j};
  const Variable least = lower != 0 ? lower : top;
  Bounds guard{{{0, own.least({least})}, {least}}};
  if (lower != 0) {
    says.variables.push_back(levels.i);
    guard.push_back({{lower}, {top, own.most({lower}, {top})}});
    if (own.most({top}, {lower}) != Zone::unbounded)
      guard.push_back({{top}, {lower, own.most({top}, {lower})}});
    if (!Zone().with(guard).entails(Bound{{0, own.least({top})}, {top}}))
      guard.push_back({{0, own.least({top})}, {top}});
  }
  // An index that stays as it is may bound the others from below.
  for (const Variable other : source.loops) {
    if (!renaming.contains(other) && has(zone.variables(), other) &&
        own.least({least}, {other}) != -Zone::unbounded)
      guard.push_back({{other, own.least({least}, {other})}, {least}});
  }
  says.guard = joined(substituted(guard, renaming),
                      {{{levels.j}, levels.horizon + std::max<Index>(delay ? 0 : shift, 0)}});
  return Candidate{
      {std::move(says)}, Tier::stated, Stage::induction, delay.value_or(0) - static_cast<double>(shift)};
}

void add_forms(const Conjecture& source, const Resources& resources, const Levels& levels, const Zone& zone,
               std::vector<Candidate>& all) {
  const bool is_the_claim = &source == &resources.conjecture;
  std::vector<Variable> free = source.loops;
  const std::set<Variable> used = term_of(source.claim.difference()).variables;
  std::erase_if(free, [&](Variable one) { return !used.contains(one); });
  for (const Rule* rule : rules_under({source.claim.difference()})) {
    const std::set<Variable> captured = captured_by(*rule);
    std::erase_if(free, [&](Variable one) {
      return captured.contains(one) || resources.workshop.arithmetic.sizes().contains(one);
    });
  }
  if (free.empty() && !is_the_claim) {
    const bool has_terms = !rules_under({source.claim.difference()}).empty();
    all.push_back({{source.claim}, Tier::stated, has_terms ? Stage::after : Stage::before});
  }
  // A claim about the last step alone may hold at every step.
  const Variable last = levels.horizon.variable;
  if (free.empty() && is_the_claim && used.contains(last) && source.claim.relation == Relation::equal) {
    Valuation values = levels.values;
    values[last] -= 5;
    const auto gap = resources.workshop.specimen.numbers(source.claim.difference(), values);
    Conjecture from_zero{{{{}, {last}}}, {}, source.claim};
    auto candidate =
        gap && gap->size() == 0 ? at_every_level(from_zero, last, 0, resources, levels, zone) : std::nullopt;
    if (candidate) all.emplace_back(std::move(*candidate)).is_the_claim = true;
  }
  const Zone own = Zone().with(source.guard);
  for (const Variable top : free.size() <= 2 ? free : std::vector<Variable>()) {
    const Variable lower = free.size() == 1 ? 0 : free[0] + free[1] - top;
    if (lower != 0 && own.most({top}, {lower}) != Zone::unbounded &&
        (own.most({lower}, {top}) == Zone::unbounded || top < lower))
      continue;
    auto candidate = at_every_level(source, top, lower, resources, levels, zone);
    if (!candidate) continue;
    candidate->is_the_claim = is_the_claim;
    if (is_the_claim) candidate->tier = Tier::cited;
    all.push_back(std::move(*candidate));
  }
}

}  // namespace

std::vector<const Rule*> rules_in_reach(const Conjecture& conjecture, const Theory& theory) {
  std::vector<Matrix> formulas = formulas_of(conjecture);
  for (const auto* lemmas : {&theory.conjectures, &theory.lemmas}) {
    for (const Conjecture& lemma : *lemmas) {
      if (fits(lemma, conjecture)) formulas.push_back(lemma.claim.difference());
    }
  }
  return rules_under(formulas);
}

std::vector<Candidate> stated_candidates(const Resources& resources, const Theory& theory,
                                         const Levels& levels, const Zone& zone) {
  const SymbolicArithmetic& arithmetic = theory.arithmetic;
  const Conjecture& conjecture = resources.conjecture;
  std::vector<Candidate> all;
  std::vector<Matrix> formulas = formulas_of(conjecture);
  for (const Rule* rule : resources.rules) {
    for (const Matrix& formula : formulas_of(*rule)) formulas.push_back(formula);
    for (const Rule* other : resources.rules) {
      if (!rule->column || !other->column || other->cols != rule->cols || other->number < rule->number)
        continue;
      const Matrix left = arithmetic.term(*rule);
      const Matrix right = transpose(arithmetic.term(*other));
      all.push_back({{{Relation::equal, left * right,
                       left * arithmetic.units(rule->cols, arithmetic.place_of(rule->cols)) * right}},
                     Tier::stated,
                     Stage::before});
    }
  }
  for (const Rule* rule : resources.timing.unsure()) {
    std::optional<Index> first;
    for (const Branch& branch : rule->cases) {
      const Zone where = Zone().with(branch.guard);
      const Index last = where.most({rule->variable});
      if (last != Zone::unbounded && (!first || last == where.least({rule->variable})))
        first = std::min(last, first.value_or(last));
    }
    const auto shift = static_cast<Index>(std::floor(resources.timing.delay(*rule)));
    const Assertion says{Relation::defined,
                         arithmetic.term(*rule, {levels.j, -shift}),
                         {},
                         {levels.j},
                         between({0, first.value_or(0) + shift}, {levels.j}, levels.horizon)};
    all.push_back({{says}, Tier::cited, Stage::defined});
  }
  std::vector<const Term*> inverted;
  for (const Matrix& formula : formulas) {
    for_each_part(formula, [&](const Matrix& part) {
      const Term& term = term_of(part);
      if (term.kind != Term::Kind::inverse || part.is_scalar() ||
          term.operand(0).property != Property::definite || has(inverted, &term.operand(0)))
        return;
      inverted.push_back(&term.operand(0));
      all.push_back({{{Relation::definite, part}}, Tier::stated, Stage::before});
    });
  }
  for (const auto* lemmas : {&theory.lemmas, &theory.conjectures}) {
    for (const Conjecture& lemma : *lemmas) {
      if (&lemma != &conjecture && fits(lemma, conjecture)) add_forms(lemma, resources, levels, zone, all);
    }
  }
  if (fits(conjecture, conjecture)) add_forms(conjecture, resources, levels, zone, all);
  return all;
}

}  // namespace parseval
