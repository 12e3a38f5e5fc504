// Formulas as block matrices of polynomials.
#pragma once

#include "parseval/proof/notation.hpp"
#include "parseval/proof/polynomial.hpp"

namespace parseval {

struct Blocks {
  std::vector<Extent> rows;
  std::vector<Extent> cols;
  std::vector<Polynomial> entries;  ///< Row by row.

  Polynomial& operator()(std::size_t i, std::size_t j) { return entries[i * cols.size() + j]; }
  const Polynomial& operator()(std::size_t i, std::size_t j) const { return entries[i * cols.size() + j]; }
};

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

class Expansion {
 public:
  Expansion(const std::vector<Matrix>& letters, Notation& notation, Strategy strategy);

  /// Each new inverse or pseudoinverse becomes letters, with their equations among the premises.
  const Blocks& of(const Term& term);
  Blocks difference(const Matrix& left, const Matrix& right);
  void assume(const std::string& rule, const std::string& of, const Blocks& zero);

  Alphabet& alphabet() { return alphabet_; }
  const std::vector<Premise>& premises() const { return premises_; }
  /// The matrices that have been inverted.
  const std::vector<const Term*>& inverted() const { return inverted_; }

 private:
  struct Inverse {
    Term::Kind kind;
    Blocks argument;
    Blocks letters;
  };

  Blocks compute(const Term& term);
  Blocks invert(const Term& term);
  Blocks product(const Blocks& x, const Blocks& y) const;
  Blocks transposed(const Blocks& x) const;

  Notation& notation_;
  Strategy strategy_;
  Alphabet alphabet_;
  std::map<const Term*, Blocks> known_;
  std::vector<Inverse> inverses_;
  std::vector<const Term*> inverted_;
  std::vector<Premise> premises_;
};

}  // namespace parseval
