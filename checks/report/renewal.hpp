// Which files of an earlier report a run takes the place of.
#pragma once

#include <set>

#include "checks/report/layout.hpp"

namespace parseval {

/// What a run set out from.
struct RunInputs {
  std::vector<std::filesystem::path> folders{};  ///< That were searched for cases.
  std::set<std::filesystem::path>
      files{};  ///< That were read as cases or included, by their canonical paths.
  bool interrupted = false;

  /// Whether a case at this path would have been found.
  bool searches(const std::filesystem::path& path) const;
};

class Renewal {
 public:
  Renewal(const std::vector<CaseResult>& cases, const RunInputs& inputs);

  /// Whether the run has something newer to say of a topic, if only that its case or its claim is gone.
  bool renews(const Topic& topic) const;

 private:
  const RunInputs& inputs_;
  /// For each case that could be read: its parts that the run did not renew.
  std::map<std::string, std::set<std::string>> left_over_;
};

}  // namespace parseval
