// A solver as recurrences. They are what its own start and step compute on letters.
#pragma once

#include "parseval/proof/theory.hpp"
#include "parseval/solvers/method.hpp"

namespace parseval {

class TracedRun {
 public:
  /// The terms are named `name`.field. The method's policy, if it has one, must give the action of step `k`.
  TracedRun(const Method& method, const std::string& name, Variable k, const SymbolicArithmetic& arithmetic);

  /// Throws Undecided for a field that the method does not set.
  Matrix term(std::size_t field, Place at) const;
  /// Of the field that a rule is; nothing for a rule that is not of this run.
  std::optional<Index> first_step(const Rule& rule) const;

  /// What it means that the steps up to `last` were taken. `index` is free for their use.
  std::vector<Assertion> taken_up_to(Place last, Variable index) const;
  Matrix residual(Place at) const { return substituted(residual_, {{k_, at}}); }
  /// It is defined where step `at`, or the start at 0, does not break down. None if the method has idle
  /// steps, or terms that may be absent.
  Matrix all_of_step(Place at) const;

 private:
  State letters_at(Place at, Index step) const;
  /// Step `step` stands for the steps that meet `guard`.
  void add_step(const Method& method, Index step, const Bounds& guard);

  const SymbolicArithmetic& arithmetic_;
  Variable k_;
  std::vector<Rule*> rules_;   ///< By field; null for those that are derived, or not set.
  std::vector<Matrix> terms_;  ///< By field, at k.
  std::vector<Index> firsts_;
  std::vector<Matrix> last_;  ///< The terms at k that no other term of that step reads.
  std::vector<Guard> tests_;  ///< Of a step, but for those of its divisors.
  Matrix residual_;
  bool ends_with_residual_;
  bool may_lack_terms_ = false;
};

}  // namespace parseval
