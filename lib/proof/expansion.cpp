#include "parseval/proof/expansion.hpp"

#include <fmt/format.h>

#include "parseval/numbers/outcome.hpp"

namespace parseval {

using Kind = Term::Kind;

Expansion::Expansion(const std::vector<Matrix>& letters, Notation& notation, Strategy strategy)
    : notation_(notation), strategy_(strategy) {
  for (std::size_t k = 0; k < letters.size(); ++k) {
    const Term& letter = term_of(letters[strategy.reversed ? letters.size() - 1 - k : k]);
    const bool symmetric = letter.property != Property::none && letter.property != Property::invertible;
    known_[&letter] = {
        {letter.rows}, {letter.cols}, {alphabet_.add(letter.name, letter.rows, letter.cols, symmetric, 1)}};
  }
}

void Expansion::assume(const std::string& rule, const std::string& of, const Blocks& zero) {
  for (std::size_t k = 0; k < zero.entries.size(); ++k) premises_.push_back({rule, of, k, zero.entries[k]});
}

Blocks Expansion::atom(const Term& term) {
  if (term.kind != Kind::inverse && term.kind != Kind::pseudoinverse)
    throw Undecided("completion knows no index, trace or square root");
  const Blocks& x = of(term.operand(0));
  for (const Inverse& known : inverses_) {
    if (known.kind == term.kind && same(known.argument, x)) return known.letters;
  }
  int weight = 1;
  for (const Polynomial& entry : x.entries) {
    if (strategy_.heavy_inverses && !entry.terms.empty())
      weight = std::max(weight, entry.terms.begin()->first.weight + 1);
  }
  const std::string name = notation_.name(term, "Z");
  Blocks z = zero_blocks(x.cols, x.rows);
  for (std::size_t k = 0; k < z.entries.size(); ++k) {
    Polynomial& entry = z.entries[k];
    entry = alphabet_.add(z.entries.size() == 1 ? name : fmt::format("{}{{{}}}", name, k + 1), entry.rows,
                          entry.cols, false, weight);
  }
  inverses_.push_back({term.kind, x, z});

  const std::string argument = notation_.text(term.operand(0));
  if (term.kind == Kind::inverse) inverted_.push_back(&term.operand(0));
  for (const auto& [rule, zero] : equations_of(term.kind, x, z)) assume(rule, argument, zero);
  return z;
}

}  // namespace parseval
