// A term equals the first case of its recurrence whose bounds hold, and is defined exactly when that formula
// is.
#pragma once

#include "../scope.hpp"

namespace verify {

inline Line unfold(const Json& line, Leaf& leaf) {
  const std::string name = line.at("definition");
  require(leaf.vocabulary.definitions.contains(name), in_quotes(name) + " is not declared");
  const Json& definition = *leaf.vocabulary.definitions.at(name);
  const Term term{
      name, leaf.region.normal(definition.contains("index") ? place(line.at("at"), leaf.names) : Place())};
  const Names names = leaf.names_in(definition, term.second);
  for (const Json& one : list(definition.at("cases"))) {
    const auto guard = bounds(one.at("if"), names);
    if (leaf.region.with(guard).is_empty()) continue;
    require(leaf.region.entails(guard), "the case of " + in_quotes(name) + " is not settled");
    const Expanded formula = leaf.read(one.at("is"), names);
    require(leaf.is_defined(term) || leaf.are_defined(formula.needs),
            in_quotes(name) + " may be undefined there");
    leaf.defined.include(formula.needs);
    leaf.defined.terms.insert(term);
    return {leaf.algebra.sum(leaf.letter(term), formula.value, -1), zero};
  }
  throw Invalid(in_quotes(name) + " has no case there");
}

/// A sequence may be called symmetric if each case is, given that the terms which it reads are.
inline void check_cases(const std::string& name, const Json& definition, Terms& terms, Place k) {
  const Matrix letter = terms.letter({name, k});
  const Names names = terms.names_in(definition, k);
  for (const Json& one : list(definition.at("cases"))) {
    bounds(one.at("if"), names);
    const Matrix value = terms.read(one.at("is"), names).value;
    require(value.rows == letter.rows && value.cols == letter.cols,
            "a case of " + in_quotes(name) + " has another shape");
    require(!definition.value("symmetric", false) || terms.algebra.transpose(value) == value,
            in_quotes(name) + " is not symmetric by its form");
  }
}

}  // namespace verify
