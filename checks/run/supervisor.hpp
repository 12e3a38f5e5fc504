#pragma once

#include "checks/report/terminal.hpp"
#include "checks/run/limits.hpp"
#include "checks/run/plan.hpp"

namespace parseval {

/// Decides every item of the plan in worker processes, and prints the results in the plan's order.
/// Returns the signal that interrupted it, or 0; the items that were left are then undecided.
int supervise(Plan& plan, const JudgeOptions& options, const ResourceLimits& limits, Terminal& terminal);

}  // namespace parseval
