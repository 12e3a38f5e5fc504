// Takes a goal apart: a matrix into scalars, and the values of the indices into cases.
#pragma once

#include "parseval/proof/induction/leaves.hpp"

namespace parseval {

/// Names that no formula of the theory has, made when they are first needed.
class SpareNames {
 public:
  explicit SpareNames(const SymbolicArithmetic& arithmetic) : arithmetic_(arithmetic) {}

  Variable index(std::size_t k);
  Matrix probe(std::size_t k, Extent rows);

 private:
  const SymbolicArithmetic& arithmetic_;
  std::vector<Variable> indices_;
  std::map<std::pair<std::size_t, std::string>, Matrix> probes_;
};

/// Proves both sides of a bound.
std::optional<Argument> on_both_sides(const Bound& bound, const Standpoint& standpoint,
                                      const SymbolicArithmetic& arithmetic,
                                      const std::function<std::optional<Argument>(const Standpoint&)>& prove);

class Goals {
 public:
  /// `gap` is the distance between indices from which on all cases are expected to be alike.
  Goals(Resources& resources, SpareNames& names, Index gap)
      : resources_(resources), names_(names), leaves_(resources), gap_(gap) {}

  std::optional<Argument> prove(const Assertion& goal, const Standpoint& standpoint) {
    return prove(goal, standpoint, 0);
  }
  /// For an equation whose sides differ by what is orthogonal to a basis, whose index is `index`.
  std::optional<Argument> by_dimension(const Assertion& goal, const Standpoint& standpoint,
                                       const Spanning& reason, Variable index);

  /// The last goal that had no proof, and its case.
  struct Obstacle {
    Assertion goal;
    Zone zone;
    std::vector<Variable> variables;
  };
  std::optional<Obstacle> obstacle;

 private:
  std::optional<Argument> prove(const Assertion& goal, const Standpoint& standpoint, std::size_t probes);
  std::optional<Argument> by_cholesky(const Assertion& goal, const Standpoint& standpoint);
  std::optional<Argument> by_entries(const Assertion& goal, const Standpoint& standpoint, bool of_rows,
                                     bool of_cols, std::size_t probes);
  std::optional<Argument> by_probe(const Assertion& goal, const Standpoint& standpoint, std::size_t probes);
  std::optional<Argument> by_cases(const Assertion& goal, const Standpoint& standpoint);
  std::vector<Variable> focus_of(const Assertion& goal, const Standpoint& standpoint) const;
  /// A new index from 1 to `size`.
  Variable run_through(Extent size, Standpoint& standpoint);

  Resources& resources_;
  SpareNames& names_;
  Leaves leaves_;
  Index gap_;
  std::deque<Fact> assumptions_;
};

}  // namespace parseval
