// The premises that one goal may use, and what they say at a glance of each scalar.
#pragma once

#include "parseval/proof/deduce/premises.hpp"

namespace parseval {

/// The trace of left · line · right, for a line that is zero.
struct Sandwich {
  Known line;
  Word left{};
  Word right{};

  auto operator<=>(const Sandwich&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// weight · trace(v'Pv). P and the weight are lines, or null for the identity.
struct Square {
  Polynomial v;
  Known middle{};
  Known weight{};
  std::optional<Polynomial> witness{};
};
Polynomial value_of(const Square& square, Symbols& symbols);
/// Positive if `since` says that the sum of the witness'v is not zero.
Known sum_of_squares(const std::vector<Square>& squares, const Known& since, Symbols& symbols);

class Knowledge {
 public:
  /// What it costs to cite a line; nothing where that is not allowed.
  using Price = std::function<std::optional<int>(const Deduction&)>;
  struct Offer {
    Sandwich sandwich;
    int cost;
  };

  /// `time` says how late a term is computed.
  Knowledge(Premises& premises, Price price, std::function<double(const Term&)> time)
      : premises(premises), symbols(premises.symbols), price_(std::move(price)), time_(std::move(time)) {}

  Premises& premises;
  Symbols& symbols;

  void learn(const Known& line);
  /// The lines that are no equations, cheapest first.
  std::vector<Known> orders() const;
  /// Of the letters in a scalar that have a recurrence here, the one that is computed last, with its time.
  std::optional<std::pair<double, char16_t>> latest_in(char16_t scalar) const;
  /// Every multiple of an equation that holds this scalar. Terms later than `last_step` are the cheapest to
  /// unfold.
  std::vector<Offer> offers(char16_t scalar, double last_step = 0) const;
  Polynomial value(const Sandwich& sandwich);
  Summand summand(const Sandwich& sandwich, const Polynomial& factor) const;

  /// A multiple of an equation that says that this scalar is zero.
  const std::optional<Sandwich>& killer(char16_t scalar);
  /// In the specimen, unless an equation makes it zero.
  Precise value(char16_t scalar) { return killer(scalar) ? Precise() : symbols.value(scalar); }

  /// From the signs of the scalars that it is a product or a quotient of. Both may be null.
  Known nonzero(char16_t scalar) { return spread_signs(scalar).first; }
  Known sign(char16_t scalar) { return spread_signs(scalar).second; }
  /// Of a difference of indices that the case keeps from being negative, or null.
  Known sign_of_indices(const Polynomial& scalar) const;
  /// For a loop or a trace that is v'Pv on its face.
  std::optional<Square> as_square(char16_t scalar) const;

 private:
  std::vector<std::pair<PremiseIndex::Entry, int>> usable(const Word& word) const;
  /// A line that says that this matrix is semidefinite, or null.
  Known semidefinite(char16_t letter) const;
  std::optional<char16_t> partner_of(char16_t letter) const;
  const std::pair<Known, Known>& spread_signs(char16_t scalar);
  bool improve(char16_t scalar, const Known& line);
  Known own_sign(char16_t scalar);
  Known sign_through(char16_t scalar, const Known& line);

  Price price_;
  std::function<double(const Term&)> time_;
  mutable std::unordered_map<char16_t, std::optional<double>> times_;
  mutable std::unordered_map<char16_t, std::optional<char16_t>> partners_;
  PremiseIndex learned_;
  std::unordered_map<char16_t, std::optional<Sandwich>> killers_;
  std::map<char16_t, std::pair<Known, Known>>
      signs_;  ///< The first line that makes it nonzero, and the best.
};

}  // namespace parseval
