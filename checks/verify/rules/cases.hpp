// A proof by cases. The two cases are a bound and its negation, so together they leave nothing out.
#pragma once

#include "../scope.hpp"

namespace verify {

inline void split_on_indices(const Json& step, const Statement& goal, const Scope& scope) {
  const auto bound = bounds(Json::array({step.at("split")}), goal.names);
  require(bound.size() == 1, "a split is not on one bound");
  check_step(step.at("then"), goal, scope.with(bound));
  check_step(step.at("else"), goal, scope.with({bound[0].negated()}));
}

inline void split_on_value(const Json& step, const Statement& goal, const Scope& scope) {
  shape_of({step.at("whether"), "==", "0", goal.names}, scope);
  for (const auto& [part, relation] : {std::pair("zero", "=="), std::pair("nonzero", "!=")}) {
    const Json fact = plain_fact(step.at("number"), step.at("whether"), relation);
    Scope inner = scope.with({});
    inner.facts.push_back({&fact, goal.names});
    check_step(step.at(part), goal, inner);
  }
}

}  // namespace verify
