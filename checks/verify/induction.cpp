// A certificate of version 2: definitions, and theorems whose proofs are trees. Each node applies one rule of
// the folder rules, and each leaf derives its goal line by line.
#include "rules/induction.hpp"
#include "printed.hpp"
#include "rules/cases.hpp"
#include "rules/cholesky.hpp"
#include "rules/dimension.hpp"
#include "rules/functions.hpp"
#include "rules/probes.hpp"
#include "rules/recurrence.hpp"
#include "rules/signs.hpp"
#include "rules/squares.hpp"

namespace verify {
namespace {

/// The rule whose key the entry has.
template <class Rule>
Rule rule_of(const Json& entry, std::initializer_list<std::pair<const char*, Rule>> rules) {
  for (const auto& [key, rule] : rules) {
    if (entry.contains(key)) return rule;
  }
  throw Invalid("a case has no proof, or a line no rule");
}

void check_lines(const Json& step, const Statement& goal, const Scope& scope) {
  Leaf leaf(scope, goal.names);
  for (const Json& line : list(step.at("lines"))) {
    const auto rule = rule_of<Line (*)(const Json&, Leaf&)>(line, {{"definition", unfold},
                                                                   {"fact", use_fact},
                                                                   {"premise", use_premise},
                                                                   {"sum", combine},
                                                                   {"both", intersect},
                                                                   {"roots", compare_by_squares},
                                                                   {"bound", use_bound},
                                                                   {"family", use_family},
                                                                   {"squares", sum_squares},
                                                                   {"null", use_null_form},
                                                                   {"traced", use_trace},
                                                                   {"schwarz", use_schwarz},
                                                                   {"column", use_column},
                                                                   {"coordinates", use_coordinates}});
    leaf.lines.push_back(rule(line, leaf));
  }
  if (!leaf.lines.empty() && leaf.lines.back().signs == 0) return;
  if (goal.relation == "isdefined")
    return require(leaf.are_defined(goal.difference(leaf).needs), "a term may be undefined");
  const Line wanted = goal.line(leaf);
  const Line last =
      leaf.lines.empty() ? Line{{wanted.value.rows, wanted.value.cols}, zero} : leaf.lines.back();
  require(last.value == wanted.value && within(last.signs, wanted.signs),
          "the last line of a case is not its goal");
}

Scope scope_of(const Json& certificate, const Reach& reach) {
  Scope scope{{}, reach, {}, {}, {}};
  Vocabulary& vocabulary = scope.vocabulary;
  vocabulary.sizes.insert("1");
  for (const std::string size : list(certificate.at("sizes"))) {
    // A number stands for itself.
    if (is_name(size)) scope.declare(size, vocabulary.indices);
    require(is_name(size) || std::to_string(place(size, {}).offset) == size, in_quotes(size) + " is no size");
    scope.region = scope.region.with({{{}, place(size, vocabulary.indices)}});
    vocabulary.sizes.insert(size);
  }
  for (const Json& name : list(certificate.at("indices"))) scope.declare(name, vocabulary.indices);
  const auto require_shape = [&](const Json& entry) {
    require(vocabulary.sizes.contains(entry.at("rows")) && vocabulary.sizes.contains(entry.at("cols")),
            "a size is not declared");
  };
  for (const Json& entry : list(certificate.at("given"))) {
    require_shape(entry);
    scope.require_new(entry.at("name"), vocabulary.indices);
    vocabulary.givens.emplace(entry.at("name"), Given(entry));
  }
  for (const Json& entry : list(certificate.at("definitions"))) {
    require(entry.count("is") + entry.count("cases") + entry.count("column") == 1,
            "a definition has no such form");
    if (!entry.contains("is")) require_shape(entry);
    require(
        !entry.value("symmetric", false) || (entry.contains("cases") && entry.at("rows") == entry.at("cols")),
        "only a square sequence can be symmetric");
    scope.require_new(entry.at("name"), vocabulary.indices);
    vocabulary.definitions[entry.at("name")] = &entry;
  }
  return scope;
}

/// Reads every text that is printed. An index of a definition may hide an index of the theorems, but no size.
void check_definitions(const Scope& scope) {
  Region region = scope.region;
  const Place k = region.new_variable();
  Terms terms(scope.vocabulary, region);
  for (const auto& [name, definition] : scope.vocabulary.definitions) {
    if (definition->contains("index")) {
      scope.require_new(definition->at("index"), {});
      require(!scope.vocabulary.sizes.contains(definition->at("index")), "an index hides a size");
    }
    const Names names = terms.names_in(*definition, k);
    if (definition->contains("is")) terms.read(definition->at("is"), names);
    if (definition->contains("cases")) check_cases(name, *definition, terms, k);
    if (!definition->contains("column")) continue;
    const Matrix column = terms.read(definition->at("column"), names).value;
    require(definition->contains("index") && column.rows == Parts{definition->at("rows")} &&
                column.cols == Parts{"1"},
            "a column of " + in_quotes(name) + " has another shape");
  }
}

/// Takes the terms of a formula to be defined: at all k in `range`, or as they stand if k is null.
void assume_defined(const Needs& needs, const Place* k, Reach::Range range, const Scope& scope,
                    Reach& reach) {
  for (const auto& [name, at] : needs.terms) {
    const Json& definition = *scope.vocabulary.definitions.at(name);
    if (k != nullptr) {
      if (at.variable == k->variable)
        reach.assume(name, {range.floor + at.offset, range.top + at.offset, true}, scope.region);
      continue;
    }
    reach.assume(name, {Reach::no_floor, at, false}, scope.region);
    if (!definition.contains("column")) continue;
    Region region = scope.region;
    const Place column = region.new_variable();
    Terms terms(scope.vocabulary, region);
    assume_defined(terms.read(definition.at("column"), terms.names_in(definition, column)).needs, &column,
                   {1, terms.size(definition.at("cols")), true}, scope, reach);
  }
}

void assume(const Json& hypothesis, Scope& scope, Reach& reach) {
  Scope own = scope.with({});
  Names names = scope.vocabulary.indices;
  std::vector<Place> variables;
  for (const Json& name : list(hypothesis.at("for"))) variables.push_back(own.declare(name, names));
  const auto guard = bounds(hypothesis.at("if"), names);
  Terms terms(scope.vocabulary, own.region);
  const Statement says = Statement::of(hypothesis.at("says"), names);
  says.line(terms);
  scope.facts.push_back({&hypothesis, scope.vocabulary.indices, true});
  const bool has_range = variables.size() == 1 && guard.size() == 2 && guard[0].low.variable == 0 &&
                         guard[0].high == variables[0] && guard[1].low == variables[0] &&
                         guard[1].high.variable != variables[0].variable;
  const Needs needs = says.difference(terms).needs;
  if (has_range)
    assume_defined(needs, variables.data(), {guard[0].low.offset, guard[1].high, true}, scope, reach);
  if (variables.empty() && guard.empty()) assume_defined(needs, nullptr, {}, scope, reach);
}

/// Whether its hypotheses alone make the terms of its statement defined.
bool check_theorem(const Json& theorem, const Json& certificate) {
  Reach reach;
  Scope scope = scope_of(certificate, reach);
  check_definitions(scope);
  scope.region = scope.region.with(bounds(theorem.at("if"), scope.vocabulary.indices));
  require(!scope.region.is_empty(), "no indices meet the bounds of a theorem");
  reach = Reach(scope.vocabulary, scope.region);
  for (const Json& hypothesis : list(theorem.at("assuming"))) assume(hypothesis, scope, reach);
  scope.claim = Statement::of(theorem.at("says"), scope.vocabulary.indices);
  Terms terms(scope.vocabulary, scope.region);
  const Needs needs = scope.claim.difference(terms).needs;
  Needs of_givens;
  for (const auto& [name, given] : scope.vocabulary.givens) {
    if (given.is_invertible()) of_givens.include(terms.read("inv(" + name + ")", {}).needs);
  }
  const bool is_defined = scope.claim.relation != "chol" && needs.are_among(of_givens, [&](const Term& term) {
    return reach.covers(term, scope.region);
  });
  if (scope.claim.relation != "isdefined") assume_defined(needs, nullptr, {}, scope, reach);
  check_step(theorem.at("proof"), scope.claim, scope);
  return is_defined || scope.claim.relation == "isdefined";
}

}  // namespace

void check_step(const Json& step, const Statement& goal, const Scope& scope) {
  if (scope.region.is_empty()) return;
  rule_of<void (*)(const Json&, const Statement&, const Scope&)>(step, {{"lines", check_lines},
                                                                        {"split", split_on_indices},
                                                                        {"whether", split_on_value},
                                                                        {"facts", prove_facts},
                                                                        {"probe", probe},
                                                                        {"entries", by_entries},
                                                                        {"cholesky", by_cholesky},
                                                                        {"basis", by_dimension}})(step, goal,
                                                                                                  scope);
}

std::string check_induction(const Json& certificate) {
  require(!list(certificate.at("theorems")).empty(), "it claims nothing");
  std::string theorems;
  for (const Json& theorem : certificate.at("theorems"))
    theorems += printed_theorem(theorem, check_theorem(theorem, certificate));
  return printed_vocabulary(certificate) + theorems;
}

}  // namespace verify
