#include "parseval/proof/deduce/knowledge.hpp"

#include "parseval/runtime/budget.hpp"

namespace parseval {

using Json = CertificateJson;

Polynomial value_of(const Square& square, Symbols& symbols) {
  const Polynomial form =
      symbols.inner(square.v, square.middle ? symbols.product(square.middle->value, square.v) : square.v);
  return square.weight ? symbols.product(square.weight->value, form) : form;
}

Known sum_of_squares(const std::vector<Square>& squares, const Known& since, Symbols& symbols) {
  Polynomial total;
  for (const Square& square : squares) total.add(value_of(square, symbols), 1);
  return known({std::move(total), since ? Signs::positive : Signs::not_negative, [=](LineWriter& writer) {
                  Json line{{"squares", Json::array()}};
                  for (const Square& square : squares) {
                    Json entry{{"v", writer.text(square.v)}};
                    if (square.middle) entry["P"] = writer.cite(square.middle);
                    if (square.weight) entry["weight"] = writer.cite(square.weight);
                    if (square.witness) entry["w"] = writer.text(*square.witness);
                    line["squares"].push_back(std::move(entry));
                  }
                  if (since) line["since"] = writer.cite(since);
                  return line;
                }});
}

void Knowledge::learn(const Known& line) {
  learned_.add(line);
  killers_.clear();
  signs_.clear();
}

std::vector<std::pair<PremiseIndex::Entry, int>> Knowledge::usable(const Word& word) const {
  std::vector<std::pair<PremiseIndex::Entry, int>> all;
  charge(60);
  for (const PremiseIndex* index : {&learned_, &premises.index()}) {
    for (const PremiseIndex::Entry& entry : index->with(word)) {
      if (const auto cost = price_(*entry.line)) all.emplace_back(entry, *cost);
    }
  }
  return all;
}

std::vector<Known> Knowledge::orders() const {
  std::vector<Known> all = learned_.orders();
  std::copy_if(premises.index().orders().begin(), premises.index().orders().end(), std::back_inserter(all),
               [&](const Known& line) { return price_(*line).has_value(); });
  std::stable_sort(all.begin(), all.end(),
                   [&](const Known& a, const Known& b) { return price_(*a) < price_(*b); });
  return all;
}

std::optional<std::pair<double, char16_t>> Knowledge::latest_in(char16_t scalar) const {
  const Alphabet& alphabet = symbols.alphabet();
  std::optional<std::pair<double, char16_t>> last;
  for (char16_t letter : alphabet[scalar].loop.empty() ? Word{scalar} : alphabet[scalar].loop) {
    letter = std::min(letter, alphabet[letter].transpose);
    const auto [time, fresh] = times_.try_emplace(letter);
    if (fresh && premises.definition(letter)) time->second = time_(term_of(symbols.source(letter)));
    if (time->second) last = std::max(last, std::optional(std::pair(*time->second, letter)));
  }
  return last;
}

/// An identity that holds the partner may be put in beside the letter. That is its transpose, or the term
/// that it is the inverse of.
std::optional<char16_t> Knowledge::partner_of(char16_t letter) const {
  const Letter& about = symbols.alphabet()[letter];
  if (about.rows != about.cols) return std::nullopt;
  const auto [entry, fresh] = partners_.try_emplace(letter);
  if (!fresh) return entry->second;
  if (about.transpose != letter) entry->second = about.transpose;
  const Matrix source = symbols.source(letter);
  const Term& term = term_of(source);
  if (term.kind == Term::Kind::inverse && term.operand(0).rule != nullptr)
    entry->second = symbols.expanded(term.operands[0]).terms.begin()->first.word[0];
  return entry->second;
}

std::vector<Knowledge::Offer> Knowledge::offers(char16_t scalar, double last_step) const {
  using Use = PremiseIndex::Use;
  std::vector<Offer> all;
  const auto latest = latest_in(scalar);
  // The cheapest way is that of a hand calculation: shorten, or else unfold the term that is computed last.
  const auto effort = [&](Use use, const Word& word) {
    if (use == Use::unfolds && latest && word[0] == latest->second) return latest->first > last_step ? 1 : 3;
    return use == Use::shortens ? 0 : use == Use::exchanges ? 2 : use == Use::unfolds ? 4 : 5;
  };
  const auto look_up = [&](const Word& word, const auto& left, const auto& right) {
    for (const auto& [entry, cost] : usable(word)) {
      if (entry.line->signs.within(Signs::zero))
        all.push_back({{entry.line, left(), right()}, cost + effort(entry.use, word)});
    }
  };
  const auto nothing = [] { return Word(); };
  look_up({scalar}, nothing, nothing);
  const Alphabet& alphabet = symbols.alphabet();
  const Word loop = alphabet[scalar].loop;
  if (loop.empty()) return all;
  const bool is_trace = alphabet[loop[0]].rows != 1;
  const Word mirrored = alphabet.transposed(loop);
  for (const Word* word : {&loop, &mirrored}) {
    const Word twice = *word + *word;
    for (std::size_t start = 0; start < word->size(); ++start) {
      for (std::size_t length = 1; length <= word->size() - (is_trace ? 0 : start); ++length) {
        look_up(
            twice.substr(start, length), [&] { return is_trace ? Word() : word->substr(0, start); },
            [&] { return twice.substr(start + length, word->size() - length - (is_trace ? 0 : start)); });
      }
    }
    for (std::size_t at = 0; at < word->size() && !is_trace; ++at) {
      const auto partner = partner_of((*word)[at]);
      for (const auto& [entry, cost] :
           partner ? usable(PremiseIndex::identity_key(*partner)) : decltype(usable({}))()) {
        for (const std::size_t gap : {at, at + 1}) {
          if (gap > 0 && gap < word->size() && alphabet[(*word)[gap]].rows == entry.line->value.rows)
            all.push_back(
                {{entry.line, word->substr(0, gap), word->substr(gap)}, cost + effort(entry.use, {})});
        }
      }
    }
    if (loop == mirrored) break;
  }
  return all;
}

Polynomial Knowledge::value(const Sandwich& sandwich) {
  Polynomial result;
  const Polynomial& line = sandwich.line->value;
  for (const auto& [term, coefficient] : line.terms) {
    const Word word = sandwich.left + term.word + sandwich.right;
    if (word.empty()) {
      result.add(symbols.alphabet().product(symbols.monomial(term.scalars), symbols.size(line.rows)),
                 coefficient);
    } else {
      result.add(symbols.alphabet().monomial(term.scalars + symbols.alphabet().name_trace(word), {}),
                 coefficient);
    }
  }
  return result;
}

Summand Knowledge::summand(const Sandwich& sandwich, const Polynomial& factor) const {
  if (sandwich.line->value.is_scalar()) return {factor, {sandwich.line}};
  return {symbols.alphabet().product(factor, symbols.monomial(sandwich.left)),
          {sandwich.line},
          symbols.monomial(sandwich.right)};
}

const std::optional<Sandwich>& Knowledge::killer(char16_t scalar) {
  const auto [entry, fresh] = killers_.try_emplace(scalar);
  if (!fresh) return entry->second;
  int cheapest = std::numeric_limits<int>::max();
  for (const Offer& offer : offers(scalar)) {
    const Polynomial& line = offer.sandwich.line->value;
    if (line.terms.size() != 1 || line.terms.begin()->first.scalars.size() != (line.is_scalar() ? 1 : 0) ||
        offer.cost >= cheapest)
      continue;
    cheapest = offer.cost;
    entry->second = offer.sandwich;
  }
  return entry->second;
}

Known Knowledge::semidefinite(char16_t letter) const {
  Known best;
  for (const auto& [entry, cost] : usable({letter})) {
    const Deduction& line = *entry.line;
    if (line.signs.within(Signs::not_negative) && line.signs != Signs::zero &&
        line.value.terms == symbols.monomial({letter}).terms &&
        (!best || (line.signs == Signs::positive && best->signs != Signs::positive)))
      best = entry.line;
  }
  return best;
}

Known Knowledge::sign_of_indices(const Polynomial& scalar) const {
  Bound bound;
  for (const auto& [term, coefficient] : scalar.terms) {
    const Matrix source = term.scalars.size() == 1 ? symbols.source(term.scalars[0]) : Matrix();
    Variable& side = coefficient.sign() > 0 ? bound.high.variable : bound.low.variable;
    if (term.scalars.empty() && coefficient.is_integer() && coefficient.bits() < 30) {
      bound.high.offset = *coefficient.numerator().small();
    } else if (source && term_of(source).kind == Term::Kind::index && abs(coefficient).is_one() &&
               side == 0) {
      side = term_of(source).place.variable;
    } else {
      return nullptr;
    }
  }
  const Index least = std::min<Index>(symbols.zone.least(bound.high, bound.low), 1);
  if (least < 0 || bound.low.variable == bound.high.variable) return nullptr;
  bound.low.offset = least;
  Polynomial excess = scalar;
  excess.add(symbols.number(least), -1);
  const auto rule = [bound](LineWriter& writer) { return Json{{"bound", writer.symbols.text(bound)}}; };
  const Known above = known({excess, Signs::not_negative, rule, {bound}});
  return combination(scalar, {symbols.number(1)}, {{symbols.number(1), {above}}, {symbols.number(least)}});
}

/// Of an index, of a loop v'Pv, and of trace(PQ).
Known Knowledge::own_sign(char16_t scalar) {
  const Word loop = symbols.alphabet()[scalar].loop;
  const bool is_trace_of_two = loop.size() == 2 && symbols.alphabet()[loop[0]].rows != 1;
  const Known p = is_trace_of_two ? semidefinite(loop[0]) : nullptr;
  if (const Known q = p ? semidefinite(loop[1]) : nullptr;
      q && symbols.alphabet().transposed(loop) == Word{loop[1], loop[0]}) {
    return known({symbols.monomial({scalar}), Signs::not_negative, [=](LineWriter& writer) {
                    return Json{{"traced", Json::array({writer.cite(p), writer.cite(q)})}};
                  }});
  }
  const auto square = as_square(scalar);
  return square ? sum_of_squares({*square}, nullptr, symbols) : sign_of_indices(symbols.monomial({scalar}));
}

std::optional<Square> Knowledge::as_square(char16_t scalar) const {
  const Alphabet& alphabet = symbols.alphabet();
  Word loop = alphabet[scalar].loop;
  for (std::size_t turn = 0; turn < loop.size(); ++turn) {
    const std::size_t half = loop.size() / 2;
    const Word v = loop.substr(loop.size() - half);
    const Known middle = loop.size() % 2 == 1 ? semidefinite(loop[half]) : nullptr;
    if (loop.starts_with(alphabet.transposed(v)) && (middle || loop.size() % 2 == 0))
      return Square{half > 0 ? symbols.monomial(v)
                             : symbols.expanded(symbols.workshop.arithmetic.identity(alphabet[loop[0]].rows)),
                    middle};
    if (alphabet[loop[0]].rows == 1) break;
    std::rotate(loop.begin(), loop.begin() + 1, loop.end());
  }
  return std::nullopt;
}

/// From a line with one monomial, or an equation with two.
Known Knowledge::sign_through(char16_t scalar, const Known& line) {
  Summand times;
  std::vector<Summand> sum{{symbols.number(1), {line}}};
  for (const auto& [term, coefficient] : line->value.terms) {
    Word rest = term.scalars;
    const bool holds_it = rest.find(scalar) != Word::npos;
    if (holds_it && !times.coefficient.terms.empty()) return nullptr;
    if (holds_it) rest.erase(rest.find(scalar), 1);
    Summand product{symbols.number(holds_it ? coefficient : -coefficient)};
    for (const char16_t factor : rest) {
      const auto& [first, best] = signs_[factor];
      if (best) product.lines.push_back(best);
      if (!best) product.coefficient = symbols.product(product.coefficient, symbols.monomial({factor}));
    }
    (holds_it ? times : sum.emplace_back()) = std::move(product);
  }
  return combination(symbols.monomial({scalar}), std::move(times), std::move(sum));
}

bool Knowledge::improve(char16_t scalar, const Known& line) {
  auto& [first, best] = signs_[scalar];
  if (!line || (best ? best->signs : Signs::any).within(line->signs)) return false;
  best = intersection(best, line);
  if (!first && best->signs.within(Signs::nonzero)) first = best;
  return true;
}

const std::pair<Known, Known>& Knowledge::spread_signs(char16_t scalar) {
  if (const auto found = signs_.find(scalar); found != signs_.end()) return found->second;
  std::vector<char16_t> group{scalar};
  std::vector<std::tuple<int, char16_t, Known>> links;
  signs_[scalar];
  for (std::size_t k = 0; k < group.size(); ++k) {
    for (const auto& [entry, cost] : usable({group[k]})) {
      const auto& terms = entry.line->value.terms;
      if (terms.size() > (entry.line->signs.within(Signs::zero) ? 2 : 1)) continue;
      links.emplace_back(cost + (entry.line->fact != nullptr ? 1 : 0), group[k], entry.line);
      for (const auto& term : terms) {
        for (const char16_t other : term.first.scalars) {
          if (signs_.try_emplace(other).second) group.push_back(other);
        }
      }
    }
  }
  // What needs no fact comes first, so that a proof cites few.
  std::set<int> costs;
  for (const auto& link : links) costs.insert(std::get<0>(link));
  const auto spread = [&](int most) {
    for (bool grew = true; std::exchange(grew, false);) {
      for (const auto& [cost, letter, line] : links) {
        const Known& best = signs_[letter].second;
        if (cost > most || (best && std::has_single_bit(best->signs.bits))) continue;
        grew = improve(letter, sign_through(letter, line)) || grew;
      }
    }
  };
  for (const int most : costs) spread(most);
  bool has_news = false;
  for (const char16_t letter : group) has_news = improve(letter, own_sign(letter)) || has_news;
  if (has_news) spread(std::numeric_limits<int>::max());
  return signs_[scalar];
}

}  // namespace parseval
