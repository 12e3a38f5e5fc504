// The matrices among the givens as a point that can move, and that stays in their families as it does.
#pragma once

#include "checks/decide/sample/spectrum.hpp"
#include "checks/decide/sample/trials.hpp"
#include "checks/evaluate/sized_family.hpp"
#include "parseval/numbers/random.hpp"

namespace parseval {

/// A semidefinite matrix is F'F, a symmetric one S + S', one of lower rank L R, and an orthogonal one
/// its start times a rotation. Any other is its own
/// factor.
class Point {
 public:
  /// Near the givens of the session, whose ranges keep their values. Throws Fault.
  Point(const Claim& claim, Session& session);

  /// How many numbers can move.
  Index dimension() const;
  /// As assign_givens(); false also if rounding has taken a matrix out of its family.
  bool assign(const Claim& claim, Session& session) const;

  static constexpr int kinds_of_move = 6;
  /// By about `size` of itself, in a random direction.
  Point moved(int kind, double size, Random& random) const;
  /// Adds factor · (to − from).
  void shift(const Point& from, const Point& to, double factor);
  /// As far past this point as `other` is before it.
  Point beyond(const Point& other) const;

 private:
  Givens start_;
  std::vector<Doubles> factors_;
  struct Place {
    std::size_t first_factor;
    Rational unit;  ///< What the product of the factors is multiplied by.
    SizedFamily family;
  };
  std::map<std::size_t, Place> places_;  ///< By slot.
};

}  // namespace parseval
