// n steps in dimension n. If the matrix of the a(p)'b(q) is triangular with no zero on its diagonal, the n
// vectors a(p) are a basis, and only 0 is orthogonal to all of them.
#pragma once

#include "columns.hpp"

namespace verify {

inline void by_dimension(const Json& step, const Statement& goal, const Scope& scope) {
  require(goal.relation == "==", "a basis does not suit its goal");
  const Dimension size = shape_of(goal, scope).first;
  const std::pair<Dimension, Dimension> column{size, "1"};
  const std::string p = step.at("indices").at(0);
  const std::string q = step.at("indices").at(1);
  Scope first = scope.with({});
  Names with_p = goal.names;
  declare_unit(p, size, with_p, first);
  Scope second = first.with({});
  Names with_both = with_p;
  declare_unit(q, size, with_both, second);
  Names with_q = with_both;
  with_q.erase(p);
  require(shape_of({step.at("basis"), "==", "0", with_p}, first) == column &&
              shape_of({step.at("dual"), "==", "0", with_q}, second) == column,
          "a basis is not of columns of the goal's height");

  const std::string row = grouped(step.at("basis")) + "' * ";
  const std::string product = row + grouped(step.at("dual"));
  const Place i = with_both.at(p);
  const Place j = with_both.at(q);
  check_step(step.at("triangle"), {product, "==", "0", with_both},
             second.with({step.value("below", false) ? Bound{j + 1, i} : Bound{i + 1, j}}));
  check_step(step.at("diagonal"), {product, "!=", "0", with_both}, second.with({{i, j}, {j, i}}));
  check_step(step.at("then"), {row + difference_text(goal), "==", "0", with_p}, first);
}

}  // namespace verify
