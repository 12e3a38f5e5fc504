// When each term is computed. Its level is the step that it belongs to, counted so that the terms up to the
// level of the horizon are those that are known to be defined.
#pragma once

#include "parseval/proof/deduce/reach.hpp"

namespace parseval {

class Timing {
 public:
  Timing(const std::vector<const Rule*>& rules, const Reach& reach, Place horizon, const Zone& zone);

  /// The sequences that are defined at every level up to the horizon.
  const std::vector<const Rule*>& running() const { return running_; }
  /// The recurrences of which it has to be proved that all terms up to the horizon are defined.
  const std::vector<const Rule*>& unsure() const { return unsure_; }
  /// x[k] is computed at k + delay. The whole part of that is its level, and the rest orders the terms of a
  /// level.
  double delay(const Rule& rule) const;
  /// The same for the last term in a formula that has this variable; nothing if none has.
  std::optional<double> delay(const Matrix& formula, Variable variable) const;

 private:
  std::map<const Rule*, double> delays_;
  std::vector<const Rule*> running_;
  std::vector<const Rule*> unsure_;
};

}  // namespace parseval
