// From the paths on the command line to the work that there is to do.
#pragma once

#include "checks/decide/judge.hpp"
#include "checks/report/renewal.hpp"

namespace parseval {

/// Items of one case that share costly definitions, and so run in one session, in order.
struct Unit {
  std::size_t case_index;
  std::deque<std::size_t> items;
};

struct Plan {
  /// `only` keeps the items whose label holds that text. Throws Fault for a setting that no file has.
  Plan(const std::vector<std::string>& paths, const ProgramOptions& options, const std::string& only);

  std::vector<CaseResult> results;  ///< With every item described, and none decided.
  std::vector<std::unique_ptr<Program>> programs;
  std::vector<std::vector<const Statement*>> items;
  std::deque<Unit> units;
  RunInputs inputs;
};

/// Throws Fault if a setting is given twice, or names nothing in any of the programs.
void require_settings_used(const std::vector<Setting>& settings,
                           const std::vector<std::unique_ptr<Program>>& programs);

}  // namespace parseval
