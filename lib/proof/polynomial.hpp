// Polynomials over ℚ in letters that carry shapes.
//
// Letters do not commute, but for scalar ones. A product of letters that is 1×1, a loop, is a scalar too;
// the alphabet gives it a scalar letter of its own once it turns up.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "parseval/matrix/extent.hpp"
#include "parseval/numbers/rational.hpp"

namespace parseval {

using Word = std::u16string;

struct Monomial {
  Word scalars;  ///< Sorted.
  Word word;     ///< Empty for the identity of the polynomial's shape.
  int weight = 0;

  bool operator==(const Monomial&) const = default;
};

/// By weight, then length, then letters. It is compatible with products, and has no endless descent.
struct Heavier {
  bool operator()(const Monomial& a, const Monomial& b) const;
};

struct Polynomial {
  Extent rows = 1;
  Extent cols = 1;
  std::map<Monomial, Rational, Heavier> terms{};  ///< The leading one first; no coefficient is zero.

  bool is_scalar() const { return rows == 1 && cols == 1; }
  void add(Monomial monomial, const Rational& coefficient);
  /// this += factor · other
  void add(const Polynomial& other, const Rational& factor);
};

struct Letter {
  std::string text;
  Extent rows;
  Extent cols;
  int weight;
  char16_t transpose;  ///< A symmetric or scalar letter is its own.
  Word loop{};         ///< What a scalar letter stands for, if it is a loop or a trace.
};

/// scalars · left · (…) · right
struct Multiplier {
  Word scalars{};
  Word left{};
  Word right{};
};

class Alphabet {
 public:
  /// Later letters are greater. Returns the letter as a polynomial.
  Polynomial add(const std::string& text, Extent rows, Extent cols, bool symmetric, int weight);
  const Letter& operator[](char16_t letter) const { return letters_[letter]; }

  Monomial monomial(Word scalars, Word word) const;
  Monomial times(const Multiplier& multiplier, const Monomial& inner) const;
  /// The inner dimensions must agree, unless `x` is a scalar without loops.
  Polynomial product(const Polynomial& x, const Polynomial& y) const;
  Polynomial transposed(const Polynomial& x) const;
  /// "A * x'"
  std::string text(const Word& word) const;

  /// The first loop of a word: its start and its length.
  std::optional<std::pair<std::size_t, std::size_t>> find_loop(const Word& word) const;
  /// The scalar letter that a loop and its transpose share.
  char16_t name_loop(const Word& loop);
  /// The scalar letters whose product is the trace of a word that is square and not empty. Where no rotation
  /// of it has a loop, that is one letter for all its rotations and their transposes.
  Word name_trace(Word word);
  /// With every loop replaced by its letter.
  Polynomial without_loops(const Polynomial& x);
  /// In the order in which they were named.
  const std::vector<std::pair<Word, char16_t>>& loops() const { return loops_; }
  Word transposed(const Word& word) const;
  std::size_t size() const { return letters_.size(); }

 private:
  char16_t next_letter() const;

  std::vector<Letter> letters_;
  std::unordered_map<Word, char16_t> letter_of_loop_;
  std::vector<std::pair<Word, char16_t>> loops_;
};

}  // namespace parseval
