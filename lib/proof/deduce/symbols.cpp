#include "parseval/proof/deduce/symbols.hpp"

#include <fmt/format.h>

#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/random.hpp"

namespace parseval {

using Kind = Term::Kind;

std::optional<Word> quotient_of(const Word& scalars, const Word& divisor) {
  Word rest;
  std::set_difference(scalars.begin(), scalars.end(), divisor.begin(), divisor.end(),
                      std::back_inserter(rest));
  return rest.size() + divisor.size() == scalars.size() ? std::optional(rest) : std::nullopt;
}

Word scalars_in(const Polynomial& x) {
  Word all;
  for (const auto& term : x.terms) {
    std::copy_if(term.first.scalars.begin(), term.first.scalars.end(), std::back_inserter(all),
                 [&](char16_t letter) { return all.find(letter) == Word::npos; });
  }
  return all;
}

Polynomial Symbols::expanded(const Matrix& x) {
  const Blocks& blocks = of(term_of(kept_.emplace_back(x.formed())));
  if (blocks.entries.size() != 1) throw Undecided("a claim about a block matrix is beyond induction");
  return alphabet_.without_loops(blocks.entries.front());
}

Polynomial Symbols::number(const Rational& value) const { return monomial({}, value); }

Polynomial Symbols::number(Place place) {
  place = zone.normal(place);
  Polynomial result = number(place.offset);
  if (place.variable == 0) return result;
  Blocks& known = letters_[{"", {place.variable}}];
  if (known.entries.empty()) known = letters_for(workshop.arithmetic.index({place.variable}), true);
  result.add(known.entries.front(), 1);
  return result;
}

Polynomial Symbols::monomial(const Word& letters, const Rational& coefficient) const {
  Word scalars;
  Word word;
  for (const char16_t letter : letters)
    (alphabet_[letter].rows == 1 && alphabet_[letter].cols == 1 ? scalars : word) += letter;
  Polynomial result;
  if (!word.empty()) result = {alphabet_[word.front()].rows, alphabet_[word.back()].cols};
  if (!is_zero(coefficient)) result.add(alphabet_.monomial(std::move(scalars), std::move(word)), coefficient);
  return result;
}

Polynomial Symbols::trace(const Polynomial& x) {
  Polynomial result;
  for (const auto& [term, coefficient] : x.terms) {
    result.add(term.word.empty() ? alphabet_.product(monomial(term.scalars), size(x.rows))
                                 : monomial(term.scalars + alphabet_.name_trace(term.word)),
               coefficient);
  }
  return result;
}

Blocks Symbols::letters_for(const Matrix& source, bool symmetric) {
  Blocks result = zero_blocks(source.height().parts(), source.width().parts());
  for (std::size_t k = 0; k < result.entries.size(); ++k) {
    Polynomial& entry = result.entries[k];
    sources_[static_cast<char16_t>(alphabet_.size())] = {source, k};
    entry = alphabet_.add("", entry.rows, entry.cols, symmetric, 1);
  }
  return result;
}

Blocks Symbols::atom(const Term& term) {
  const SymbolicArithmetic& arithmetic = workshop.arithmetic;
  if (term.kind == Kind::index) return {{1}, {1}, {number(term.place)}};
  if (term.kind == Kind::trace) {
    const Blocks& x = of(term.operand(0));
    Polynomial total;
    for (std::size_t k = 0; k < x.rows.size(); ++k) total.add(trace(alphabet_.without_loops(x(k, k))), 1);
    return {{1}, {1}, {std::move(total)}};
  }
  if (!term.operands.empty()) return applied(term);

  const Place at = zone.normal(term.place);
  const std::string name = term.kind == Kind::letter ? term.name
                           : term.kind == Kind::term ? term.rule->name
                                                     : term.rows.text() + "×" + term.cols.text();
  Blocks& known = letters_[{name, at}];
  if (!known.entries.empty()) return known;
  if (term.kind == Kind::term)
    return known = letters_for(arithmetic.term(*term.rule, at), workshop.symmetric.contains(term.rule));
  if (term.kind == Kind::unit) return known = letters_for(arithmetic.unit(term.rows, at), false);
  if (term.kind == Kind::units) return known = letters_for(arithmetic.units(term.rows, at), true);
  return known = letters_for(Matrix(term.shared_from_this()),
                             term.property != Property::none && term.property != Property::invertible);
}

Blocks Symbols::applied(const Term& term) {
  Blocks x = of(term.operand(0));
  for (Polynomial& entry : x.entries) entry = alphabet_.without_loops(entry);
  const auto& terms = x.entries.front().terms;
  if (term.kind == Kind::inverse && term.rows == 1 && terms.size() == 1 && terms.begin()->first == Monomial())
    return {{1}, {1}, {number(reciprocal(terms.begin()->second))}};
  std::size_t k = 0;
  while (k < applications_.size() &&
         (term_of(applications_[k].source).kind != term.kind || !same(applications_[k].argument, x)))
    ++k;
  if (k == applications_.size()) {
    const Matrix source(term.shared_from_this());
    applications_.push_back(
        {source, x, letters_for(source, x.entries.size() == 1 && same(transposed(x), x))});
  }
  application_numbers_[&term] = k;
  return applications_[k].letters;
}

std::optional<std::size_t> Symbols::partial_application(const Matrix& x) {
  if (term_of(x).kind != Kind::inverse && term_of(x).kind != Kind::root) return std::nullopt;
  of(term_of(kept_.emplace_back(x.formed())));
  const auto found = application_numbers_.find(&term_of(x));
  return found == application_numbers_.end() ? std::nullopt : std::optional(found->second);
}

Matrix Symbols::source(char16_t letter) const {
  const auto found = sources_.find(std::min(letter, alphabet_[letter].transpose));
  return found == sources_.end() ? Matrix() : found->second.formula;
}

Dense Symbols::letter_value(char16_t letter) {
  if (is_transposed(letter)) return value(Word{alphabet_[letter].transpose}).transposed();
  const auto& [formula, block] = sources_.at(letter);
  const auto count = [&](Extent size) { return workshop.specimen.count(size, values); };
  const auto start = [&](const std::vector<Extent>& parts, std::size_t before) {
    Index total = 0;
    for (std::size_t k = 0; k < before; ++k) total += count(parts[k]);
    return total;
  };
  const std::vector<Extent> across = formula.width().parts();
  const Index top = start(formula.height().parts(), block / across.size());
  const Index left = start(across, block % across.size());
  const auto whole = workshop.specimen.numbers(formula, values);
  Dense result{count(alphabet_[letter].rows), count(alphabet_[letter].cols), {}};
  // As in a certificate, what is undefined is arbitrary.
  Random random(letter);
  for (Index k = 0; k < result.rows * result.cols; ++k) {
    const Index at = (top + k / result.cols) * count(formula.width()) + left + k % result.cols;
    result.entries.push_back(whole && at < std::ssize(whole->entries) ? whole->entries[at]
                                                                      : random.signed_fraction());
  }
  return result;
}

const Dense& Symbols::value(const Word& word) {
  if (const auto known = words_.find(word); known != words_.end()) return known->second;
  Dense result = word.size() == 1 ? letter_value(word[0]) : value(word.substr(0, 1)) * value(word.substr(1));
  return words_[word] = std::move(result);
}

Precise Symbols::value(char16_t scalar) {
  if (scalars_.size() <= scalar) scalars_.resize(alphabet_.size());
  if (scalars_[scalar]) return *scalars_[scalar];
  const Word loop = alphabet_[scalar].loop;
  const std::size_t half = loop.size() / 2;
  Dense square;
  if (loop.empty()) {
    square = letter_value(scalar);
  } else if (alphabet_[loop[0]].rows != 1) {
    square = value(loop);
  } else {
    square = value(alphabet_.transposed(loop.substr(0, half))).transposed() * value(loop.substr(half));
  }
  Precise total;
  for (Index k = 0; k < std::min(square.rows, square.cols); ++k)
    total = total + square.entries[k * square.cols + k];
  return *(scalars_[scalar] = total);
}

Precise Symbols::value(const Polynomial& scalar) { return dense(scalar).entries.front(); }

Dense Symbols::dense(const Polynomial& x) {
  Dense total{workshop.specimen.count(x.rows, values), workshop.specimen.count(x.cols, values), {}};
  total.entries.resize(total.rows * total.cols);
  for (const auto& [term, coefficient] : x.terms) {
    Precise factor(coefficient);
    for (const char16_t scalar : term.scalars) factor = factor * value(scalar);
    const Dense* word = term.word.empty() ? nullptr : &value(term.word);
    for (std::size_t k = 0; k < total.entries.size(); k += word != nullptr ? 1 : total.cols + 1)
      total.entries[k] = total.entries[k] + (word != nullptr ? factor * word->entries[k] : factor);
  }
  return total;
}

std::string Symbols::text(const Word& letters) {
  std::string result;
  for (const char16_t letter : letters) {
    result += result.empty() ? "" : " * ";
    if (const Word& loop = alphabet_[letter].loop; !loop.empty()) {
      result += (alphabet_[loop[0]].rows == 1 ? "(" : "trace(") + text(loop) + ")";
      continue;
    }
    const auto& [formula, block] = sources_.at(std::min(letter, alphabet_[letter].transpose));
    result += workshop.notation.factor(term_of(formula));
    if (formula.height().parts().size() * formula.width().parts().size() > 1)
      result += fmt::format("{{{}}}", block + 1);
    if (is_transposed(letter)) result += "'";
  }
  return result;
}

std::string Symbols::text(const Polynomial& x) {
  if (x.terms.empty())
    return x.is_scalar() ? "0" : fmt::format("zeros({}, {})", x.rows.text(), x.cols.text());
  std::string result;
  for (const auto& [term, coefficient] : x.terms) {
    std::string factors = text(term.scalars + term.word);
    if (term.word.empty() && !x.is_scalar())
      factors += fmt::format("{}eye({})", factors.empty() ? "" : " * ", x.rows.text());
    result += coefficient.sign() < 0 ? (result.empty() ? "-" : " - ") : result.empty() ? "" : " + ";
    result += factors.empty()             ? abs(coefficient).str()
              : abs(coefficient).is_one() ? factors
                                          : abs(coefficient).str() + " * " + factors;
  }
  return result;
}

}  // namespace parseval
