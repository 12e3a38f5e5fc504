// The table that opens a report: the claims that share a headline make one row, whichever case they are in.
#pragma once

#include <algorithm>

#include "checks/report/outline.hpp"

namespace parseval {

struct HeadlineTable {
  explicit HeadlineTable(const Outline& outline);

  /// One finding.
  struct Witness {
    const Entry& entry;
    std::string name;      ///< Of its case, as short as tells it from the others.
    std::string residual;  ///< "2e-15 / 1e-9"
    std::string certificate;
  };
  /// The findings of a cell that say the same.
  struct Group {
    const Finding& first;
    /// What the grade and the headline leave out: a label of its own, the reach of a proof, and conditions.
    std::string qualification;
    std::vector<Witness> witnesses{};

    /// Whether there is more to its witnesses than their names.
    bool is_tall() const {
      return std::any_of(witnesses.begin(), witnesses.end(), [](const Witness& witness) {
        return !witness.residual.empty() || !witness.certificate.empty();
      });
    }
  };
  struct Row {
    std::string headline;
    std::vector<std::vector<Group>> cells{};

    /// That of its first witness, whose ground is the firmest.
    const std::string& statement() const;
  };

  std::vector<std::string> columns;
  std::vector<Row> rows;
};

}  // namespace parseval
