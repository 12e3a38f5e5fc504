// What a hypothesis, a fact or a goal says.
#pragma once

#include "terms.hpp"

namespace verify {

/// The signs that a scalar may have. For a matrix: zero, positive definite, or both for semidefinite.
using Signs = unsigned;
constexpr Signs negative = 1, zero = 2, positive = 4, any_sign = 7;
inline bool within(Signs signs, Signs allowed) { return (signs & ~allowed) == 0; }

/// A polynomial, and what is known of it.
struct Line {
  Matrix value;
  Signs signs;
};

/// From [left, relation, right] or [predicate, left].
struct Statement {
  std::string left, relation, right;
  Names names;

  static Statement of(const Json& says, Names names) {
    if (list(says).size() == 2) return {says[1], says[0], "0", std::move(names)};
    require(says.size() == 3 && !says[1].get<std::string>().starts_with("is"),
            "a statement has no such form");
    return {says[0], says[1], says[2], std::move(names)};
  }

  /// left − right
  Expanded difference(Terms& terms) const {
    Expanded result = terms.read(left, names);
    if (right == "0") return result;
    const Expanded other = terms.read(right, names);
    result.needs.include(other.needs);
    return {terms.algebra.sum(result.value, other.value, -1), std::move(result.needs)};
  }

  Line line(Terms& terms) const {
    static const std::map<std::string, Signs> meanings{
        {"==", zero},           {"!=", negative | positive},
        {"<", negative},        {"<=", negative | zero},
        {">", positive},        {">=", zero | positive},
        {"isposdef", positive}, {"ispossemidef", zero | positive},
        {"isdefined", any_sign}};
    require(meanings.contains(relation), in_quotes(relation) + " cannot be used like this");
    Matrix value = difference(terms).value;
    if (relation == "!=" && !value.is_scalar()) return {terms.inner(value, value), positive};
    require(value.is_scalar() || relation == "==" || relation.starts_with("is"),
            "only scalars have an order");
    require(value.rows == value.cols || !relation.starts_with("ispos"), "a definite matrix is not square");
    return {std::move(value), meanings.at(relation)};
  }
};

}  // namespace verify
