// Columns and entries, through the unit vectors.
#pragma once

#include "../scope.hpp"

namespace verify {

/// Column k of a matrix that is defined by its columns.
inline Line use_column(const Json& line, Leaf& leaf) {
  const std::string name = line.at("column");
  require(leaf.is_defined({name, {}}), in_quotes(name) + " may be undefined");
  const Json& definition = *leaf.vocabulary.definitions.at(name);
  const Place k = place(line.at("at"), leaf.names);
  leaf.require_between({0, 1}, k, leaf.size(definition.at("cols")));
  const Expanded column = leaf.read(definition.at("column"), leaf.names_in(definition, k));
  leaf.defined.include(column.needs);
  const Matrix picked =
      leaf.algebra.product(leaf.letter({name, {}}), leaf.coordinates("unit", definition.at("cols"), k));
  return {leaf.algebra.sum(picked, column.value, -1), zero};
}

/// With two indices, unit(n, i)' * unit(n, j). With one, what units(n, k) is.
inline Line use_coordinates(const Json& line, Leaf& leaf) {
  Algebra& algebra = leaf.algebra;
  const Dimension size = line.at("size");
  require(leaf.vocabulary.sizes.contains(size), in_quotes(size) + " is no size");
  const std::string rule = line.at("coordinates");
  const Place i = place(line.at("at").at(0), leaf.names);
  const Matrix unit = leaf.coordinates("unit", size, i);
  const Matrix projector = leaf.coordinates("units", size, i);
  if (rule == "none" || rule == "all") {
    const Place end = rule == "all" ? leaf.size(size) : Place();
    leaf.require_between(end, i, end);
    return {algebra.sum(projector, algebra.identity({size}, rule == "all" ? 1 : 0), -1), zero};
  }
  leaf.require_between({0, 1}, i, leaf.size(size));
  if (rule == "one more") {
    const Matrix before = leaf.coordinates("units", size, i + -1);
    return {
        algebra.sum(algebra.sum(projector, before, -1), algebra.product(unit, algebra.transpose(unit)), -1),
        zero};
  }
  const Place j = place(line.at("at").at(1), leaf.names);
  require(rule == "length" || rule == "orthogonal", in_quotes(rule) + " is no rule");
  rule == "length" ? leaf.require_between(i, j, i) : leaf.require_between(i + 1, j, leaf.size(size));
  return {algebra.sum(leaf.inner(unit, leaf.coordinates("unit", size, j)),
                      algebra.identity({"1"}, rule == "length" ? 1 : 0), -1),
          zero};
}

/// Declares an index that runs from 1 to `size`, and gives the text of its unit vector.
inline std::string declare_unit(const std::string& index, const Dimension& size, Names& names, Scope& scope) {
  const Place at = scope.declare(index, names);
  scope.region = scope.region.with({{{0, 1}, at}, {at, place(size, scope.vocabulary.indices)}});
  return "unit(" + size + ", " + index + ")";
}

/// A matrix is zero if each entry is. istriu and istril ask that of the entries on one side of the diagonal.
inline void by_entries(const Json& step, const Statement& goal, const Scope& scope) {
  const auto [rows, cols] = shape_of(goal, scope);
  const std::string i = step.at("entries").at(0);
  const std::string j = step.at("entries").at(1);
  Scope inner = scope.with({});
  Statement entry{difference_text(goal), "==", "0", goal.names};
  if (!i.empty()) entry.left = declare_unit(i, rows, entry.names, inner) + "' * " + entry.left;
  if (!j.empty()) entry.left += " * " + declare_unit(j, cols, entry.names, inner);
  if (goal.relation == "==") return check_step(step.at("then"), entry, inner);
  require(goal.relation == "istriu" || goal.relation == "istril" || goal.relation == "isdiag",
          "entries do not suit their goal");
  const Place row = entry.names.at(i);
  const Place col = entry.names.at(j);
  if (goal.relation != "istril") check_step(step.at("below"), entry, inner.with({{col + 1, row}}));
  if (goal.relation != "istriu") check_step(step.at("above"), entry, inner.with({{row + 1, col}}));
}

}  // namespace verify
