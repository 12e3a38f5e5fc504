// The letters of one case of the indices: their texts, and their values in the specimen.
#pragma once

#include "parseval/proof/blocks.hpp"
#include "parseval/proof/generic/specimen.hpp"
#include "parseval/proof/notation.hpp"

namespace parseval {

/// What the cases of one conjecture share.
struct Workshop {
  const SymbolicArithmetic& arithmetic;
  Specimen& specimen;
  Notation& notation;
  std::set<const Rule*> symmetric{};
};

/// Of two sorted lists of scalars; nothing unless the second is among the first.
std::optional<Word> quotient_of(const Word& scalars, const Word& divisor);
/// Each once.
Word scalars_in(const Polynomial& x);

class Symbols final : public Expander {
 public:
  /// An inverse, a pseudoinverse or a root.
  struct Application {
    Matrix source;
    Blocks argument;
    Blocks letters;
  };

  Symbols(Workshop& workshop, Zone zone, Valuation values)
      : workshop(workshop), zone(std::move(zone)), values(std::move(values)) {}

  Workshop& workshop;
  const Zone zone;
  const Valuation values;

  /// With its loops named. Throws Undecided for a block matrix.
  Polynomial expanded(const Matrix& x);
  Polynomial number(const Rational& value) const;
  Polynomial number(Place place);
  Polynomial size(Extent size) { return number(workshop.arithmetic.place_of(size)); }
  /// Of the letters of a word and of scalar ones, in any order.
  Polynomial monomial(const Word& letters, const Rational& coefficient = 1) const;
  Polynomial product(const Polynomial& x, const Polynomial& y) {
    return alphabet_.without_loops(alphabet_.product(x, y));
  }
  Polynomial trace(const Polynomial& x);
  /// trace(x'y)
  Polynomial inner(const Polynomial& x, const Polynomial& y) {
    return trace(product(alphabet_.transposed(x), y));
  }

  /// The formula that a letter stands for, or a block of; none for a loop.
  Matrix source(char16_t letter) const;
  bool is_root(char16_t letter) const {
    return source(letter) && term_of(source(letter)).kind == Term::Kind::root;
  }
  bool is_transposed(char16_t letter) const { return alphabet_[letter].transpose < letter; }
  const std::deque<Application>& applications() const { return applications_; }
  /// Its number, if x is an inverse or a root, and so may be undefined. The inverse of a number is a number.
  std::optional<std::size_t> partial_application(const Matrix& x);
  std::vector<std::pair<std::string, Blocks>> equations_of(const Application& inverse) const {
    return Expander::equations_of(term_of(inverse.source).kind, inverse.argument, inverse.letters);
  }

  Precise value(char16_t scalar);
  Precise value(const Polynomial& scalar);
  /// Of a word that is not empty.
  const Dense& value(const Word& word);
  Dense dense(const Polynomial& x);

  std::string text(const Polynomial& x);
  std::string text(Place place) const { return place_text(place, workshop.arithmetic); }
  std::string text(const Bound& bound) const { return bound_text(bound, workshop.arithmetic); }

 private:
  struct Source {
    Matrix formula;
    std::size_t block = 0;
  };

  Blocks atom(const Term& term) override;
  Blocks letters_for(const Matrix& source, bool symmetric);
  Blocks applied(const Term& term);
  Dense letter_value(char16_t letter);
  std::string text(const Word& letters);

  std::vector<Matrix> kept_;  ///< What has been expanded.
  std::map<char16_t, Source> sources_;
  std::map<std::pair<std::string, Place>, Blocks> letters_;
  std::deque<Application> applications_;
  std::map<const Term*, std::size_t> application_numbers_;
  std::unordered_map<Word, Dense> words_;
  std::vector<std::optional<Precise>> scalars_;
};

}  // namespace parseval
