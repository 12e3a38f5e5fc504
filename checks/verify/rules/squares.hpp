// Quadratic forms. For a semidefinite P, the trace of V'PV is not negative, and is zero only if PV is.
#pragma once

#include "../scope.hpp"

namespace verify {

inline Line use_family(const Json& line, Leaf& leaf) {
  const auto given = leaf.vocabulary.givens.find(line.at("family"));
  require(given != leaf.vocabulary.givens.end() &&
              (given->second.family == "spd" || given->second.family == "psd"),
          "a letter is not given as semidefinite");
  return {leaf.formula(given->first), given->second.family == "spd" ? positive : zero | positive};
}

/// The matrix P of a form on v: a line, or the identity for 0.
inline Line middle(const Json& number, const Matrix& v, Leaf& leaf) {
  Line p = number == 0 ? Line{leaf.algebra.identity(v.rows), positive} : leaf.cited(number);
  require(within(p.signs, zero | positive) && p.value.rows == v.rows && p.value.cols == v.rows,
          "the matrix of a form is not known to be semidefinite");
  return p;
}

/// The sum of weight · v'Pv. If all weights and P are definite, it is zero only where every v is, and so any
/// Σ w'v.
inline Line sum_squares(const Json& line, Leaf& leaf) {
  Algebra& algebra = leaf.algebra;
  Line result{leaf.formula("0"), zero | positive};
  Matrix witness = result.value;
  bool definite = true;
  for (const Json& square : list(line.at("squares"))) {
    const Matrix v = leaf.formula(square.at("v"));
    const Line p = middle(square.value("P", Json(0)), v, leaf);
    const Line weight = middle(square.value("weight", Json(0)), result.value, leaf);
    result.value = algebra.sum(std::move(result.value),
                               algebra.product(weight.value, leaf.inner(v, algebra.product(p.value, v))));
    if (!square.contains("w")) continue;
    witness = algebra.sum(std::move(witness), leaf.inner(leaf.formula(square.at("w")), v));
    definite = definite && within(p.signs | weight.signs, positive);
  }
  if (!line.contains("since")) return result;
  const Line& reason = leaf.cited(line.at("since"));
  require(definite && reason.value == witness && within(reason.signs, negative | positive),
          "a sum of squares may be zero");
  return {std::move(result.value), positive};
}

inline Line use_null_form(const Json& line, Leaf& leaf) {
  const Matrix v = leaf.formula(line.at("null"));
  const Line p = middle(line.value("P", Json(0)), v, leaf);
  const Matrix pv = leaf.algebra.product(p.value, v);
  const Line& reason = leaf.cited(line.at("since"));
  require(reason.value == leaf.inner(v, pv) && within(reason.signs, zero), "a form is not known to be zero");
  return {within(p.signs, positive) ? v : pv, zero};
}

/// trace(PQ) ≥ 0, since Q is some VV'.
inline Line use_trace(const Json& line, Leaf& leaf) {
  const Line& q = leaf.cited(line.at("traced").at(1));
  const Line p = middle(line.at("traced").at(0), q.value, leaf);
  return {leaf.inner(p.value, middle(line.at("traced").at(1), p.value, leaf).value), zero | positive};
}

/// (v'Pv)(w'Pw) − (v'Pw)² ≥ 0
inline Line use_schwarz(const Json& line, Leaf& leaf) {
  Algebra& algebra = leaf.algebra;
  const Matrix v = leaf.formula(line.at("schwarz").at(0));
  const Matrix w = leaf.formula(line.at("schwarz").at(1));
  const Line p = middle(line.value("P", Json(0)), v, leaf);
  const auto form = [&](const Matrix& x, const Matrix& y) {
    return leaf.inner(x, algebra.product(p.value, y));
  };
  const Matrix mixed = form(v, w);
  return {algebra.sum(algebra.product(form(v, v), form(w, w)), algebra.product(mixed, mixed), -1),
          zero | positive};
}

}  // namespace verify
