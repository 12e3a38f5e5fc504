// Whole numbers of the form variable + offset, and what bounds on their differences imply.
#pragma once

#include <map>
#include <vector>

#include "parseval/runtime/limits.hpp"

namespace parseval {

/// A size, or an index of a claim or of a recurrence. Variable 0 is the number zero.
using Variable = int;

struct Place {
  Variable variable = 0;
  Index offset = 0;

  Place operator+(Index shift) const { return {variable, offset + shift}; }
  Place operator-(Index shift) const { return {variable, offset - shift}; }
  auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// low ≤ high
struct Bound {
  Place low, high;

  Bound negated() const { return {high + 1, low}; }
  auto operator<=>(const Bound&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

using Bounds = std::vector<Bound>;
inline Bounds equal_places(Place a, Place b) { return {{a, b}, {b, a}}; }
inline Bounds between(Place low, Place at, Place high) { return {{low, at}, {at, high}}; }
Bounds joined(Bounds first, const Bounds& second);

/// What some variables stand for.
using Substitution = std::map<Variable, Place>;
Place substituted(Place place, const Substitution& substitution);
Bounds substituted(Bounds bounds, const Substitution& substitution);

/// The values that the variables may have. It holds the tightest bound on each difference of two of them.
class Zone {
 public:
  static constexpr Index unbounded = Index{1} << 60;

  Zone with(const Bounds& more) const;
  bool is_empty() const { return is_empty_; }
  /// The greatest and the least value of a − b.
  Index most(Place a, Place b = {}) const;
  Index least(Place a, Place b = {}) const { return -most(b, a); }
  bool entails(const Bound& bound) const { return is_empty_ || most(bound.low, bound.high) <= 0; }
  bool entails(const Bounds& all) const;
  /// The same number, in terms of the first variable that fixes it.
  Place normal(Place at) const;
  /// Ascending, from 0.
  std::vector<Variable> variables() const;

  auto operator<=>(const Zone&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm

 private:
  void add(const Bound& bound);

  /// Where the difference of two variables is bounded.
  std::map<std::pair<Variable, Variable>, Index> most_;
  bool is_empty_ = false;
};

}  // namespace parseval
