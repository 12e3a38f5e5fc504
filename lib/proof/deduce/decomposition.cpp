#include "parseval/proof/deduce/decomposition.hpp"

#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

Word without(Word scalars, char16_t one) { return scalars.erase(scalars.find(one), 1); }

/// Weighted squares, by their value.
class SquarePool {
 public:
  SquarePool(const Polynomial& scalar, const std::vector<Polynomial>& more, Knowledge& knowledge)
      : knowledge_(knowledge), symbols_(knowledge.symbols), orders_(knowledge.orders()) {
    std::erase_if(orders_, [](const Known& line) {
      return line->signs == Signs::nonzero || line->signs == Signs::any;
    });
    for (Known& line : orders_) {
      if (!line->signs.within(Signs::not_negative))
        line = combination(symbols_.product(symbols_.number(-1), line->value), {symbols_.number(1)},
                           {{symbols_.number(-1), {line}}});
    }
    for (const Polynomial& v : more) add_forms(v);
    gather(scalar);
    for (const Known& line : orders_) {
      if (!line->value.is_scalar()) continue;
      forms_.push_back({{symbols_.number(1), line}, symbols_.value(line->value)});
      const bool is_given = line->fact != nullptr
                                ? line->fact->kind == Fact::Kind::hypothesis && line->at.empty()
                                : line->signs == Signs::positive;
      if (is_given) add_weight(line);
    }
    add_form({symbols_.number(1)}, 1);
    for (std::size_t form = 0; form < forms_.size(); ++form) {
      for (std::size_t a = 0; a < weights_.size(); ++a) {
        for (std::size_t b = 0; b <= a; ++b)
          entries_.push_back({forms_[form].second * weights_[a].second * weights_[b].second, form, a, b});
      }
    }
    charge(200 * static_cast<double>(entries_.size()));
    std::stable_sort(entries_.begin(), entries_.end(),
                     [](const Entry& x, const Entry& y) { return x.value.high < y.value.high; });
  }

  /// The simplest few of this value, but for a small factor.
  std::vector<Square> worth(Precise value) const {
    std::vector<std::tuple<int, std::size_t, Rational, const Entry*>> found;
    for (const Rational& factor : factors()) {
      const Precise wanted = value / Precise(factor);
      for (auto entry = first_near(wanted);
           entry != entries_.end() && entry->value.high <= wanted.high + 1e-13 * wanted.size(); ++entry) {
        if (is_near(entry->value, wanted))
          found.emplace_back((entry->first != 0 ? 1 : 0) + (entry->second != 0 ? 1 : 0), entry->form, factor,
                             &*entry);
      }
    }
    std::sort(found.begin(), found.end());
    constexpr std::size_t few = 3;
    std::vector<Square> result;
    for (std::size_t k = 0; k < std::min(few, found.size()); ++k)
      result.push_back(square(*std::get<3>(found[k]), std::get<2>(found[k])));
    return result;
  }

  /// Two that add up to this value.
  std::optional<std::vector<Square>> pair_worth(Precise value) const {
    charge(1000 * static_cast<double>(entries_.size()));
    for (const Rational& factor : {Rational(1), Rational(2), Rational(1, 2)}) {
      for (const Entry& entry : entries_) {
        const Precise part = Precise(factor) * entry.value;
        if (part.size() < 1e-6 * value.size() || part.size() > 1e6 * value.size()) continue;
        if (const auto others = worth(value - part); !others.empty())
          return std::vector{square(entry, factor), others.front()};
      }
    }
    return std::nullopt;
  }

 private:
  struct Entry {
    Precise value;
    std::size_t form, first, second;
  };

  static const std::vector<Rational>& factors() {
    static const std::vector<Rational> all{1, 2, 3, 4, {1, 2}, {1, 4}};
    return all;
  }

  std::vector<Entry>::const_iterator first_near(Precise value) const {
    return std::partition_point(entries_.begin(), entries_.end(), [&](const Entry& entry) {
      return entry.value.high < value.high - 1e-13 * value.size();
    });
  }

  Square square(const Entry& entry, const Rational& factor) const {
    Square result = forms_[entry.form].first;
    Summand weight{symbols_.number(factor)};
    Polynomial value = weight.coefficient;
    for (const std::size_t k : {entry.first, entry.second}) {
      if (k == 0) continue;
      weight.lines.push_back(weights_[k].first);
      value = symbols_.product(value, weights_[k].first->value);
    }
    if (!weight.lines.empty() || !factor.is_one())
      result.weight = combination(value, {symbols_.number(1)}, {weight});
    return result;
  }

  void add_form(Square form, Precise value) {
    constexpr std::size_t most_forms = 500;
    if (!is_zero(value) && forms_.size() < most_forms) forms_.emplace_back(std::move(form), value);
  }

  void add_forms(const Polynomial& v) {
    if (v.terms.empty() || std::any_of(vectors_.begin(), vectors_.end(),
                                       [&](const Polynomial& seen) { return seen.terms == v.terms; }))
      return;
    vectors_.push_back(v);
    const Dense column = symbols_.dense(v);
    add_form({v}, (column.transposed() * column).entries[0]);
    for (const Known& line : orders_) {
      if (!line->value.is_scalar() && line->value.rows == v.rows)
        add_form({v, line}, (column.transposed() * (symbols_.dense(line->value) * column)).entries[0]);
    }
  }

  void add_weight(const Known& line) {
    constexpr std::size_t most_weights = 12;
    if (line && line->signs.within(Signs::not_negative) && weights_.size() < most_weights)
      weights_.emplace_back(line, symbols_.value(line->value));
  }

  /// The ends of the loops, their differences, and the gradient in each letter that ends a loop.
  void gather(const Polynomial& scalar) {
    const Alphabet& alphabet = symbols_.alphabet();
    std::set<char16_t> ends;
    for (const char16_t letter : scalars_in(scalar)) {
      add_forms(symbols_.monomial({letter}));
      if (alphabet[letter].loop.empty()) {
        Known sign = knowledge_.sign(letter);
        if (!shows(sign, Signs::not_negative))
          sign = sum_of_squares({{symbols_.monomial({letter})}}, nullptr, symbols_);
        add_weight(sign);
      }
      for (const Word& loop : readings_of(letter, alphabet)) {
        ends.insert(loop.back());
        for (std::size_t start = 1; start < loop.size(); ++start)
          add_forms(symbols_.monomial(loop.substr(start)));
      }
    }
    for (const char16_t end : ends) {
      add_forms(gradient_in(scalar, end, symbols_));
      for (const char16_t other : ends) {
        for (const int sign : {-1, 1}) {
          if (other <= end || alphabet[other].rows != alphabet[end].rows) continue;
          Polynomial both = symbols_.monomial({end});
          both.add(symbols_.monomial({other}), sign);
          add_forms(both);
        }
      }
    }
  }

  Knowledge& knowledge_;
  Symbols& symbols_;
  std::vector<Known> orders_;
  std::vector<Polynomial> vectors_;
  std::vector<std::pair<Square, Precise>> forms_;
  std::vector<std::pair<Known, Precise>> weights_{{nullptr, 1}};
  std::vector<Entry> entries_;
};

/// A term c · weight · a'Pa, as a square and as the words a and a'P.
struct Anchor {
  Square square;
  Word a, row;
  Word weight;
  Rational coefficient;
  std::size_t position = 0;  ///< Among the terms that are not negative.
};

std::optional<Anchor> anchor_of(const Monomial& term, const Rational& coefficient, Knowledge& knowledge) {
  Symbols& symbols = knowledge.symbols;
  for (const char16_t scalar : term.scalars) {
    Word rest = without(term.scalars, scalar);
    const bool is_twice = rest.find(scalar) != Word::npos;
    auto square = is_twice ? Square{symbols.monomial({scalar})} : knowledge.as_square(scalar);
    if (!square) continue;
    if (is_twice) rest = without(rest, scalar);
    square->weight = termwise_sign(symbols.monomial(rest, coefficient), knowledge);
    if (!square->weight || !square->weight->signs.within(Signs::not_negative)) continue;
    const Word loop = is_twice ? Word(2, scalar) : symbols.alphabet()[scalar].loop;
    const std::size_t cut = (loop.size() + 1) / 2;
    return Anchor{std::move(*square), loop.substr(cut), loop.substr(0, cut), rest, coefficient};
  }
  return std::nullopt;
}

/// Each b for which a term of the scalar is c · weight · a'Pb.
std::vector<Polynomial> cross_terms(const Polynomial& scalar, const Anchor& anchor, Symbols& symbols) {
  std::vector<Polynomial> all;
  for (const auto& [term, coefficient] : scalar.terms) {
    const Word rest = quotient_of(term.scalars, anchor.weight).value_or(Word());
    for (std::size_t k = 0; k < rest.size(); ++k) {
      if (k > 0 && rest[k] == rest[k - 1]) continue;
      std::vector<Word> readings = readings_of(rest[k], symbols.alphabet());
      if (anchor.square.v.is_scalar()) readings = {{rest[k]}};
      for (const Word& reading : readings) {
        const Word b = without(rest, rest[k]) + reading.substr(std::min(reading.size(), anchor.row.size()));
        if (reading.starts_with(anchor.row) && b != anchor.a)
          all.push_back(symbols.monomial(b, coefficient / anchor.coefficient));
      }
    }
  }
  return all;
}

/// a + b/2 completes the square. a + b is what is left of a by a projection.
std::vector<Polynomial> completions(const Anchor& anchor, const std::vector<Polynomial>& crossing) {
  std::vector<Polynomial> all(crossing.size() > 2 ? 2 : 0, anchor.square.v);
  for (std::size_t k = 0; k < crossing.size(); ++k) {
    for (const int whole : {0, 1}) {
      const Rational part(1 + whole, 2);
      if (crossing.size() > 2) all[whole].add(crossing[k], part);
      all.emplace_back(anchor.square.v).add(crossing[k], part);
      for (std::size_t other = 0; other < k && crossing.size() <= 8; ++other) {
        all.emplace_back(anchor.square.v).add(crossing[k], part);
        all.back().add(crossing[other], part);
      }
    }
  }
  // Where a product of the two is a constant, the cross term may stand for either sign.
  for (const Polynomial& b : anchor.square.v.is_scalar() ? crossing : std::vector<Polynomial>())
    all.emplace_back(anchor.square.v).add(b, {-1, 2});
  all.push_back(anchor.square.v);
  return all;
}

}  // namespace

std::vector<Word> readings_of(char16_t scalar, const Alphabet& alphabet) {
  const Word& loop = alphabet[scalar].loop;
  if (loop.empty() || alphabet[loop[0]].rows != 1) return {};
  return loop == alphabet.transposed(loop) ? std::vector{loop} : std::vector{loop, alphabet.transposed(loop)};
}

Polynomial gradient_in(const Polynomial& scalar, char16_t w, Symbols& symbols) {
  const Alphabet& alphabet = symbols.alphabet();
  Polynomial result{alphabet[w].rows, 1};
  for (const auto& [term, coefficient] : scalar.terms) {
    for (const char16_t letter : term.scalars) {
      const std::vector<Word> readings = readings_of(letter, alphabet);
      for (const Word& loop : readings) {
        if (loop[0] == alphabet[w].transpose)
          result.add(symbols.monomial(without(term.scalars, letter) + loop.substr(1)),
                     readings.size() == 1 ? 2 * coefficient : coefficient);
      }
    }
  }
  return result;
}

Known termwise_sign(const Polynomial& scalar, Knowledge& knowledge) {
  Symbols& symbols = knowledge.symbols;
  std::vector<Summand> sum;
  for (const auto& [term, coefficient] : scalar.terms) {
    Summand& product = sum.emplace_back(Summand{symbols.number(coefficient)});
    for (std::size_t k = 0; k < term.scalars.size(); ++k) {
      const char16_t letter = term.scalars[k];
      Known sign = knowledge.sign(letter);
      if (k + 1 < term.scalars.size() && term.scalars[k + 1] == letter &&
          (!sign || sign->signs == Signs::nonzero)) {
        sign = sum_of_squares({{symbols.monomial({letter}), nullptr, nullptr, symbols.number(1)}}, sign,
                              symbols);
        ++k;
      }
      if (!sign) return nullptr;
      product.lines.push_back(sign);
    }
  }
  return combination(scalar, {symbols.number(1)}, std::move(sum));
}

bool guess_decompositions(const Polynomial& scalar, Knowledge& knowledge,
                          const std::function<bool(const std::vector<Square>&)>& accept) {
  Symbols& symbols = knowledge.symbols;
  const Precise value = symbols.value(scalar);
  if (is_zero(value)) return accept({});
  std::vector<Square> termwise;
  std::vector<std::pair<Anchor, std::vector<Polynomial>>> anchors;
  std::vector<Polynomial> crossing;
  Precise rest = value;
  for (const auto& [term, coefficient] : scalar.terms) {
    const Polynomial one = symbols.monomial(term.scalars, coefficient);
    auto anchor = anchor_of(term, coefficient, knowledge);
    const Known sign = anchor ? nullptr : termwise_sign(one, knowledge);
    if (!anchor && (!sign || !sign->signs.within(Signs::not_negative))) continue;
    termwise.push_back(anchor ? anchor->square : Square{symbols.number(1), sign});
    rest = rest - symbols.value(one);
    if (!anchor || anchor->square.v.cols != 1) continue;
    anchor->position = termwise.size() - 1;
    const auto& found = anchors.emplace_back(*anchor, cross_terms(scalar, *anchor, symbols)).second;
    crossing.insert(crossing.end(), found.begin(), found.end());
  }
  if (is_zero(rest) && accept(termwise)) return true;

  for (const auto& [anchor, cross] : anchors) {
    const std::vector<Polynomial> completed = completions(anchor, cross);
    constexpr std::ptrdiff_t few = 12;
    crossing.insert(crossing.end(), completed.begin(),
                    completed.begin() + std::min(few, std::ssize(completed)));
  }
  const SquarePool pool(scalar, crossing, knowledge);
  const auto with_one_more = [&](std::vector<Square> squares, Precise missing) {
    if (is_zero(missing)) return accept(squares);
    squares.emplace_back();
    const std::vector<Square> found = pool.worth(missing);
    return std::any_of(found.begin(), found.end(), [&](const Square& last) {
      squares.back() = last;
      return accept(squares);
    });
  };
  if (with_one_more({}, value) || (!termwise.empty() && !is_zero(rest) && with_one_more(termwise, rest)))
    return true;
  for (const auto& [anchor, cross] : anchors) {
    const Precise weight = symbols.value(anchor.square.weight->value);
    for (const Polynomial& v : completions(anchor, cross)) {
      const Dense column = symbols.dense(v);
      const Dense image = anchor.square.middle ? symbols.dense(anchor.square.middle->value) * column : column;
      const Square completed{v, anchor.square.middle, anchor.square.weight};
      const Precise missing = value - weight * (column.transposed() * image).entries[0];
      // The other terms that are squares may stand beside it as they are.
      std::vector<Square> beside = termwise;
      beside[anchor.position] = completed;
      const Precise others = value - rest - symbols.value(value_of(anchor.square, symbols));
      if (with_one_more({completed}, missing) ||
          (beside.size() > 1 && with_one_more(beside, missing - others)))
        return true;
    }
  }
  const auto two = pool.pair_worth(value);
  return two && accept(*two);
}

}  // namespace parseval
