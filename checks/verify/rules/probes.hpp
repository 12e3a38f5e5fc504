// From a matrix to a scalar: X is zero if z'X and Xz are for every z, and definite if it is symmetric and
// z'Xz is positive for every z ≠ 0.
#pragma once

#include "../scope.hpp"

namespace verify {

inline void probe(const Json& step, const Statement& goal, const Scope& scope) {
  const auto [rows, cols] = shape_of(goal, scope);
  const std::string z = step.at("probe");
  const std::string x = difference_text(goal);
  scope.require_new(z, goal.names);
  Scope inner = scope.with({});
  const bool on_the_right = cols != "1";
  inner.vocabulary.givens.emplace(z, Given(z, on_the_right ? cols : rows));
  if (goal.relation == "==")
    return check_step(step.at("then"), {on_the_right ? x + " * " + z : z + "' * " + x, "==", "0", goal.names},
                      inner);

  const bool definite = goal.relation == "isposdef";
  require((definite || goal.relation == "ispossemidef") && rows == cols, "a probe does not suit its goal");
  check_step(step.at("symmetric"), {x + "'", "==", x, goal.names}, scope);
  const Json nonzero = plain_fact(step.value("number", Json()), z, "!=");
  if (definite) inner.facts.push_back({&nonzero, goal.names});
  check_step(step.at("then"), {z + "' * " + x + " * " + z, definite ? ">" : ">=", "0", goal.names}, inner);
}

}  // namespace verify
