// The Cholesky factor of A is the one upper triangular R with a positive diagonal and R'R = A.
#pragma once

#include "columns.hpp"

namespace verify {

inline void by_cholesky(const Json& step, const Statement& goal, const Scope& scope) {
  require(goal.relation == "chol", "the goal is not about a Cholesky factor");
  const auto [rows, cols] = shape_of(goal, scope);
  require(rows == cols, "a Cholesky factor is not square");
  const std::string r = grouped(goal.left);
  check_step(step.at("triangle"), {r, "istriu", "0", goal.names}, scope);
  check_step(step.at("product"), {r + "' * " + r, "==", goal.right, goal.names}, scope);
  Scope inner = scope.with({});
  Names names = goal.names;
  const std::string unit = declare_unit(step.at("cholesky"), rows, names, inner);
  check_step(step.at("diagonal"), {unit + "' * " + r + " * " + unit, ">", "0", names}, inner);
}

}  // namespace verify
