// Pipelined CG (Ghysels and Vanroose) loses more to rounding than a disturbed prediction shows, and by leaps.
// So its audit first measures what a right run of it misses by.
#pragma once

#include "parseval/audit/subject.hpp"

namespace parseval::auditing {

/// The same subject, with so many iterates of a right pipelined CG that rounds as the solver does.
Subject right_pipelined_run(Subject subject, Index steps);

}  // namespace parseval::auditing
