// Which values the givens take in each trial. Trial t depends on the seed and on t alone.
#pragma once

#include "checks/decide/attempt/attempt.hpp"
#include "checks/evaluate/sized_family.hpp"

namespace parseval {

/// For each given with a range, how far above its first value it stands.
using Offsets = std::vector<Index>;

/// How to choose the value of each given in turn; nothing where there is none.
struct Chooser {
  std::function<std::optional<Index>(Range, std::size_t slot)> from_range;
  std::function<Matrix(const SizedFamily&, std::size_t slot)> from_family;
};

/// Sets the session's givens. False if one has no value, as when its range is empty. Throws Fault.
bool assign_givens(const Claim& claim, Session& session, const Chooser& chooser);

class Trials {
 public:
  enum class Style { systematic, small, structured, generic };

  /// The first trials take the four styles in turn; later ones lean on the cheap styles.
  static constexpr Index opening = 100;
  static Style style_of(Index trial);
  /// Of the trials after the opening.
  static double later_share(Style style);

  Trials(const Claim& claim, Session& session);

  /// As assign_givens(). With `sizes`, the ranges are fixed and no trial is systematic.
  bool assign(Index trial, Session& session, const Offsets* sizes = nullptr) const;
  /// The smallest choices for the ranges, in order of their sum.
  const std::vector<Offsets>& smallest_sizes() const { return smallest_sizes_; }

 private:
  /// All choices of `numbers` whole numbers from −radius to radius, at one choice of sizes.
  struct Box {
    std::size_t sizes;
    Index radius;
    Index volume;
  };
  void survey(Session& session);

  const Claim& claim_;
  std::vector<Offsets> smallest_sizes_;
  std::vector<Box> boxes_;
};

}  // namespace parseval
