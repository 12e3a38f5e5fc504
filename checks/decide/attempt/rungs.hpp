// Which precision balls should take next.
#pragma once

#include <optional>

#include "checks/language/source.hpp"
#include "parseval/numbers/effort.hpp"

namespace parseval {

class Rungs {
 public:
  Effort effort() const { return effort_; }
  /// Whether the last two precisions left a doubt at the same place.
  bool is_stuck() const { return is_stuck_; }
  /// After this doubt at effort(). False at the limit of precision.
  bool climb(const Fault& doubt);

 private:
  Index bits_for_the_run(const Fault& doubt) const;

  Effort effort_;
  Index bits_before_ = 0;
  std::optional<Fault> doubt_before_;
  bool is_stuck_ = false;
};

}  // namespace parseval
