// Proves a goal about scalars in one case of the indices.
#pragma once

#include "parseval/proof/deduce/premises.hpp"
#include "parseval/proof/induction/candidates.hpp"
#include "parseval/proof/induction/timing.hpp"

namespace parseval {

/// Where in a proof a goal stands.
struct Standpoint {
  Zone zone;
  Candidate* proving = nullptr;  ///< Null for the claim itself, which may use every fact.
  std::vector<Fact*> assumed{};  ///< By the steps above it.
  Matrix probe{};                ///< The last that made it a scalar, if it is linear in that.
};

/// Whether it is 1 == 0, which says that its case cannot be.
inline bool is_absurd(const Assertion& goal) {
  return goal.relation == Relation::equal && !goal.right && term_of(goal.left).kind == Term::Kind::number &&
         !is_zero(term_of(goal.left).number);
}

/// What is zero at one index by a hypothesis that holds in this zone, as at the end of a run.
inline std::vector<Matrix> ends_in(const Conjecture& conjecture, const Zone& zone) {
  std::vector<Matrix> all;
  for (const Assertion& one : conjecture.hypotheses) {
    if (one.variables.empty() && one.relation == Relation::equal && zone.entails(one.guard))
      all.push_back(one.difference());
  }
  return all;
}

/// What all goals of one conjecture may use.
struct Resources {
  Workshop& workshop;
  const Conjecture& conjecture;
  const Reach& reach;
  std::vector<const Rule*> rules;
  const Timing& timing;
  int& facts_numbered;
  std::deque<Fact> hypotheses{};
  std::deque<Candidate> candidates{};
  /// Adds the guessed candidates, when they are first needed.
  std::function<void()> guess{};
};

class Leaves {
 public:
  explicit Leaves(Resources& resources) : resources_(resources) {}

  struct Leaf {
    Argument argument;
    Bounds needs;  ///< It holds wherever these do.
  };
  /// The variables of `focus` have the given values in the specimen, and are far apart in the standpoint's
  /// zone.
  std::optional<Leaf> prove(const Assertion& goal, const Standpoint& standpoint, const Valuation& focus);

 private:
  struct Effort {
    Candidate::Tier tier;
    std::size_t rows;
    bool any_order = false;
  };
  std::shared_ptr<Premises> premises_for(const Assertion& goal, const Zone& zone, const Valuation& focus);
  std::optional<Leaf> attempt(const Assertion& goal, const Standpoint& standpoint, Premises& premises,
                              Effort effort, Matrix& divisor);
  std::optional<Leaf> by_values(const Matrix& divisor, const Assertion& goal, const Standpoint& standpoint,
                                const Valuation& focus);
  Leaf written(const std::vector<Known>& lines, const Standpoint& standpoint, Symbols& symbols,
               Effort effort);

  Resources& resources_;
  std::map<std::tuple<Zone, Valuation, std::vector<Place>>, std::shared_ptr<Premises>> premises_;
  std::deque<Fact> assumptions_;
};

}  // namespace parseval
