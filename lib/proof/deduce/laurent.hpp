// Polynomials in scalars that commute, whose exponents may be negative.
#pragma once

#include "parseval/proof/polynomial.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {

/// By ascending letter. No exponent is zero.
using Powers = std::vector<std::pair<char16_t, int>>;

/// a · b^sign
inline Powers times_power(const Powers& a, const Powers& b, int sign = 1) {
  Powers result;
  auto own = a.begin();
  for (const auto& [letter, exponent] : b) {
    for (; own != a.end() && own->first < letter; ++own) result.push_back(*own);
    const int total = sign * exponent + (own != a.end() && own->first == letter ? (own++)->second : 0);
    if (total != 0) result.emplace_back(letter, total);
  }
  result.insert(result.end(), own, a.end());
  return result;
}

inline int exponent_in(const Powers& powers, char16_t letter) {
  const auto found =
      std::find_if(powers.begin(), powers.end(), [&](const auto& power) { return power.first == letter; });
  return found == powers.end() ? 0 : found->second;
}

/// For exponents that are not negative.
inline Word letters_of(const Powers& powers) {
  Word letters;
  for (const auto& [letter, exponent] : powers) letters.append(exponent, letter);
  return letters;
}

struct Laurent {
  std::map<Powers, Rational> terms{};

  static Laurent of(const Polynomial& scalar) {
    Laurent result;
    for (const auto& [term, coefficient] : scalar.terms) {
      Powers powers;
      for (const char16_t letter : term.scalars) powers = times_power(powers, {{letter, 1}});
      result.terms[powers] = coefficient;
    }
    return result;
  }

  /// this += coefficient · powers · x
  void add(const Laurent& x, const Powers& powers = {}, const Rational& coefficient = 1) {
    for (const auto& [other, factor] : x.terms) {
      charge(250 + 10 * static_cast<double>(other.size()));
      const auto entry = terms.try_emplace(times_power(other, powers)).first;
      entry->second = entry->second + coefficient * factor;
      if (is_zero(entry->second)) terms.erase(entry);
    }
  }
  Laurent times(const Powers& powers) const {
    Laurent result;
    result.add(*this, powers);
    return result;
  }
  /// For each letter, its least exponent.
  Powers content() const {
    std::map<char16_t, int> least;
    for (const auto& term : terms) least.insert(term.first.begin(), term.first.end());
    for (auto& [letter, exponent] : least) {
      for (const auto& term : terms) exponent = std::min(exponent, exponent_in(term.first, letter));
    }
    std::erase_if(least, [](const auto& power) { return power.second == 0; });
    return {least.begin(), least.end()};
  }
  /// For exponents that are not negative.
  Polynomial polynomial(const Alphabet& alphabet) const {
    Polynomial result;
    for (const auto& [powers, coefficient] : terms)
      result.add(alphabet.monomial(letters_of(powers), {}), coefficient);
    return result;
  }
};

}  // namespace parseval
