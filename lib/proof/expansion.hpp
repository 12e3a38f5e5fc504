// The letters and the premises of a completion.
#pragma once

#include "parseval/proof/blocks.hpp"
#include "parseval/proof/notation.hpp"

namespace parseval {

/// A polynomial that is zero by the statement: one block of a hypothesis, or of an equation that
/// defines an inverse or a pseudoinverse.
struct Premise {
  std::string rule;
  std::string of;  ///< The matrix that is inverted, or the number of the hypothesis.
  std::size_t block;
  Polynomial value;
};

/// How letters are ordered. No one order suits every identity.
struct Strategy {
  bool heavy_inverses = false;  ///< An inverse outweighs its argument, and so is eliminated first.
  bool reversed = false;        ///< The first given is the greatest letter.
};

/// Each new inverse or pseudoinverse becomes letters, with their equations among the premises.
class Expansion final : public Expander {
 public:
  Expansion(const std::vector<Matrix>& letters, Notation& notation, Strategy strategy);

  void assume(const std::string& rule, const std::string& of, const Blocks& zero);

  const std::vector<Premise>& premises() const { return premises_; }
  /// The matrices that have been inverted.
  const std::vector<const Term*>& inverted() const { return inverted_; }

 private:
  struct Inverse {
    Term::Kind kind;
    Blocks argument;
    Blocks letters;
  };

  Blocks atom(const Term& term) override;

  Notation& notation_;
  Strategy strategy_;
  std::vector<Inverse> inverses_;
  std::vector<const Term*> inverted_;
  std::vector<Premise> premises_;
};

}  // namespace parseval
