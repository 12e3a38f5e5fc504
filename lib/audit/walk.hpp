// Goes through the iterates, and compares each step with its prediction.
#pragma once

#include "parseval/audit/result.hpp"
#include "parseval/audit/subject.hpp"

namespace parseval::auditing {

struct Deviation {
  Index step;
  bool is_finite;
  // Of one that is.
  Vector residual{};
  Vector taken{};
  Vector taken_before{};
  Vector predicted{};
  double allowance = 0;
};

struct Walk {
  Index checked_through = 0;
  std::optional<Deviation> deviation;
  std::optional<Index> solved_at;   ///< The first iterate whose residual is mere rounding.
  std::optional<Index> stopped_at;  ///< The iterates after this one repeat it.
  bool is_near_at_once = false;     ///< The first iterate leaves little of the residual.
  Index told_later = 0;             ///< Right steps after one that could not be told.
  double growth = 1;  ///< Of the solver's misses over the noise, where that widened the allowance.
  std::vector<Audit::Measure> measures;
};

Walk walk(const Subject& subject, Index most_steps = Arithmetic::unlimited);

}  // namespace parseval::auditing
