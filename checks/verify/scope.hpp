// What is known at one point of a proof.
#pragma once

#include "rules/defined.hpp"
#include "statement.hpp"

namespace verify {

/// A statement for all values of its own indices that meet its bounds.
struct Fact {
  const Json* entry;  ///< With "number", "for", "if" and "says".
  Names names;
  bool is_hypothesis = false;  ///< Then its terms are defined too.
  /// While the facts of an induction are proved, only instances of a rank below this may be used.
  std::optional<std::vector<Place>> below{};
};

/// That a formula is zero, or is not.
inline Json plain_fact(const Json& number, const std::string& formula, const std::string& relation) {
  return {
      {"number", number}, {"for", Json::array()}, {"if", Json::array()}, {"says", {formula, relation, "0"}}};
}

/// The rules that split a goal hand a copy of this to each part.
struct Scope {
  Vocabulary vocabulary;
  const Reach& reach;
  Statement claim;  ///< Of the theorem. Its terms are defined.
  Region region;
  std::vector<Fact> facts;

  Scope with(const std::vector<Bound>& more) const {
    charge(1000 *
           static_cast<double>(facts.size() + vocabulary.definitions.size() + vocabulary.givens.size()));
    Scope result = *this;
    result.region = region.with(more);
    return result;
  }
  void require_new(const std::string& name, const Names& names) const {
    require(is_name(name) && !names.contains(name) && !vocabulary.givens.contains(name) &&
                !vocabulary.definitions.contains(name),
            in_quotes(name) + " is no name, or is declared twice");
  }
  Place declare(const std::string& name, Names& names) {
    require_new(name, names);
    return names[name] = region.new_variable();
  }
};

/// Proves `goal`, or throws. The rules call it for the parts of a goal.
void check_step(const Json& step, const Statement& goal, const Scope& scope);

/// Of a text that is known to be a formula.
inline std::string grouped(const std::string& text) { return "(" + text + ")"; }
/// The text of left − right.
inline std::string difference_text(const Statement& goal) {
  return grouped(goal.right == "0" ? goal.left : grouped(goal.left) + " - " + grouped(goal.right));
}
/// Reading it shows that a text is one whole formula, and uses no other names.
inline std::pair<Dimension, Dimension> shape_of(const Statement& statement, const Scope& scope) {
  Terms terms(scope.vocabulary, scope.region);
  const Matrix value = statement.difference(terms).value;
  require(value.blocks.size() == 1, "a goal is a block matrix");
  return {value.rows[0], value.cols[0]};
}

/// One case of the indices, whose lines are derived in turn.
class Leaf : public Terms {
 public:
  Leaf(const Scope& scope, Names names)
      : Terms(scope.vocabulary, scope.region), scope(scope), names(std::move(names)) {
    if (scope.claim.relation == "isdefined") return;
    defined.include(scope.claim.difference(*this).needs);
  }

  const Scope& scope;
  const Names names;
  std::vector<Line> lines;
  Needs defined;  ///< Besides the terms that the scope reaches.

  Matrix formula(const Json& text) { return read(text, names).value; }
  const Line& cited(const Json& number) const {
    return lines[position(number, lines.size(), "a cited line")];
  }
  bool is_defined(const Term& term) const {
    return defined.terms.contains(term) || scope.reach.covers(term, region);
  }
  bool are_defined(const Needs& needs) const {
    return needs.are_among(defined, [&](const Term& term) { return is_defined(term); });
  }
  void require_between(Place low, Place at, Place high) const {
    require(region.entails({{low, at}, {at, high}}), "an index may lie outside its matrix");
  }
};

}  // namespace verify
