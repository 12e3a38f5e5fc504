#include "parseval/proof/induction/phrases.hpp"

#include "parseval/numbers/random.hpp"

namespace parseval {
namespace {

Dense random_column(Index rows, std::uint64_t seed) {
  Random random(seed);
  Dense column{rows, 1, {}};
  for (Index k = 0; k < rows; ++k) column.entries.emplace_back(rows == 1 ? 1 : random.signed_fraction());
  return column;
}

}  // namespace

Phrases::Phrases(Workshop& workshop, const Conjecture& conjecture, const Timing& timing, Levels levels)
    : levels(std::move(levels)), workshop_(workshop) {
  const SymbolicArithmetic& arithmetic = workshop.arithmetic;
  const Place j{this->levels.j};
  const auto add_running = [&](const Matrix& atom) {
    if (atom.height() != 1 || atom.is_scalar()) {
      (atom.is_scalar() ? scalars : atom.width() == 1 ? columns : matrices).push_back(add(atom));
    } else {
      columns.push_back(add(transpose(atom)));
    }
  };
  add_fixed(arithmetic.number(1));
  gather_fixed(conjecture);
  std::vector<const Rule*> running = timing.running();
  for (const Rule* rule : rules_under(formulas_of(conjecture))) {
    if (std::count(timing.unsure().begin(), timing.unsure().end(), rule) >
        std::count(running.begin(), running.end(), rule))
      running.push_back(rule);
  }
  const auto moment = [&](const Rule* rule) { return timing.delay(*rule) - std::floor(timing.delay(*rule)); };
  std::stable_sort(running.begin(), running.end(),
                   [&](const Rule* a, const Rule* b) { return moment(a) < moment(b); });
  for (const Rule* rule : running)
    add_running(arithmetic.term(*rule, j - static_cast<Index>(std::floor(timing.delay(*rule)))));
  for (const Rule* rule : running) {
    const Bounds& guard = rule->cases.front().guard;
    const Index first = Zone().with(guard).most({rule->variable});
    if (rule->rows != 1 && rule->cols != 1 && first != Zone::unbounded)
      first_matrices.push_back(add(arithmetic.term(*rule, {0, first})));
  }
  std::vector<Extent> with_units;
  for (const Rule* rule : running) {
    for_each_part(rule->cases.back().formula, [&](const Matrix& part) {
      const Term& term = term_of(part);
      if (term.kind != Term::Kind::unit || term.place.variable != rule->variable ||
          std::count(with_units.begin(), with_units.end(), term.rows) != 0)
        return;
      with_units.push_back(term.rows);
      columns.push_back(add(arithmetic.unit(
          term.rows, j + term.place.offset - static_cast<Index>(std::floor(timing.delay(*rule))))));
    });
  }
  for (const std::size_t matrix : matrices) {
    if (atoms_[matrix].is_square()) identities.push_back(add(arithmetic.identity(atoms_[matrix].height())));
  }
  std::vector<const Rule*> joined = rules_under(formulas_of(conjecture));
  std::erase_if(joined, [&](const Rule* rule) {
    return !rule->column || arithmetic.place_of(rule->cols).variable != this->levels.horizon.variable;
  });
  for (auto left = joined.begin(); left != joined.end(); ++left) {
    for (auto right = left; right != joined.end(); ++right)
      add_running(arithmetic.term(**left) * arithmetic.units((*left)->cols, j) *
                  transpose(arithmetic.term(**right)));
  }
}

std::size_t Phrases::add(const Matrix& atom) {
  atoms_.push_back(atom.formed());
  return atoms_.size() - 1;
}

void Phrases::add_fixed(const Matrix& atom) {
  auto& kind = atom.is_scalar() ? fixed_scalars : atom.width() == 1 ? fixed_columns : fixed_matrices;
  const Phrase own{{add(atom)}};
  const auto print = fingerprint(own, 0);
  constexpr std::size_t most = 12;
  if (print && !is_zero(*print) && kind.size() < most &&
      std::none_of(kind.begin(), kind.end(), [&](std::size_t other) {
        return shape(Phrase{{other}}) == shape(own) && is_near(*fingerprint({{other}}, 0), *print);
      }))
    kind.push_back(own[0].atom);
}

/// The letters without an index, and the products of such matrices that the formulas hold.
void Phrases::gather_fixed(const Conjecture& conjecture) {
  Symbols symbols(workshop_, {}, {});
  std::vector<Matrix> formulas = formulas_of(conjecture);
  std::set<Variable> captured;
  for (const Rule* rule : rules_under(formulas)) {
    captured.merge(captured_by(*rule));
    for (const Matrix& formula : formulas_of(*rule)) formulas.push_back(formula);
  }
  const Alphabet& alphabet = symbols.alphabet();
  std::vector<Word> words;
  for (const Matrix& formula : formulas) {
    for (const Polynomial& block : symbols.of(term_of(formula)).entries) {
      for (const auto& term : symbols.alphabet().without_loops(block).terms) words.push_back(term.first.word);
    }
  }
  for (const auto& loop : alphabet.loops()) words.push_back(loop.first);
  const auto fixed = [&](char16_t letter) {
    const Matrix source = symbols.source(letter);
    if (!source || source.height().parts().size() + source.width().parts().size() > 2) return Matrix();
    const Term& term = term_of(source);
    const bool varies = std::any_of(term.variables.begin(), term.variables.end(), [&](Variable one) {
      return !captured.contains(one) &&
             (term.kind != Term::Kind::index || !workshop_.arithmetic.sizes().contains(one));
    });
    return varies || (term.rule != nullptr && term.rule->column) ? Matrix()
           : symbols.is_transposed(letter)                       ? transpose(source)
                                                                 : source;
  };
  for (std::size_t letter = 0; letter < alphabet.size(); ++letter) {
    const Matrix atom = fixed(static_cast<char16_t>(letter));
    if (atom && (atom.height() != 1 || atom.is_scalar())) add_fixed(atom);
  }
  constexpr std::size_t longest = 4;
  for (std::size_t length = 2; length <= longest; ++length) {
    for (const Word& word : words) {
      for (std::size_t start = 0; start + length <= word.size(); ++start) {
        Matrix product = fixed(word[start]);
        for (std::size_t k = 1; k < length && product; ++k)
          product = fixed(word[start + k]) ? product * fixed(word[start + k]) : Matrix();
        if (!product || product.height() == 1 || product.width() == 1) continue;
        add_fixed(product);
        add_fixed(transpose(product));
      }
    }
  }
}

std::pair<Extent, Extent> Phrases::shape(const Factor& factor) const {
  const Matrix& atom = atoms_[factor.atom];
  return factor.transposed ? std::pair(atom.width(), atom.height()) : std::pair(atom.height(), atom.width());
}

std::optional<std::pair<Extent, Extent>> Phrases::shape(const Phrase& phrase) const {
  std::pair<Extent, Extent> total{1, 1};
  for (const Factor& factor : phrase) {
    const auto [rows, cols] = shape(factor);
    const bool is_first = total.first == 1 && total.second == 1;
    if (!is_first && total.second != rows) return std::nullopt;
    total = {is_first ? rows : total.first, cols};
  }
  return total;
}

Matrix Phrases::formula(const Phrase& phrase) const {
  Matrix product;
  for (const Factor& factor : phrase) {
    const Place at =
        factor.at == At::i ? Place{levels.i} : Place{levels.j, factor.at == At::before_j ? -1 : 0};
    const Matrix atom = substituted(atoms_[factor.atom], {{levels.j, at}});
    const Matrix next = factor.transposed ? transpose(atom) : atom;
    product = product ? product * next : next;
  }
  return product;
}

Assertion Phrases::equation(const Sum& sum) const {
  Assertion result{Relation::equal, formula(sum.front().second)};
  for (auto part = sum.begin() + 1; part != sum.end(); ++part) {
    const Matrix next = part->first == sum.front().first ? -formula(part->second) : formula(part->second);
    result.right = result.right ? result.right + next : next;
  }
  return result;
}

std::optional<Dense> Phrases::value(const Phrase& phrase, Index j, Index i) {
  Dense product;
  Dense rest;
  for (std::size_t at = phrase.size(); at-- > 0;) {
    const Factor& factor = phrase[at];
    const Index level = factor.at == At::none ? 0 : factor.at == At::i ? i : factor.at == At::j ? j : j - 1;
    const auto [entry, fresh] = values_.try_emplace({factor.atom, level, factor.transposed});
    if (fresh) {
      Valuation values = levels.values;
      values[levels.j] = level;
      entry->second = workshop_.specimen.numbers(atoms_[factor.atom], values);
      if (entry->second && factor.transposed) entry->second = entry->second->transposed();
    }
    if (!entry->second) return std::nullopt;
    // A column to the left of a column starts a new factor.
    if (entry->second->cols == 1 && product.rows != 1) rest = std::exchange(product, Dense()) * rest;
    product = *entry->second * product;
  }
  return product * rest;
}

std::optional<Precise> Phrases::fingerprint(const Phrase& phrase, Index j, Index i) {
  const auto whole = value(phrase, j, i);
  if (!whole) return std::nullopt;
  return (random_column(whole->rows, 1).transposed() * (*whole * random_column(whole->cols, 2))).entries[0];
}

bool Phrases::holds(const Sum& sum, Index j, Index i) {
  Precise total;
  for (const auto& [sign, phrase] : sum) {
    const auto print = fingerprint(phrase, j, i);
    if (!print) return false;
    total = total + *print * sign;
  }
  return is_zero(total);
}

}  // namespace parseval
