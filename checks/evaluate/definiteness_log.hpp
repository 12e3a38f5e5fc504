// The latest answers of one evaluation to isposdef and ispossemidef, for their certificate.
#pragma once

#include <deque>

#include "checks/language/source.hpp"
#include "parseval/matrix/matrix.hpp"

namespace parseval {

struct DefinitenessDecision {
  Matrix matrix;
  Definiteness wanted;
  Location where;
};

class DefinitenessLog {
 public:
  static constexpr Index usual_bytes = 32 << 10;
  /// It keeps the last decision, and as many earlier ones as a certificate of this size could hold.
  explicit DefinitenessLog(Index most_bytes) : most_bytes(most_bytes) {}

  void add(DefinitenessDecision decision);

  Index most_bytes;
  Index count = 0;
  std::deque<DefinitenessDecision> latest;  ///< The newest first.

 private:
  double kept_bytes_ = 0;
};

}  // namespace parseval
