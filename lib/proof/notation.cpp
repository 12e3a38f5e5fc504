#include "parseval/proof/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace parseval {
namespace {

using Kind = Term::Kind;

std::string quoted_if_needed(std::string name) {
  const auto in_identifier = [](unsigned char c) { return c >= 0x80 || c == '_' || std::isalnum(c) != 0; };
  if (std::all_of(name.begin(), name.end(), in_identifier)) return name;
  std::replace(name.begin(), name.end(), '`', '\'');
  return "`" + name + "`";
}

}  // namespace

Notation::Notation(const std::vector<Matrix>& letters, const std::vector<Matrix>& formulas) {
  for (const Matrix& letter : letters) formula_of_name_[term_of(letter).name] = "";
  for (const Matrix& formula : formulas) count_uses(term_of(formula));
}

void Notation::count_uses(const Term& term) {
  if (++uses_[&term] > 1) return;
  for (const Matrix& operand : term.operands) count_uses(term_of(operand));
}

std::string Notation::define(const std::string& wanted, const std::string& formula) {
  for (int copy = 1;; ++copy) {
    std::string name = quoted_if_needed(copy == 1 ? wanted : fmt::format("{}_{}", wanted, copy));
    const auto [known, fresh] = formula_of_name_.emplace(name, formula);
    if (fresh) definitions_.emplace_back(name, formula);
    if (known->second == formula) return name;
  }
}

std::string Notation::name(const Term& term, const std::string& wanted) {
  if (const auto known = names_.find(&term); known != names_.end()) return known->second;
  std::string result = define(wanted, spelled(term).first);
  return names_[&term] = std::move(result);
}

std::string Notation::written(const Term& term, Level least) {
  if (term.kind == Kind::named) return name(term, term.name);
  const bool is_short =
      term.operands.empty() || (term.kind == Kind::transpose && term.operand(0).kind <= Kind::named);
  if (uses_[&term] > 1 && !is_short) return name(term, "T");
  const auto [text, level] = spelled(term);
  return level < least ? "(" + text + ")" : text;
}

std::pair<std::string, Notation::Level> Notation::spelled(const Term& term) {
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
    case Kind::product: {
      // Parentheses keep a 1×1 factor whole: in A * (x' * y) the x' cannot meet the A.
      const bool left_is_scalar = term.kind == Kind::scaled && term.operand(0).kind != Kind::number;
      const std::string left = written(term.operand(0), left_is_scalar ? Level::atom : Level::product);
      return {left + " * " + written(term.operand(1), Level::atom), Level::product};
    }
    default: {
      std::vector<std::string> blocks;
      for (const Matrix& operand : term.operands) blocks.push_back(text(term_of(operand)));
      return {fmt::format("[{}]", fmt::join(blocks, term.kind == Kind::across ? ", " : "; ")), Level::atom};
    }
  }
}

}  // namespace parseval
