// What holds in one case of the indices, near the terms of its goal: recurrences, the equations of inverses
// and roots, and instances of facts.
#pragma once

#include "parseval/proof/deduce/deduction.hpp"
#include "parseval/proof/deduce/reach.hpp"

namespace parseval {

/// Lines, by what they hold.
class PremiseIndex {
 public:
  /// What replacing the word by the rest of the line does.
  enum class Use { shortens, unfolds, exchanges, goes_back };
  struct Entry {
    Known line;
    Use use;
  };

  /// `head` is the letter that it defines, if any.
  void add(const Known& line, std::optional<char16_t> head = std::nullopt);
  /// The lines with a monomial of this word. For a scalar letter, the scalar lines that hold it.
  const std::vector<Entry>& with(const Word& word) const;
  /// With this, the lines that say that a word with the letter is the identity.
  static Word identity_key(char16_t letter) { return {letter, 0xFFFF}; }
  /// Those that are no equations.
  const std::vector<Known>& orders() const { return orders_; }

 private:
  std::unordered_map<Word, std::vector<Entry>> entries_;
  std::vector<Known> orders_;
};

class Premises {
 public:
  /// Terms and facts are taken at the places of `window`.
  Premises(Workshop& workshop, const Conjecture& conjecture, const Reach& reach,
           std::vector<const Rule*> rules, Zone zone, Valuation values, std::vector<Place> window);

  Symbols symbols;

  const PremiseIndex& index() const { return index_; }
  /// The scalars that the recurrences hold.
  const std::set<char16_t>& coefficients() const { return coefficients_; }
  /// With `highest`, only the instances whose first index is at most that.
  void include(Fact& fact, std::optional<Place> highest = std::nullopt);
  /// Takes in the equations of all that has been expanded so far.
  void settle();
  /// The line letter − formula, if the letter is a term that is defined.
  Known definition(char16_t letter) const;
  /// The lines and bounds by which the checker knows that a formula is defined.
  struct Grounds {
    std::vector<Known> lines;
    Bounds needs;
  };
  std::optional<Grounds> grounds_for(const Matrix& formula);
  /// An inverse or a root that is all that keeps the formula from being defined, first among those.
  Matrix obstacle_in(const Matrix& formula);
  /// `reason` gives the sign of its argument.
  void admit(const Matrix& application, const Known& reason);
  /// The scalar inverses and roots that no defined term holds.
  std::vector<std::size_t> doubtful() const;
  /// It exists because the line `by` holds it, or `since` gives the sign of its argument, or by the claim.
  std::vector<Known> equations_of(std::size_t application, const Known& by, const Known& since);

 private:
  using Key = std::pair<std::size_t, Place>;

  std::optional<Grounds> grounds_for(const Rule& rule, Place at) const;
  void mark(const Matrix& formula, const Known& by);
  std::optional<Branch> case_of(const Rule& rule, Place at) const;
  bool define(const Rule& rule, Place at);
  bool define_column(const Rule& rule, Place at);
  void add_equations(std::size_t application, const Known& by, const Known& since);
  void add_coordinates(Extent size, bool with_projectors);
  void add_instance(Fact& fact, const std::vector<Place>& at);

  const Reach& reach_;
  std::vector<const Rule*> rules_;
  std::vector<Place> window_;
  PremiseIndex index_;
  std::map<Key, Known> marks_;  ///< Defined terms, each with the line that holds it, or none for the claim.
  std::map<std::size_t, Known> existing_;  ///< The same for inverses and roots.
  std::set<std::size_t> applications_settled_;
  std::set<Key> defined_;
  std::set<char16_t> coefficients_;
  std::map<char16_t, Known> definitions_;
  std::set<const Fact*> included_;
  std::set<std::pair<std::string, bool>> coordinates_;
  std::size_t letters_settled_ = 0;
};

}  // namespace parseval
