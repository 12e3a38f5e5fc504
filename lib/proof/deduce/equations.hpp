// Shows that a scalar is zero.
#pragma once

#include "parseval/proof/deduce/knowledge.hpp"

namespace parseval {

class Equations {
 public:
  Equations(Knowledge& knowledge, std::size_t most_rows) : knowledge(knowledge), most_rows_(most_rows) {}

  Knowledge& knowledge;
  /// Is asked about a scalar that stands in the way; it says whether it has learned that it is not zero.
  std::function<bool(char16_t)> learn_nonzero = [](char16_t) { return false; };
  /// The argument of a scalar pinv, if a proof might succeed once it is known whether that is zero.
  Matrix undecided_divisor;

  /// Null if it finds no proof.
  Known zero(const Polynomial& goal);
  /// Side goals get fewer equations.
  int depth = 0;

 private:
  void note_divisors(const std::vector<char16_t>& scalars);

  std::size_t most_rows_;
};

}  // namespace parseval
