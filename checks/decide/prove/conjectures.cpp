#include "checks/decide/prove/conjectures.hpp"

#include "checks/decide/prove/assertions.hpp"
#include "checks/decide/prove/givens.hpp"
#include "checks/evaluate/sized_family.hpp"

namespace parseval {
namespace {

using TermKind = Term::Kind;

/// The least values of the sizes, and what the ranks of the givens say.
Conjecture ground_of(const Claim& claim, OpenSession& session, Theory& theory) {
  const SymbolicArithmetic& arithmetic = session.arithmetic;
  const Context context = session.root(arithmetic);
  const auto place = [&](const Expr& expr) -> std::optional<Place> {
    try {
      const auto all = session.cases.in_each_case({}, [&] { return session.place_of(expr, context); });
      return all.size() == 1 ? std::optional(all.front().second) : std::nullopt;
    } catch (const Fault&) {
      return std::nullopt;
    }
  };
  Conjecture ground;
  // An end that depends on a comparison of sizes has no one value, and is left out.
  const auto facts = session.cases.in_each_case({}, [&] { return facts_of_families(claim, context); });
  if (facts.size() == 1) ground.hypotheses = facts.front().second;
  std::map<Variable, Index> hints;
  for (const std::size_t slot : claim.dependencies.definitions) {
    const auto& family = session.program.definitions()[slot].family;
    if (!family || family->kind != Family::Kind::range) continue;
    const Place size = arithmetic.place_of(std::get<OpenSize>(*session.givens[slot]).extent);
    const auto first = place(*family->statement->body->operands[0]);
    const auto last = place(*family->statement->body->operands[1]);
    if (!first)
      throw Undecided("the prover takes a range that starts at a number, or at a size plus a number");
    ground.guard.push_back(
        {first->variable == 0 ? Place{0, std::min<Index>(first->offset, 1)} : *first, size});
    hints[size.variable] = first->variable != 0          ? hints[first->variable] + 2
                           : last && last->variable != 0 ? hints[last->variable] - 2
                                                         : 0;
  }
  for (const std::size_t slot : claim.dependencies.definitions) {
    const auto& family = session.program.definitions()[slot].family;
    if (!family || family->kind == Family::Kind::range) continue;
    const Matrix& letter = std::get<Matrix>(*session.givens[slot]);
    const Place rows = arithmetic.place_of(letter.height());
    const Place cols = arithmetic.place_of(letter.width());
    for (const Place side : {rows, cols}) {
      if (side.variable != 0) theory.size_hints[side.variable] = hints[side.variable];
    }
    const auto rank = family->rank != nullptr ? place(*family->rank) : std::nullopt;
    if (rank != rows && rank != cols) continue;
    const Matrix tall = rank == cols ? letter : transpose(letter);
    ground.hypotheses.push_back({Relation::definite, dot(tall, tall)});
    if (rows != cols) ground.guard.push_back({*rank, rank == cols ? rows : cols});
  }
  return ground;
}

/// What every evaluation of a formula finds.
class Certainties {
 public:
  Certainties(const OpenSession& session, Zone zone) : session_(session), zone_(std::move(zone)) {}

  std::set<std::size_t> of(Variable variable) const {
    std::set<std::size_t> all;
    for (std::size_t k = 0; k < session_.found.size(); ++k) {
      if (variable != 0 && session_.found[k].variable == variable) all.insert(k);
    }
    return all;
  }

  std::set<std::size_t> of(const Matrix& formula) {
    std::set<std::size_t> all;
    for_each_part(formula, [&](const Matrix& part) {
      const Term& term = term_of(part);
      all.merge(of(term.place.variable));
      for (const Extent side : {term.rows, term.cols}) {
        for (const Extent piece : side.parts()) all.merge(of(session_.arithmetic.place_of(piece).variable));
      }
      if (term.rule != nullptr) all.merge(of(*term.rule, term.place));
    });
    return all;
  }

 private:
  /// Of the cases that may apply there. In a rule's own formulas the zone knows nothing of the place.
  std::set<std::size_t> of(const Rule& rule, Place at) {
    const auto [entry, fresh] = of_terms_.try_emplace({&rule, at});
    if (!fresh) return entry->second;
    for (std::size_t k = 0; k < session_.found.size(); ++k) {
      if (session_.found[k].run && session_.found[k].run->first_step(rule)) return entry->second = {k};
    }
    std::optional<std::set<std::size_t>> common;
    if (rule.column) common = of(rule.column);
    for (const Branch& branch : rule.cases) {
      if (rule.is_sequence() && zone_.with(substituted(branch.guard, {{rule.variable, at}})).is_empty())
        continue;
      std::set<std::size_t> own = of(branch.formula);
      if (common) std::erase_if(own, [&](std::size_t k) { return !common->contains(k); });
      common = std::move(own);
    }
    return entry->second = common.value_or(std::set<std::size_t>());
  }

  const OpenSession& session_;
  Zone zone_;
  std::map<std::pair<const Rule*, Place>, std::set<std::size_t>> of_terms_;
};

/// The sizes and indices that a conjecture speaks of, but for the indices of its rules and hypotheses.
std::set<Variable> free_variables(const Conjecture& conjecture, const SymbolicArithmetic& arithmetic) {
  std::set<Variable> all;
  const auto take = [&](const Assertion& assertion) {
    std::set<Variable> own = term_of(assertion.difference()).variables;
    for (const Bound& bound : assertion.guard) own.insert({bound.low.variable, bound.high.variable});
    for (const Variable variable : assertion.variables) own.erase(variable);
    all.merge(own);
  };
  take({conjecture.claim.relation, conjecture.claim.left, conjecture.claim.right, {}, conjecture.guard});
  std::for_each(conjecture.hypotheses.begin(), conjecture.hypotheses.end(), take);
  std::vector<Matrix> formulas = formulas_of(conjecture);
  for (const Rule* rule : rules_under(formulas)) {
    if (rule->cases.empty() && !rule->column)
      throw Undecided("the prover cannot read the sequence " + rule->name);
    all.merge(captured_by(*rule));
    for (const Matrix& formula : formulas_of(*rule)) formulas.push_back(formula);
  }
  for (const Matrix& formula : formulas) {
    for_each_part(formula, [&](const Matrix& part) {
      for (const Extent side : {part.height(), part.width()}) {
        for (const Extent piece : side.parts()) all.insert(arithmetic.place_of(piece).variable);
      }
    });
  }
  if (std::any_of(all.begin(), all.end(), [&](Variable one) { return arithmetic.is_local(one); }))
    throw Undecided("the prover takes no sum, power, run or search that is another one at each step");
  all.erase(0);
  return all;
}

/// A term of a run exists only up to its last step, and a unit vector only inside its size.
Bounds bounds_of_terms(const Matrix& formula, const OpenSession& session) {
  Bounds all;
  for_each_part(formula, [&](const Matrix& part) {
    const Term& term = term_of(part);
    if (term.kind == TermKind::unit)
      all = joined(std::move(all), between({0, 1}, term.place, session.arithmetic.place_of(term.rows)));
    if (term.rule == nullptr) return;
    for (const Found& one : session.found) {
      if (const auto first = one.run ? one.run->first_step(*term.rule) : std::nullopt)
        all = joined(std::move(all), between({0, *first}, term.place, one.steps));
    }
    if (!term.rule->column) return;
    const Place width = session.arithmetic.place_of(term.cols);
    all.push_back({{0, 1}, width});
    all = joined(std::move(all),
                 bounds_of_terms(substituted(term.rule->column, {{term.rule->variable, width}}), session));
  });
  return all;
}

/// Adds what is known of the numbers that its evaluation finds, and gives those.
std::set<std::size_t> complete(Conjecture& conjecture, const OpenSession& session) {
  Certainties certainties(session, Zone().with(conjecture.guard));
  std::set<std::size_t> sure = certainties.of(conjecture.claim.difference());
  for (const Assertion& hypothesis : conjecture.hypotheses) {
    if (hypothesis.variables.empty() && hypothesis.guard.empty())
      sure.merge(certainties.of(hypothesis.difference()));
  }
  const auto take_bounds = [&](const Bounds& bounds) {
    for (const Bound& bound : bounds) {
      sure.merge(certainties.of(bound.low.variable));
      sure.merge(certainties.of(bound.high.variable));
    }
  };
  take_bounds(conjecture.guard);
  // What one number rests on was found before it.
  for (std::size_t k = session.found.size(); k-- > 0;) {
    if (sure.contains(k)) take_bounds(session.found[k].bounds);
  }
  Bounds more;
  for (const std::size_t k : sure) {
    const Found& one = session.found[k];
    more = joined(std::move(more), one.bounds);
    conjecture.hypotheses.insert(conjecture.hypotheses.end(), one.facts.begin(), one.facts.end());
  }
  for (const Bound& bound :
       joined(std::move(more), bounds_of_terms(conjecture.claim.difference(), session))) {
    if (!Zone().with(conjecture.guard).entails(bound)) conjecture.guard.push_back(bound);
  }
  const Zone zone = Zone().with(conjecture.guard);
  for (const Variable variable :
       zone.is_empty() ? std::set<Variable>() : free_variables(conjecture, session.arithmetic)) {
    if (zone.least({variable}) == -Zone::unbounded)
      throw Undecided("the prover cannot bound " + session.arithmetic.name_of(variable) +
                      ", which is found only in some cases");
  }
  return sure;
}

/// Whether a formula holds an inverse or a root that the families of the givens do not vouch for.
bool may_be_undefined(const Matrix& formula) {
  bool found = false;
  for_each_part(formula, [&](const Matrix& part) {
    const Term& term = term_of(part);
    if (term.kind != TermKind::inverse && (term.kind != TermKind::root || of_length(term.operands[0])))
      return;
    found = found || (term.operand(0).property != Property::definite &&
                      (term.kind == TermKind::root || term.operand(0).property != Property::invertible));
  });
  return found;
}

/// The start is defined; and so is step k, after k − 1 steps that have left a residual.
std::vector<Conjecture> safety_of(const TracedRun& run, const Conjecture& ground, Variable k,
                                  const SymbolicArithmetic& arithmetic) {
  if (!run.all_of_step({k})) return {};
  Conjecture step = ground;
  step.guard.push_back({{0, 1}, {k}});
  const Variable index = arithmetic.new_local_variable("k");
  for (Assertion& fact : run.taken_up_to({k, -1}, index)) step.hypotheses.push_back(std::move(fact));
  step.hypotheses.push_back({Relation::unequal, run.residual({k, -1})});
  step.claim = {Relation::defined, run.all_of_step({k})};
  Conjecture start = ground;
  start.claim = {Relation::defined, run.all_of_step({})};
  bool start_divides = false;
  for (const Rule* rule : rules_under({start.claim.left}))
    start_divides = start_divides || !run.first_step(*rule) ||
                    (*run.first_step(*rule) == 0 && may_be_undefined(rule->cases.front().formula));
  return start_divides ? std::vector{start, step} : std::vector{step};
}

/// An index of a rule may hide one of the claim that it does not use. Any other name is one of its own.
void settle_names(const OpenClaim& open, const OpenSession& session) {
  const SymbolicArithmetic& arithmetic = session.arithmetic;
  std::vector<Conjecture> all = open.theory.conjectures;
  all.insert(all.end(), open.theory.lemmas.begin(), open.theory.lemmas.end());
  for (const auto& entry : open.safety) all.insert(all.end(), entry.second.begin(), entry.second.end());
  std::set<std::string> may_be_hidden;
  std::set<std::vector<Variable>> of_hypotheses;
  std::vector<Matrix> formulas;
  for (const Conjecture& conjecture : all) {
    for (const Variable loop : conjecture.loops) {
      if (!arithmetic.sizes().contains(loop)) may_be_hidden.insert(arithmetic.name_of(loop));
    }
    for (const Assertion& hypothesis : conjecture.hypotheses) of_hypotheses.insert(hypothesis.variables);
    for (const Matrix& formula : formulas_of(conjecture)) formulas.push_back(formula);
  }
  for (const Rule* rule : rules_under(formulas)) {
    for (const Variable captured : captured_by(*rule)) may_be_hidden.erase(arithmetic.name_of(captured));
  }
  for (const Matrix& formula : formulas) {
    for_each_part(formula, [&](const Matrix& part) {
      const Matrix& generic = term_of(part).generic;
      for (const Variable used : generic ? term_of(generic).variables : std::set<Variable>()) {
        if (!arithmetic.is_local(used)) may_be_hidden.erase(arithmetic.name_of(used));
      }
    });
  }
  // The indices of all hypotheses share a few names, and those of one hypothesis differ.
  std::vector<std::string> spare;
  std::map<Variable, std::size_t> chosen;
  for (const std::vector<Variable>& together : of_hypotheses) {
    for (const Variable local : together) {
      std::size_t k = 0;
      while (std::any_of(together.begin(), together.end(), [&](Variable other) {
        return other != local && chosen.contains(other) && chosen[other] == k;
      }))
        ++k;
      if (k == spare.size()) spare.push_back(arithmetic.reserve_letter("klthq"));
      if (chosen.try_emplace(local, k).second) arithmetic.rename(local, spare[k]);
    }
  }
  may_be_hidden.insert(spare.begin(), spare.end());
  std::map<std::string, std::string> replacements;
  for (const Variable local : arithmetic.locals()) {
    const std::string name = arithmetic.name_of(local);
    if (chosen.contains(local) || !arithmetic.has_name(name) || may_be_hidden.contains(name)) continue;
    if (!replacements.contains(name)) replacements[name] = arithmetic.reserve_letter("klthq");
    arithmetic.rename(local, replacements[name]);
  }
}

}  // namespace

OpenClaim open_claim(const Claim& claim, const Program& program, Files& files,
                     const SymbolicArithmetic& arithmetic, bool drops_ends) {
  OpenSession session(program, files, arithmetic);
  OpenClaim open{{arithmetic, claim.statement.name}};
  Theory& theory = open.theory;
  theory.letters = open_givens(claim, session, arithmetic);
  const Context context = session.root(arithmetic);
  AssertionReader reader(session, drops_ends);
  std::vector<Conjecture> grounds{ground_of(claim, session, theory)};
  const Conjecture bare = grounds.front();
  for (const Expr* condition : claim.conditions()) {
    for (const Conjecture& ground : std::exchange(grounds, {})) {
      for (Conjecture& one : reader.assuming(*condition, context, ground)) grounds.push_back(std::move(one));
    }
  }
  for (const Conjecture& ground : grounds) {
    for (Conjecture& one : reader.claims(*claim.statement.body, context, ground))
      theory.conjectures.push_back(std::move(one));
  }
  session.finish_sequences();
  open.has_ranges = reader.has_ranges;
  open.has_dropped_an_end = reader.has_dropped_an_end;
  open.short_loops = reader.short_loops;

  std::set<std::size_t> sure;
  for (Conjecture& conjecture : theory.conjectures) sure.merge(complete(conjecture, session));
  std::erase_if(theory.conjectures, [](const Conjecture& one) { return Zone().with(one.guard).is_empty(); });
  if (theory.conjectures.empty()) throw Undecided("the claim says nothing but of whole numbers");

  std::vector<Matrix> formulas;
  for (const Conjecture& conjecture : theory.conjectures) {
    formulas.push_back(conjecture.claim.difference());
    open.has_other_gaps = open.has_other_gaps || conjecture.claim.relation == Relation::cholesky;
  }
  for (const Rule* rule : rules_under(formulas)) {
    const bool is_of_a_run = std::any_of(sure.begin(), sure.end(), [&](std::size_t k) {
      return session.found[k].run && session.found[k].run->first_step(*rule);
    });
    for (const Matrix& formula : is_of_a_run ? std::vector<Matrix>() : formulas_of(*rule))
      open.has_other_gaps = open.has_other_gaps || may_be_undefined(formula);
  }
  open.has_other_gaps =
      open.has_other_gaps || std::any_of(formulas.begin(), formulas.end(), may_be_undefined);
  std::optional<Variable> step;
  for (const std::size_t k : sure) {
    const Found& one = session.found[k];
    if (one.run && !step) step = arithmetic.new_variable("last");
    std::vector<Conjecture> safety =
        one.run ? safety_of(*one.run, grounds.size() == 1 ? grounds.front() : bare, *step, arithmetic)
                : std::vector<Conjecture>();
    try {
      for (const Conjecture& conjecture : safety) {
        for (const Variable variable : free_variables(conjecture, arithmetic)) {
          if (Zone().with(conjecture.guard).least({variable}) == -Zone::unbounded)
            throw Undecided("it depends on another run");
        }
      }
    } catch (const Undecided&) {
      safety.clear();
    }
    open.has_other_gaps = open.has_other_gaps || safety.empty();
    if (!safety.empty()) open.safety.emplace_back(one.name, std::move(safety));
  }

  reader.hides_indices = true;
  constexpr std::size_t most_lemmas = 100;
  const bool has_terms = !rules_under(formulas).empty();
  for (const Statement* other : program.statements_of(Statement::Kind::prove)) {
    if (other == &claim.statement || other->fault || !other->body || theory.lemmas.size() >= most_lemmas ||
        program.dependencies(*other).fault)
      continue;
    try {
      std::vector<Conjecture> lemmas = reader.claims(*other->body, context, bare);
      session.finish_sequences();
      for (Conjecture& lemma : lemmas) {
        free_variables(lemma, arithmetic);
        if (has_terms || lemma.loops.empty()) theory.lemmas.push_back(std::move(lemma));
      }
    } catch (const Fault&) {  // It has its own verdict.
    } catch (const std::runtime_error&) {
    }
  }
  settle_names(open, session);
  return open;
}

}  // namespace parseval
