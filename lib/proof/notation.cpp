#include "parseval/proof/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Kind = Term::Kind;

std::string quoted_if_needed(std::string name) {
  if (std::all_of(name.begin(), name.end(), is_in_name)) return name;
  std::replace(name.begin(), name.end(), '`', '\'');
  return "`" + name + "`";
}

const SymbolicArithmetic& arithmetic_of(const Term& term) {
  return static_cast<const SymbolicArithmetic&>(term.arithmetic);
}

}  // namespace

bool is_in_name(unsigned char c) { return c >= 0x80 || c == '_' || c == '.' || std::isalnum(c) != 0; }

std::string place_text(Place place, const SymbolicArithmetic& arithmetic) {
  if (place.variable == 0) return std::to_string(place.offset);
  return arithmetic.name_of(place.variable) + (place.offset == 0 ? "" : fmt::format("{:+}", place.offset));
}

Notation::Notation(const std::vector<Matrix>& letters, const std::vector<Matrix>& formulas, Version version)
    : version_(version) {
  for (const Matrix& letter : letters) taken_.insert(term_of(letter).name);
  for (const Matrix& formula : formulas) count_uses(term_of(formula));
}

void Notation::count_uses(const Term& term) {
  if (++uses_[&term] > 1) return;
  for (const Matrix& operand : term.operands) count_uses(term_of(operand));
}

std::string Notation::name(const Term& term, const std::string& wanted) {
  if (const auto known = names_.find(&term); known != names_.end()) return known->second;
  const std::string formula = spelled(term).first;
  std::string& name = name_of_wish_[{wanted, formula}];
  if (name.empty()) {
    name = version_ == Version::two ? arithmetic_of(term).reserve_name(wanted) : quoted_if_needed(wanted);
    for (int copy = 2; !taken_.insert(name).second; ++copy)
      name = quoted_if_needed(fmt::format("{}_{}", wanted, copy));
    definitions_.push_back({name, arithmetic_of(term).name_of(term.place.variable), formula});
  }
  return names_[&term] = name;
}

std::string Notation::written(const Term& term, Level least) {
  if (term.kind == Kind::named) {
    const Term& generic = term.generic ? term_of(term.generic) : term;
    const std::string index = "[" + place_text(term.place, arithmetic_of(term)) + "]";
    return name(generic, generic.name) + (generic.place.variable == 0 ? "" : index);
  }
  if (const auto known = names_.find(&term); known != names_.end() && uses_.contains(&term))
    return known->second;
  const auto [text, level] = spelled(term);
  constexpr std::size_t longest = 1'000'000;
  if (text.size() > longest)
    throw Undecided("a formula is past the limit of 1,000,000 characters when it is written out");
  constexpr std::size_t longest_to_repeat = 200;
  if (text.size() > longest_to_repeat && uses_.contains(&term) && uses_.at(&term) > 1 &&
      term.variables.empty())
    return name(term, "T");
  return level < least ? "(" + text + ")" : text;
}

std::pair<std::string, Notation::Level> Notation::spelled_product(const Term& term) {
  const Term& first = term.operand(0);
  const bool divides = version_ == Version::two && term.kind == Kind::scaled;
  if (divides && first.kind == Kind::inverse) {
    const std::string above = written(term.operand(1), Level::product);
    return {above + " / " + written(first.operand(0), Level::atom), Level::product};
  }
  // Parentheses keep a 1×1 factor whole: in A * (x' * y) the x' cannot meet the A.
  const bool left_is_scalar = term.kind == Kind::scaled && first.kind != Kind::number;
  const std::string left = written(first, left_is_scalar ? Level::atom : Level::product);
  const bool goes_on =
      term.operand(1).kind == Kind::product && (term.kind == Kind::product || !term.operands[1].is_scalar());
  return {left + " * " + written(term.operand(1), goes_on ? Level::product : Level::atom), Level::product};
}

std::pair<std::string, Notation::Level> Notation::spelled(const Term& term) {
  const std::string place = place_text(term.place, arithmetic_of(term));
  switch (term.kind) {
    case Kind::letter: return {term.name, Level::atom};
    case Kind::number:
      return {term.number.str(), term.number.sign() < 0     ? Level::sum
                                 : term.number.is_integer() ? Level::atom
                                                            : Level::product};
    case Kind::identity: return {fmt::format("eye({})", term.rows.text()), Level::atom};
    case Kind::zero: return {fmt::format("zeros({}, {})", term.rows.text(), term.cols.text()), Level::atom};
    case Kind::named: return {text(term.operand(0)), Level::sum};
    case Kind::negative: return {"-" + written(term.operand(0), Level::product), Level::sum};
    case Kind::transpose: return {written(term.operand(0), Level::atom) + "'", Level::atom};
    case Kind::inverse: return {"inv(" + text(term.operand(0)) + ")", Level::atom};
    case Kind::pseudoinverse: return {"pinv(" + text(term.operand(0)) + ")", Level::atom};
    case Kind::sum: {
      const std::string left = text(term.operand(0));
      const bool minus = term.operand(1).kind == Kind::negative;
      return {left + (minus ? " - " : " + ") +
                  written(minus ? term.operand(1).operand(0) : term.operand(1), Level::product),
              Level::sum};
    }
    case Kind::scaled:
    case Kind::product: return spelled_product(term);
    case Kind::root: return {"sqrt(" + text(term.operand(0)) + ")", Level::atom};
    case Kind::trace: return {"trace(" + text(term.operand(0)) + ")", Level::atom};
    case Kind::index:
      return {place, term.place.offset == 0 && term.place.variable != 0 ? Level::atom : Level::sum};
    case Kind::term:
      return {term.rule->name + (term.rule->is_sequence() ? "[" + place + "]" : ""), Level::atom};
    case Kind::unit:
    case Kind::units:
      return {fmt::format("{}({}, {})", term.kind == Kind::unit ? "unit" : "units", term.rows.text(), place),
              Level::atom};
    default: {
      std::vector<std::string> blocks;
      for (const Matrix& operand : term.operands) blocks.push_back(text(term_of(operand)));
      return {fmt::format("[{}]", fmt::join(blocks, term.kind == Kind::across ? ", " : "; ")), Level::atom};
    }
  }
}

}  // namespace parseval
