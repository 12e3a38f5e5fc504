// Which terms are defined, given that those of a conjecture are. The checker finds the same by itself.
#pragma once

#include "parseval/proof/theory.hpp"

namespace parseval {

class Reach {
 public:
  explicit Reach(const Conjecture& conjecture);

  /// The bounds, all true in the zone, by which this term is defined.
  std::optional<Bounds> covers(const Rule& rule, Place at, const Zone& zone) const;
  /// The greatest c such that, in the zone, all terms up to horizon + c are defined.
  std::optional<Index> lead(const Rule& rule, Place horizon, const Zone& zone) const;

 private:
  static constexpr Index no_floor = -Zone::unbounded;
  /// The terms from `floor` to `top`; or, unless it is `whole`, that at `top` if it is not below `floor`.
  struct Stretch {
    Index floor;
    Place top;
    bool whole;

    Stretch shifted(Index by, Index from) const;
  };
  /// (y, c) → from: where k ≥ from, x[k] is defined only if y[k+c] is.
  using Reads = std::map<std::pair<const Rule*, Index>, Index>;

  Reads read_by_all_cases(const Rule& rule) const;
  const Reads& implied_by(const Rule& rule);
  void assume(const Rule& rule, const Stretch& stretch);
  /// At all values of k in the stretch, or as the terms stand if k is 0.
  void assume(const Matrix& formula, Variable k, const Stretch& stretch);

  Zone zone_;
  std::map<const Rule*, Reads> implied_;
  std::map<const Rule*, Reads> reads_;
  std::map<const Rule*, std::vector<Stretch>> stretches_;
};

}  // namespace parseval
