#include "parseval/proof/polynomial.hpp"

#include "parseval/numbers/work.hpp"

namespace parseval {

bool Heavier::operator()(const Monomial& a, const Monomial& b) const {
  if (a.weight != b.weight) return a.weight > b.weight;
  if (a.word.size() != b.word.size()) return a.word.size() > b.word.size();
  if (const int order = a.word.compare(b.word); order != 0) return order > 0;
  if (a.scalars.size() != b.scalars.size()) return a.scalars.size() > b.scalars.size();
  return a.scalars > b.scalars;
}

void Polynomial::add(Monomial monomial, const Rational& coefficient) {
  charge(200 + 4 * product_cost(coefficient.bits(), coefficient.bits()) +
         4.0 * static_cast<double>(monomial.word.size()));
  const auto [term, fresh] = terms.try_emplace(std::move(monomial), coefficient);
  if (!fresh) term->second = term->second + coefficient;
  if (is_zero(term->second)) terms.erase(term);
}

void Polynomial::add(const Polynomial& other, const Rational& factor) {
  for (const auto& [monomial, coefficient] : other.terms) add(monomial, factor * coefficient);
}

char16_t Alphabet::next_letter() const {
  constexpr std::size_t most_letters = 60'000;
  if (letters_.size() >= most_letters) throw OverBudget();
  return static_cast<char16_t>(letters_.size());
}

Polynomial Alphabet::add(const std::string& text, Extent rows, Extent cols, bool symmetric, int weight) {
  const char16_t letter = next_letter();
  const bool scalar = rows == 1 && cols == 1;
  if (scalar || symmetric) {
    letters_.push_back({text, rows, cols, weight, letter});
  } else {
    letters_.push_back({text, rows, cols, weight, static_cast<char16_t>(letter + 1)});
    letters_.push_back({text + "'", cols, rows, weight, letter});
  }
  Polynomial result{rows, cols};
  result.add(scalar ? monomial({letter}, {}) : monomial({}, {letter}), 1);
  return result;
}

Monomial Alphabet::monomial(Word scalars, Word word) const {
  std::sort(scalars.begin(), scalars.end());
  int weight = 0;
  for (const Word* part : {&scalars, &word}) {
    for (const char16_t letter : *part) weight += letters_[letter].weight;
  }
  return {std::move(scalars), std::move(word), weight};
}

Monomial Alphabet::times(const Multiplier& multiplier, const Monomial& inner) const {
  return monomial(multiplier.scalars + inner.scalars, multiplier.left + inner.word + multiplier.right);
}

Polynomial Alphabet::product(const Polynomial& x, const Polynomial& y) const {
  Polynomial result{x.is_scalar() ? y.rows : x.rows, y.cols};
  for (const auto& [left, a] : x.terms) {
    for (const auto& [right, b] : y.terms)
      result.add(monomial(left.scalars + right.scalars, left.word + right.word), a * b);
  }
  return result;
}

Word Alphabet::transposed(const Word& word) const {
  Word result(word.rbegin(), word.rend());
  for (char16_t& letter : result) letter = letters_[letter].transpose;
  return result;
}

Polynomial Alphabet::transposed(const Polynomial& x) const {
  Polynomial result{x.cols, x.rows};
  for (const auto& [term, coefficient] : x.terms)
    result.add({term.scalars, transposed(term.word), term.weight}, coefficient);
  return result;
}

std::string Alphabet::text(const Word& word) const {
  std::string result;
  for (const char16_t letter : word) {
    const Letter& one = letters_[letter];
    result += (result.empty() ? "" : " * ") + (one.loop.empty() ? one.text : "(" + text(one.loop) + ")");
  }
  return result;
}

std::optional<std::pair<std::size_t, std::size_t>> Alphabet::find_loop(const Word& word) const {
  std::optional<std::size_t> start;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (letters_[word[at]].rows == 1) start = at;
    if (start && letters_[word[at]].cols == 1) return std::pair(*start, at + 1 - *start);
  }
  return std::nullopt;
}

char16_t Alphabet::name_loop(const Word& loop) {
  if (const auto known = letter_of_loop_.find(loop); known != letter_of_loop_.end()) return known->second;
  const char16_t letter = next_letter();
  charge(400);
  letters_.push_back({"", 1, 1, monomial({}, loop).weight, letter, loop});
  letter_of_loop_[loop] = letter_of_loop_[transposed(loop)] = letter;
  loops_.emplace_back(loop, letter);
  return letter;
}

Word Alphabet::name_trace(Word word) {
  const auto start =
      std::find_if(word.begin(), word.end(), [&](char16_t letter) { return letters_[letter].rows == 1; });
  if (start == word.end()) {
    Word least = word;
    for (std::size_t turn = 0; turn < word.size(); ++turn) {
      std::rotate(word.begin(), word.begin() + 1, word.end());
      least = std::min({least, word, transposed(word)});
    }
    return {name_loop(least)};
  }
  std::rotate(word.begin(), start, word.end());
  Word scalars;
  for (std::size_t first = 0, at = 0; at < word.size(); ++at) {
    if (letters_[word[at]].cols != 1) continue;
    scalars += name_loop(word.substr(first, at + 1 - first));
    first = at + 1;
  }
  return scalars;
}

Polynomial Alphabet::without_loops(const Polynomial& x) {
  Polynomial result{x.rows, x.cols};
  for (const auto& [term, coefficient] : x.terms) {
    Monomial rest = term;
    while (const auto loop = find_loop(rest.word)) {
      rest.scalars += name_loop(rest.word.substr(loop->first, loop->second));
      rest.word.erase(loop->first, loop->second);
    }
    result.add(monomial(rest.scalars, rest.word), coefficient);
  }
  return result;
}

}  // namespace parseval
