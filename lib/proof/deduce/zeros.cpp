// What follows for equations from signs: that an inverse exists, that a vector of length zero is zero, and
// that a case is impossible.
#include "parseval/proof/deduce/decomposition.hpp"
#include "parseval/proof/deduce/orders.hpp"

namespace parseval {
namespace {

using Json = CertificateJson;

Known null_form(const Square& square, const Known& since, Symbols& symbols) {
  const bool definite = !square.middle || shows(square.middle, Signs::positive);
  return known({definite ? square.v : symbols.product(square.middle->value, square.v), Signs::zero,
                [=](LineWriter& writer) {
                  Json line{{"null", writer.text(square.v)}, {"since", writer.cite(since)}};
                  if (square.middle) line["P"] = writer.cite(square.middle);
                  return line;
                }});
}

}  // namespace

Known Orders::contradiction() {
  for (const Known& line : knowledge_.orders()) {
    const bool is_late = line->at.empty() || symbols_.zone.normal(line->at[0]).offset >= 0;
    if (!is_late || line->fact == nullptr || line->fact->kind != Fact::Kind::hypothesis ||
        !line->value.is_scalar() || !shows(line, Signs::nonzero))
      continue;
    if (const Known zero = equations_.zero(line->value)) return intersection(line, zero);
  }
  return nullptr;
}

void Orders::learn_what_exists(const Polynomial& goal) {
  std::vector<std::size_t> open = knowledge_.premises.doubtful();
  const Word wanted = scalars_in(goal);
  for (std::size_t before = 0; std::exchange(before, open.size()) != open.size();) {
    std::vector<Known> learned;
    std::erase_if(open, [&](std::size_t k) {
      const Symbols::Application& applied = symbols_.applications()[k];
      const Polynomial argument = applied.argument.entries.front();
      const Signs needed =
          term_of(applied.source).kind == Term::Kind::root ? Signs::not_negative : Signs::nonzero;
      const char16_t letter = applied.letters.entries.front().terms.begin()->first.scalars[0];
      Known sign = at_a_glance(argument);
      if (const Matrix x = of_length(term_of(applied.source).operands[0]); x && !shows(sign, needed))
        sign = intersection(sign, sum_of_squares({{symbols_.expanded(x)}}, nullptr, symbols_));
      if (!shows(sign, needed) && wanted.find(letter) != Word::npos) {
        ++equations_.depth;
        sign = prove(argument, needed);
        --equations_.depth;
      }
      if (!shows(sign, needed)) return false;
      for (const Known& line : knowledge_.premises.equations_of(k, nullptr, sign)) learned.push_back(line);
      return true;
    });
    for (const Known& line : learned) knowledge_.learn(line);
  }
}

void Orders::learn_from_zero(const Polynomial& scalar) {
  for (const Symbols::Application& applied : std::deque(symbols_.applications())) {
    if (term_of(applied.source).kind == Term::Kind::inverse || !applied.source.is_scalar() ||
        applied.argument.entries.front().terms != scalar.terms)
      continue;
    if (const Known zero = equations_.zero(Polynomial(applied.letters.entries.front())))
      knowledge_.learn(zero);
  }
  const auto accept = [&](const std::vector<Square>& squares) {
    if (squares.size() != 1 || squares[0].v.terms.begin()->first == Monomial() ||
        squares[0].v.terms == scalar.terms ||
        (squares[0].weight && !shows(squares[0].weight, Signs::positive)))
      return false;
    if (squares[0].middle && squares[0].middle->value.terms.size() > 1) return false;
    const Square plain{squares[0].v, squares[0].middle};
    const Known zero = equations_.zero(value_of(plain, symbols_));
    if (zero) knowledge_.learn(null_form(plain, zero, symbols_));
    return zero != nullptr;
  };
  std::optional<Polynomial> form = scalar;
  for (int times = 0; form && times < 3 && !guess_decompositions(*form, knowledge_, accept); ++times)
    form = unfolded(*form);
}

Known Orders::zero_by_length(const Polynomial& scalar, char16_t w) {
  const Polynomial v = gradient_in(scalar, w, symbols_);
  std::vector<Known> middles{nullptr};
  for (const Known& line : knowledge_.orders()) {
    if (line->fact == nullptr && line->signs == Signs::positive && line->value.rows == v.rows)
      middles.push_back(line);
  }
  for (const Known& middle : middles) {
    if (const Known zero = equations_.zero(value_of({v, middle}, symbols_))) {
      const Polynomial one = symbols_.number(1);
      return combination(scalar, {one},
                         {{symbols_.monomial({symbols_.alphabet()[w].transpose}),
                           {null_form({v, middle}, zero, symbols_)},
                           one}});
    }
  }
  return nullptr;
}

}  // namespace parseval
