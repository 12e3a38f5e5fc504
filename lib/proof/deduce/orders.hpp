// Shows the sign of a scalar.
#pragma once

#include "parseval/proof/deduce/equations.hpp"

namespace parseval {

class Orders {
 public:
  explicit Orders(Equations& equations);

  /// A line about `scalar` whose signs are within `wanted`, or null.
  Known prove(const Polynomial& scalar, Signs wanted);
  /// A line with no sign left: something that a hypothesis calls nonzero is zero.
  Known contradiction();
  /// Learns the equations of the inverses and roots that no defined term holds, where a sign shows that they
  /// exist.
  void learn_what_exists(const Polynomial& goal);
  /// Learns v = 0, or Pv = 0, where a scalar that is known to be zero is some v'Pv.
  void learn_from_zero(const Polynomial& scalar);
  /// For a scalar w'v: shows that v'Pv is zero for a definite P.
  Known zero_by_length(const Polynomial& scalar, char16_t w);

 private:
  Known at_a_glance(const Polynomial& scalar);
  Known equal_to_a_unit(const Polynomial& scalar);
  Known not_zero(const Polynomial& scalar);
  Known not_negative(const Polynomial& scalar, bool strictly);
  Known by_squaring(const Polynomial& scalar, Signs wanted);
  Known by_schwarz(const Polynomial& scalar);
  bool learn_sign(char16_t scalar, Signs wanted);
  Known through_definition(char16_t scalar, Signs wanted);
  std::optional<Polynomial> unfolded(const Polynomial& scalar);
  Known carried_over(const Known& line, const Polynomial& scalar, const Rational& factor = 1);
  Known positive_sum(std::vector<Square> squares);

  Equations& equations_;
  Knowledge& knowledge_;
  Symbols& symbols_;
  int misses_ = 0;  ///< Of equal_to_a_unit(), which many witnesses may ask the same.
  std::set<std::pair<char16_t, unsigned>> tried_;
};

}  // namespace parseval
