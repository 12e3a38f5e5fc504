#include "parseval/proof/induction/induction.hpp"

#include "parseval/proof/induction/campaign.hpp"
#include "parseval/proof/induction/lemmas.hpp"
#include "parseval/proof/induction/statements.hpp"
#include "parseval/proof/notation.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using Json = CertificateJson;

/// The greatest set of rules whose formulas are symmetric if the terms of all of them are.
void find_symmetric(const std::vector<const Rule*>& rules, Workshop& workshop) {
  for (const Rule* rule : rules) {
    if (!rule->column && rule->rows == rule->cols && rule->rows != 1) workshop.symmetric.insert(rule);
  }
  for (bool shrank = true; std::exchange(shrank, false);) {
    Symbols symbols(workshop, {}, {});
    for (const Rule* rule : rules) {
      for (const Branch& branch : workshop.symmetric.contains(rule) ? rule->cases : std::vector<Branch>()) {
        const Polynomial value = symbols.expanded(branch.formula);
        if (symbols.alphabet().transposed(value).terms != value.terms)
          shrank = workshop.symmetric.erase(rule) != 0 || shrank;
      }
    }
  }
}

/// How far an index must be from 0 to be past the first terms of every rule.
Index gap_for(const std::vector<const Rule*>& rules) {
  constexpr Index usual = 5;
  constexpr Index widest = 30;
  Index gap = usual;
  for (const Rule* rule : rules) {
    for (const Branch& branch : rule->cases) {
      const Index last = Zone().with(branch.guard).most({rule->variable});
      if (last != Zone::unbounded) gap = std::clamp(last + 4, gap, widest);
    }
  }
  return gap;
}

Json definitions_of(const std::vector<const Rule*>& rules, const Workshop& workshop,
                    const std::string& uses) {
  std::vector<Json> all;
  all.reserve(rules.size());
  for (const Rule* rule : rules) all.push_back(rule_json(*rule, workshop));
  for (const Notation::Abbreviation& abbreviation : workshop.notation.definitions()) {
    Json& entry = all.emplace_back(Json{{"name", abbreviation.name}});
    if (!abbreviation.index.empty()) entry["index"] = abbreviation.index;
    entry["is"] = abbreviation.formula;
  }
  // Only what the theorems and their proofs name is kept.
  std::set<std::string> named;
  const auto take_names = [&](const std::string& text) {
    for (auto start = text.begin(); (start = std::find_if(start, text.end(), is_in_name)) != text.end();) {
      const auto end = std::find_if_not(start, text.end(), is_in_name);
      named.emplace(std::exchange(start, end), end);
    }
  };
  take_names(uses);
  for (std::size_t before = 0; std::exchange(before, named.size()) != named.size();) {
    for (const Json& entry : all) {
      if (named.contains(entry["name"])) take_names(entry.dump());
    }
  }
  std::erase_if(all, [&](const Json& entry) { return !named.contains(entry["name"]); });
  return all;
}

}  // namespace

Induction prove_by_induction(const Theory& theory, std::vector<Conjecture>& optional, double budget) {
  const SymbolicArithmetic& arithmetic = theory.arithmetic;
  arithmetic.stop_counting();
  std::vector<Matrix> formulas;
  std::set<Variable> variables;
  for (const auto* conjectures : {&theory.conjectures, &std::as_const(optional)}) {
    for (const Conjecture& conjecture : *conjectures) {
      for (const Matrix& formula : formulas_of(conjecture)) formulas.push_back(formula);
      for (const Rule* rule : rules_in_reach(conjecture, theory)) formulas.push_back(arithmetic.term(*rule));
      for (const Variable variable : Zone().with(conjecture.guard).variables()) variables.insert(variable);
    }
  }
  const std::vector<const Rule*> rules = rules_under(formulas);
  const Index gap = gap_for(rules);
  Specimen specimen(theory, gap + 9);
  Notation notation(theory.letters, formulas, Notation::Version::two);
  Workshop workshop{arithmetic, specimen, notation};
  SpareNames names(arithmetic);
  Findings findings;
  Json theorems = Json::array();
  const auto prove = [&](const Conjecture& conjecture, Findings& found) {
    Json theorem{{"if", guard_json(conjecture.guard, arithmetic)},
                 {"assuming", Json::array()},
                 {"says", says_json(conjecture.claim, notation)}};
    for (const Assertion& hypothesis : conjecture.hypotheses)
      theorem["assuming"].push_back(
          assertion_json(hypothesis, static_cast<int>(theorem["assuming"].size()) + 1, workshop));
    auto proof = prove_conjecture(conjecture, theory, workshop, names, gap, found);
    if (!proof) return false;
    theorem["proof"] = std::move(*proof);
    theorems.push_back(std::move(theorem));
    return true;
  };

  try {
    const WorkBudget limit(budget);
    find_symmetric(rules, workshop);
    for (const Rule* rule : rules) rule_json(*rule, workshop);
    if (!std::all_of(theory.conjectures.begin(), theory.conjectures.end(),
                     [&](const Conjecture& one) { return prove(one, findings); }))
      return {"", {}, findings.obstacle, findings.unproved};
  } catch (const OverBudget&) {
    const std::string spent = "the search for a proof used up its budget of work";
    return {"", {}, findings.obstacle.empty() ? spent : findings.obstacle + "; " + spent, findings.unproved};
  }
  std::erase_if(optional, [&](const Conjecture& conjecture) {
    try {
      const WorkBudget limit(budget / 8);
      Findings unreported;
      return !prove(conjecture, unreported);
    } catch (const OverBudget&) {
      return true;
    }
  });

  Json certificate = new_certificate("induction", theory.label, 2);
  const Json definitions = definitions_of(rules, workshop, theorems.dump());
  std::set<std::string> sizes;
  for (const Matrix& letter : theory.letters) sizes.insert({letter.height().text(), letter.width().text()});
  for (const Matrix& formula : formulas) {
    for_each_part(formula, [&](const Matrix& part) {
      for (const Extent side : {part.height(), part.width()}) {
        for (const Extent piece : side.parts()) sizes.insert(piece.text());
      }
    });
  }
  sizes.erase("1");
  certificate["sizes"] = sizes;
  certificate["indices"] = Json::array();
  for (const Variable variable : variables) {
    if (variable != 0 && !sizes.contains(arithmetic.name_of(variable)))
      certificate["indices"].push_back(arithmetic.name_of(variable));
  }
  certificate["given"] = givens_json(theory.letters);
  certificate["definitions"] = definitions;
  certificate["theorems"] = std::move(theorems);
  return {certificate_text(certificate), findings.invariants, "", {}};
}

}  // namespace parseval
