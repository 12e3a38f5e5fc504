#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parseval/runtime/limits.hpp"

namespace parseval {

struct Audit {
  enum class Outcome { consistent, deviates, undecided };
  /// A step's distance from the right one, and how far it may be, over the length of the right one.
  struct Measure {
    double miss;
    double allowance;
  };

  Outcome outcome = Outcome::undecided;
  std::optional<Index> step{};  ///< The first iterate that deviates.
  Index checked_through = 0;    ///< Each step up to this one could be told, and is right.
  Index steps = 0;              ///< The iterates, without a leading x₀.
  std::string summary{};
  std::vector<std::string> remarks{};  ///< How a step is wrong, or why the audit ended where it did.
  std::vector<Measure> measures{};     ///< From step 1, for as long as there is a prediction.

  /// The summary and the remarks, in one line.
  std::string reason() const {
    std::string text = summary;
    for (std::size_t k = 0; k < remarks.size(); ++k) text += (k == 0 ? ": " : "; ") + remarks[k];
    return text;
  }
};

}  // namespace parseval
