// What a proof by induction is asked. All matrices are terms of one SymbolicArithmetic.
#pragma once

#include "parseval/proof/terms.hpp"

namespace parseval {

enum class Relation {
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  cholesky,  ///< left is the upper factor of right.
  definite,
  semidefinite,
  upper,
  lower,
  diagonal,
  defined,
};

struct Assertion {
  Relation relation = Relation::equal;
  Matrix left{};
  Matrix right{};                     ///< None for zero, and for a predicate.
  std::vector<Variable> variables{};  ///< It is made for all their values that meet the guard.
  Bounds guard{};

  Matrix difference() const { return right ? left - right : left.formed(); }
  Assertion at(const Substitution& values) const;
};

/// For all sizes and indices that meet the guard, wherever the terms of the claim are defined.
struct Conjecture {
  Bounds guard;
  std::vector<Assertion> hypotheses{};
  Assertion claim{};
  std::vector<Variable> loops{};  ///< The indices of its `for`.
};

struct Theory {
  const SymbolicArithmetic& arithmetic;
  std::string label{};
  std::vector<Matrix> letters{};
  std::vector<Conjecture> conjectures{};
  /// They may serve as steps, and are then proved too. Their hypotheses are not assumed.
  std::vector<Conjecture> lemmas{};
  /// How much larger than the others each size tends to be.
  std::map<Variable, Index> size_hints{};
};

/// X, for a formula that is written X'X or trace(X'X); none for any other.
Matrix of_length(const Matrix& formula);
/// The formulas of a rule.
std::vector<Matrix> formulas_of(const Rule& rule);
/// The sides of the claim and of the hypotheses.
std::vector<Matrix> formulas_of(const Conjecture& conjecture);
/// The rules that the formulas rest on, in the order in which they were made.
std::vector<const Rule*> rules_under(const std::vector<Matrix>& formulas);
/// The sizes and indices that the value of a rule's terms depends on, besides their own place.
std::set<Variable> captured_by(const Rule& rule);

}  // namespace parseval
