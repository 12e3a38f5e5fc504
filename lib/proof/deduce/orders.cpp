#include "parseval/proof/deduce/orders.hpp"

#include "parseval/proof/deduce/decomposition.hpp"

namespace parseval {
namespace {

using Json = CertificateJson;

bool is_definite(const Square& square) {
  return (!square.middle || shows(square.middle, Signs::positive)) &&
         (!square.weight || shows(square.weight, Signs::positive));
}

/// The w for which a term of `scalar` is w'v, for a v of one term.
Polynomial part_along(const Polynomial& scalar, const Polynomial& v, Symbols& symbols) {
  Polynomial w{v.rows, 1};
  const auto& [lead, factor] = *v.terms.begin();
  for (const auto& [term, coefficient] : scalar.terms) {
    const auto quotient = quotient_of(term.scalars, lead.scalars);
    if (!quotient) continue;
    const Word& rest = *quotient;
    std::optional<Word> found = lead.word.empty() ? std::optional(rest) : std::nullopt;
    for (std::size_t k = 0; k < rest.size() && !found; ++k) {
      for (const Word& loop : readings_of(rest[k], symbols.alphabet())) {
        if (loop.ends_with(lead.word))
          found = Word(rest).erase(k, 1) +
                  symbols.alphabet().transposed(loop.substr(0, loop.size() - lead.word.size()));
      }
    }
    if (found) w.add(symbols.monomial(*found), coefficient / factor);
  }
  return w;
}

/// Columns w for which w'v may be a unit, once the other squares are taken to be zero.
std::vector<Polynomial> witnesses_for(const Square& lead, const std::vector<Square>& squares,
                                      Premises& premises) {
  Symbols& symbols = premises.symbols;
  if (lead.v.is_scalar()) return {symbols.number(1)};
  const Alphabet& alphabet = symbols.alphabet();
  std::vector<Polynomial> all;
  std::set<char16_t> ends;
  for (const auto& term : lead.v.terms) ends.insert(term.first.word.back());
  for (std::size_t k = 0; k < alphabet.size(); ++k) {
    const auto letter = static_cast<char16_t>(k);
    if (alphabet[letter].rows != lead.v.rows) continue;
    if (alphabet[letter].cols == 1) all.push_back(symbols.monomial({letter}));
    for (const char16_t end : ends) {
      if (alphabet[letter].cols == alphabet[end].rows) all.push_back(symbols.monomial({letter, end}));
    }
  }
  for (const char16_t scalar : premises.coefficients()) {
    for (const Word& loop : readings_of(scalar, alphabet)) {
      if (loop.size() > 2 && alphabet[loop[1]].rows == lead.v.rows)
        all.push_back(symbols.monomial(loop.substr(1)));
    }
  }
  // For v = z + c·b and another square (a'z)²: (a'b) z − (b'z) a, which is orthogonal to b.
  for (const Square& other : squares) {
    const Word scalars =
        other.v.is_scalar() && other.v.terms.size() == 1 ? other.v.terms.begin()->first.scalars : Word();
    for (const Word& loop : scalars.size() == 1 ? readings_of(scalars[0], alphabet) : std::vector<Word>()) {
      const Polynomial a = symbols.monomial(alphabet.transposed(loop.substr(0, loop.size() - 1)));
      const Polynomial z = symbols.monomial({loop.back()});
      for (auto term = lead.v.terms.begin();
           ends.contains(loop.back()) && a.rows == lead.v.rows && term != lead.v.terms.end(); ++term) {
        const Polynomial b = symbols.monomial(term->first.word);
        all.emplace_back(symbols.product(symbols.inner(a, b), z))
            .add(symbols.product(symbols.inner(b, z), a), -1);
      }
    }
  }
  return all;
}

}  // namespace

Orders::Orders(Equations& equations)
    : equations_(equations), knowledge_(equations.knowledge), symbols_(knowledge_.symbols) {
  equations.learn_nonzero = [this](char16_t scalar) { return learn_sign(scalar, Signs::nonzero); };
}

Known Orders::prove(const Polynomial& scalar, Signs wanted) {
  if (wanted == Signs::zero) {
    const Known line = equations_.zero(scalar);
    return line ? line : by_squaring(scalar, wanted);
  }
  if (wanted == Signs::any) return combination(scalar, {symbols_.number(1)}, {{scalar}});
  if (Known line = at_a_glance(scalar); shows(line, wanted)) return line;
  if (wanted == Signs::nonzero) return not_zero(scalar);
  if (wanted.within(Signs::not_negative)) return not_negative(scalar, wanted == Signs::positive);
  const Known opposite = prove(symbols_.product(symbols_.number(-1), scalar), wanted * Signs::negative);
  if (!opposite) return nullptr;
  return combination(scalar, {symbols_.number(1)}, {{symbols_.number(-1), {opposite}}});
}

Known Orders::at_a_glance(const Polynomial& scalar) {
  Known best = intersection(termwise_sign(scalar, knowledge_), knowledge_.sign_of_indices(scalar));
  for (const Known& line : scalar.terms.size() > 1 ? knowledge_.orders() : std::vector<Known>()) {
    if (line->value.terms.size() != scalar.terms.size() || !line->value.is_scalar()) continue;
    const Polynomial factor =
        symbols_.number(scalar.terms.begin()->second / line->value.terms.begin()->second);
    if (symbols_.product(factor, line->value).terms == scalar.terms)
      best = intersection(best, combination(scalar, {symbols_.number(1)}, {{factor, {line}}}));
  }
  return best;
}

/// The sign of a scalar that can be shown to be `factor` times that of the line.
Known Orders::carried_over(const Known& line, const Polynomial& scalar, const Rational& factor) {
  Polynomial gap = scalar;
  gap.add(line->value, -factor);
  if (gap.terms.empty() && factor.is_one()) return line;
  const Known zero = equations_.zero(gap);
  if (!zero) return nullptr;
  return combination(scalar, {symbols_.number(1)},
                     {{symbols_.number(factor), {line}}, {symbols_.number(1), {zero}}});
}

Known Orders::equal_to_a_unit(const Polynomial& scalar) {
  const Precise value = symbols_.value(scalar);
  if (is_zero(value)) return nullptr;
  const auto from = [&](const Known& line) -> Known {
    if (!shows(line, Signs::nonzero) || !line->value.is_scalar()) return nullptr;
    const Precise other = symbols_.value(line->value);
    constexpr int most_misses = 8;
    if (misses_ >= most_misses || (!is_near(other, value) && !is_near(other, -value))) return nullptr;
    ++equations_.depth;
    Known result = carried_over(line, scalar, is_near(other, value) ? 1 : -1);
    --equations_.depth;
    misses_ += result ? 0 : 1;
    return result;
  };
  for (const Known& line : knowledge_.orders()) {
    if (Known result = from(line)) return result;
  }
  for (std::size_t k = 0; k < symbols_.applications().size(); ++k) {
    const Polynomial argument = symbols_.applications()[k].argument.entries.front();
    if (!symbols_.applications()[k].source.is_scalar() || !argument.is_scalar() ||
        !is_near(symbols_.value(argument) * symbols_.value(argument), value * value))
      continue;
    if (Known result = from(at_a_glance(argument))) return result;
  }
  return nullptr;
}

Known Orders::not_zero(const Polynomial& scalar) {
  const Word letters = scalars_in(scalar);
  if (scalar.terms.size() == 1 && scalar.terms.begin()->first.scalars.size() > 1) {
    for (const char16_t letter : letters) learn_sign(letter, Signs::nonzero);
  } else if (scalar.terms.size() == 1 && letters.size() == 1) {
    // A factor of a product that equals a unit.
    for (const Knowledge::Offer& offer : knowledge_.offers(letters[0])) {
      const Polynomial& line = offer.sandwich.line->value;
      for (auto term = line.terms.begin();
           line.is_scalar() && line.terms.size() == 2 && term != line.terms.end(); ++term) {
        const Word& other = term->first.scalars;
        if (other.size() != 1 || other == letters || knowledge_.nonzero(other[0]) ||
            !tried_.emplace(other[0], 0).second)
          continue;
        if (const Known unit = equal_to_a_unit(symbols_.monomial(other))) knowledge_.learn(unit);
      }
    }
  }
  if (Known line = at_a_glance(scalar); shows(line, Signs::nonzero)) return line;
  if (Known line = equal_to_a_unit(scalar)) return line;
  return prove(scalar, symbols_.value(scalar).high < 0 ? Signs::negative : Signs::positive);
}

bool Orders::learn_sign(char16_t scalar, Signs wanted) {
  constexpr int deepest = 3;
  if (shows(knowledge_.sign(scalar), wanted) || equations_.depth >= deepest ||
      !tried_.emplace(scalar, wanted.bits).second)
    return false;
  ++equations_.depth;
  Known line = through_definition(scalar, wanted);
  if (!line) line = prove(symbols_.monomial({scalar}), wanted);
  --equations_.depth;
  if (line) knowledge_.learn(line);
  return line != nullptr;
}

/// An inverse has the sign of its argument, and a root is zero only with it.
Known Orders::through_definition(char16_t scalar, Signs wanted) {
  const Matrix source = symbols_.source(scalar);
  if (!source || !source.is_scalar() || term_of(source).operands.empty() ||
      term_of(source).kind == Term::Kind::pseudoinverse)
    return nullptr;
  const bool is_root = term_of(source).kind == Term::Kind::root;
  const Polynomial letter = symbols_.monomial({scalar});
  const Polynomial argument = symbols_.expanded(term_of(source).operands[0]);
  Polynomial equation = symbols_.product(letter, is_root ? letter : argument);
  equation.add(is_root ? argument : symbols_.number(1), -1);
  const Known holds = equations_.zero(equation);
  const Known sign =
      holds ? prove(argument, is_root ? Signs::nonzero : Signs{wanted.bits | Signs::zero.bits}) : nullptr;
  if (!sign) return nullptr;
  const Polynomial one = symbols_.number(1);
  // root · root = argument, and argument · inverse = 1
  Summand times{is_root ? letter : one};
  Summand other_side{one};
  (is_root ? other_side : times).lines.push_back(sign);
  const Known result = combination(letter, times, {{one, {holds}}, other_side});
  const Known both = intersection(result, knowledge_.sign(scalar));
  return shows(both, wanted) ? both : nullptr;
}

/// With the term that is computed last replaced by its formula.
std::optional<Polynomial> Orders::unfolded(const Polynomial& scalar) {
  const Alphabet& alphabet = symbols_.alphabet();
  std::optional<std::pair<double, char16_t>> last;
  for (const char16_t outer : scalars_in(scalar)) last = std::max(last, knowledge_.latest_in(outer));
  if (!last) return std::nullopt;
  const char16_t letter = last->second;
  Polynomial formula = symbols_.monomial({letter});
  formula.add(knowledge_.premises.definition(letter)->value, -1);
  const auto replaced = [&](char16_t one) {
    return one == letter                       ? formula
           : one == alphabet[letter].transpose ? alphabet.transposed(formula)
                                               : symbols_.monomial({one});
  };
  double terms = 0;
  for (const auto& entry : scalar.terms) {
    std::ptrdiff_t uses = 0;
    for (const char16_t outer : entry.first.scalars) {
      const Word loop = alphabet[outer].loop + outer;
      uses += std::count_if(loop.begin(), loop.end(),
                            [&](char16_t one) { return one == letter || one == alphabet[letter].transpose; });
    }
    terms += std::pow(formula.terms.size(), uses);
  }
  constexpr double most_terms = 100;
  if (terms > most_terms) return std::nullopt;
  Polynomial result;
  for (const auto& [term, coefficient] : scalar.terms) {
    Polynomial product = symbols_.number(coefficient);
    for (const char16_t outer : term.scalars) {
      Polynomial factor = symbols_.number(1);
      for (const char16_t one : alphabet[outer].loop.empty() ? Word{outer} : Word(alphabet[outer].loop))
        factor = symbols_.product(factor, replaced(one));
      product = symbols_.product(product, symbols_.trace(factor));
    }
    result.add(product, 1);
  }
  return result;
}

/// Finds columns w, one for each square, such that the sum of the w'v is a unit.
Known Orders::positive_sum(std::vector<Square> squares) {
  for (Square& lead : squares) {
    if (!is_definite(lead) || lead.v.cols != 1) continue;
    for (const Polynomial& w : witnesses_for(lead, squares, knowledge_.premises)) {
      for (Square& square : squares) square.witness.reset();
      lead.witness = w;
      Polynomial total = symbols_.inner(*lead.witness, lead.v);
      for (Square& other : squares) {
        if (&other == &lead || !is_definite(other) || other.v.terms.size() != 1 || other.v.cols != 1)
          continue;
        other.witness = symbols_.product(symbols_.number(-1), part_along(total, other.v, symbols_));
        total.add(symbols_.inner(*other.witness, other.v), 1);
      }
      Known unit = at_a_glance(total);
      if (!shows(unit, Signs::nonzero)) unit = equal_to_a_unit(total);
      if (unit) return sum_of_squares(squares, unit, symbols_);
    }
  }
  return nullptr;
}

/// a − b, for a and b that are not negative and hold a root, has the sign of a² − b².
Known Orders::by_squaring(const Polynomial& scalar, Signs wanted) {
  const auto is_root = [&](char16_t letter) { return symbols_.is_root(letter); };
  std::array<Polynomial, 2> sides;
  for (const auto& [term, coefficient] : scalar.terms)
    sides.at(coefficient.sign() < 0 ? 1 : 0).add(term, abs(coefficient));
  const Word letters = scalars_in(scalar);
  if ((wanted != Signs::zero && scalar.terms.size() < 2) || sides[0].terms.size() > 1 ||
      sides[1].terms.size() > 1 || std::none_of(letters.begin(), letters.end(), is_root))
    return nullptr;
  const Known a = prove(sides[0], Signs::not_negative);
  const Known b = prove(sides[1], Signs::not_negative);
  std::array<Polynomial, 2> squares;
  for (std::size_t k = 0; k < 2; ++k) {
    if (sides.at(k).terms.empty()) continue;
    const auto& [term, coefficient] = *sides.at(k).terms.begin();
    squares.at(k) = symbols_.number(coefficient * coefficient);
    for (const char16_t letter : term.scalars) {
      squares.at(k) = symbols_.product(
          squares.at(k), is_root(letter) ? symbols_.expanded(term_of(symbols_.source(letter)).operands[0])
                                         : symbols_.monomial({letter, letter}));
    }
  }
  squares[0].add(squares[1], -1);
  const Word left = scalars_in(squares[0]);
  const Known gap =
      a && b && std::none_of(left.begin(), left.end(), is_root) ? prove(squares[0], wanted) : nullptr;
  sides[0].add(sides[1], 1);
  const Known product = gap ? carried_over(gap, symbols_.product(scalar, sides[0])) : nullptr;
  if (!product) return nullptr;
  return known({scalar, product->signs, [=](LineWriter& writer) {
                  return Json{{"roots", Json::array({writer.cite(a), writer.cite(b)})},
                              {"since", writer.cite(product)}};
                }});
}

Known Orders::by_schwarz(const Polynomial& scalar) {
  std::vector<Square> forms;
  for (const char16_t letter : scalars_in(scalar)) {
    if (const auto form = knowledge_.as_square(letter)) forms.push_back(*form);
  }
  for (const Square& first : forms) {
    for (const Square& second : forms) {
      // In the second form, the middle may be the inverse of the first.
      std::vector<Polynomial> others{second.v};
      if (second.middle) others.push_back(symbols_.product(second.middle->value, second.v));
      for (const Polynomial& w : others) {
        if (&first == &second || w.rows != first.v.rows || w.cols != first.v.cols) continue;
        const Polynomial mixed =
            symbols_.inner(w, first.middle ? symbols_.product(first.middle->value, first.v) : first.v);
        Polynomial gap = symbols_.product(value_of(first, symbols_), value_of({w, first.middle}, symbols_));
        gap.add(symbols_.product(mixed, mixed), -1);
        if (!is_near(symbols_.value(gap), symbols_.value(scalar))) continue;
        const auto rule = [=](LineWriter& writer) {
          Json line{{"schwarz", Json::array({writer.text(first.v), writer.text(w)})}};
          if (first.middle) line["P"] = writer.cite(first.middle);
          return line;
        };
        if (Known line = carried_over(known({gap, Signs::not_negative, rule}), scalar)) return line;
      }
    }
  }
  return nullptr;
}

Known Orders::not_negative(const Polynomial& scalar, bool strictly) {
  const Signs wanted = strictly ? Signs::positive : Signs::not_negative;
  if (Known line = by_squaring(scalar, wanted)) return line;
  if (Known line = strictly ? nullptr : by_schwarz(scalar)) return line;
  const bool is_one_letter = scalar.terms.size() == 1 && scalar.terms.begin()->first.scalars.size() == 1;
  Known best = at_a_glance(scalar);
  const auto accept = [&](const std::vector<Square>& squares) {
    std::vector<Summand> sum;
    Polynomial total;
    for (const Square& square : squares) {
      const Known line = sum_of_squares({square}, nullptr, symbols_);
      sum.push_back({symbols_.number(1), {strictly ? intersection(line, at_a_glance(line->value)) : line}});
      total.add(line->value, 1);
    }
    Known line = combination(total, {symbols_.number(1)}, std::move(sum));
    if (!shows(intersection(best, known({scalar, line->signs, {}})), wanted)) {
      if (Known positive = positive_sum(squares)) line = positive;
    }
    if (!best || !best->signs.within(line->signs)) best = intersection(best, carried_over(line, scalar));
    return shows(best, wanted);
  };
  constexpr int most_unfoldings = 5;
  std::optional<Polynomial> form = scalar;
  for (int times = 0; form && times < most_unfoldings - equations_.depth; ++times, form = unfolded(*form)) {
    // The weights of the squares are scalars with a name, and inverses.
    for (const char16_t letter : scalars_in(*form)) {
      const bool is_named = symbols_.alphabet()[letter].loop.empty();
      if ((times == 0 && is_one_letter && !is_named) || (!is_named && form->terms.size() > 1) ||
          symbols_.value(letter).high <= 0)
        continue;
      if (!learn_sign(letter, Signs::positive)) learn_sign(letter, Signs::not_negative);
    }
    best = intersection(best, at_a_glance(scalar));
    if (shows(best, wanted) || guess_decompositions(*form, knowledge_, accept)) return best;
  }
  if (!strictly || !shows(best, Signs::not_negative)) return nullptr;
  best = intersection(best, equal_to_a_unit(scalar));
  return shows(best, wanted) ? best : nullptr;
}

}  // namespace parseval
