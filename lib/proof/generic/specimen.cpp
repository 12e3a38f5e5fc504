#include "parseval/proof/generic/specimen.hpp"

#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using Kind = Term::Kind;

constexpr Index bits = 320;
/// What is smaller is a zero with its rounding errors.
constexpr double negligible = 1e-55;

}  // namespace

Specimen::Specimen(const Theory& theory, Index typical_size)
    : theory_(theory), arithmetic_(wide_float_arithmetic(bits)), typical_size_(typical_size) {
  for (const auto& [variable, hint] : theory.size_hints) sizes_[variable] = typical_size + hint;
  const Zone zone = Zone().with(theory.conjectures.front().guard);
  for (auto& [variable, size] : sizes_) {
    if (const Place first = zone.normal({variable}); sizes_.contains(first.variable))
      size = value_at(first, sizes_);
  }
  for (const Assertion& hypothesis : theory.conjectures.front().hypotheses) {
    const Term& left = term_of(hypothesis.left);
    if (hypothesis.relation == Relation::equal && left.kind == Kind::transpose && hypothesis.right &&
        &left.operand(0) == &term_of(hypothesis.right))
      definite_.insert(&left.operand(0));
  }
}

Valuation Specimen::completed(Valuation chosen, const Zone& zone) const {
  Zone rest = zone;
  for (const auto& [variable, value] : chosen) rest = rest.with(equal_places({variable}, {0, value}));
  for (const bool of_letters : {true, false}) {
    for (const Variable variable : zone.variables()) {
      if (variable == 0 || chosen.contains(variable) || sizes_.contains(variable) != of_letters) continue;
      const Index wanted = of_letters ? sizes_.at(variable) : typical_size_ - 2;
      chosen[variable] = std::max(rest.least({variable}), std::min(wanted, rest.most({variable})));
      rest = rest.with(equal_places({variable}, {0, chosen[variable]}));
    }
  }
  return chosen;
}

Index Specimen::count(Extent size, const Valuation& values) const {
  Index total = 0;
  for (const Extent part : size.parts()) {
    const Place place = theory_.arithmetic.place_of(part);
    constexpr Index most = 60;
    total += std::clamp<Index>(value_at(place, sizes_.contains(place.variable) ? sizes_ : values), 1, most);
  }
  return total;
}

std::optional<Dense> Specimen::numbers(const Matrix& x, const Valuation& values) {
  try {
    Memo memo;
    const Matrix wide = value(x, values, memo).formed();
    if (const auto known = rounded_.find(&wide.storage()); known != rounded_.end())
      return known->second.second;
    const Matrix exact = convert(wide, exact_arithmetic());
    Dense result{exact.rows(), exact.cols(), {}};
    charge(3000 * static_cast<double>(result.rows * result.cols));
    for (Index k = 0; k < result.rows * result.cols; ++k) {
      const Precise entry(*exact_entry(exact, k / result.cols, k % result.cols).rational());
      result.entries.push_back(entry.size() < negligible ? Precise() : entry);
    }
    if (term_of(x).operands.empty()) rounded_.try_emplace(&wide.storage(), wide, result);
    return result;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

Matrix Specimen::value(const Matrix& x, const Valuation& values, Memo& memo) {
  const Term& term = term_of(x);
  if (term.kind == Kind::letter) return letter(term, values);
  if (term.kind == Kind::term) return term_value(term, values);
  if (const auto known = memo.find(&term); known != memo.end()) return known->second;
  std::vector<Matrix> operands;
  for (const Matrix& operand : term.operands) operands.push_back(value(operand, values, memo));
  return memo[&term] = operation(term, operands, values).formed();
}

Matrix Specimen::operation(const Term& term, const std::vector<Matrix>& operands,
                           const Valuation& values) const {
  const Index rows = count(term.rows, values);
  const Index at = value_at(term.place, values);
  switch (term.kind) {
    case Kind::number: return constant(arithmetic_, term.number);
    case Kind::identity: return identity(arithmetic_, rows);
    case Kind::zero: return zeros(arithmetic_, rows, count(term.cols, values));
    case Kind::index: return constant(arithmetic_, Rational(at));
    case Kind::unit:
      if (at < 1 || at > rows) throw Undefined("no such column");
      return convert(unit_vector(rows, at - 1), arithmetic_);
    case Kind::units: {
      if (at < 0 || at > rows) throw Undefined("no such column");
      const Matrix first = block(identity(arithmetic_, rows), {0, rows}, {0, at});
      return first * transpose(first);
    }
    case Kind::named: return operands[0];
    case Kind::sum: return operands[0] + operands[1];
    case Kind::negative: return -operands[0];
    case Kind::transpose: return transpose(operands[0]);
    case Kind::inverse: return inverse(operands[0]);
    case Kind::pseudoinverse:
      if (Precise(size_of(operands[0])).size() < negligible) return Rational(0) * transpose(operands[0]);
      return operands[0].is_scalar() ? inverse(operands[0]) : pseudoinverse(operands[0]);
    case Kind::root: return sqrt(operands[0]);
    case Kind::trace: return trace(operands[0]);
    case Kind::across: return hcat(operands);
    case Kind::down: return vcat(operands);
    default: return operands[0] * operands[1];
  }
}

Matrix Specimen::letter(const Term& term, const Valuation& values) {
  const Index rows = count(term.rows, values);
  const Index cols = count(term.cols, values);
  Matrix& known = letters_[{term.name, rows, cols}];
  if (known) return known;
  Random random(seed_from(term.name, 1));
  constexpr Index scale = Index{1} << 30;
  // Scalars between 0 and 1 meet the usual hypotheses on a step length.
  const bool scalar = rows == 1 && cols == 1;
  known =
      convert(Rational(1, scale) * random_integers(rows, cols, scalar ? scale / 4 : -scale, scale, random),
              arithmetic_);
  const bool symmetric = term.property != Property::none && term.property != Property::invertible;
  if (!scalar && (symmetric || definite_.contains(&term)))
    known = Rational(1, rows) * (known * transpose(known)) + Rational(1, 50) * identity(arithmetic_, rows);
  return known;
}

Specimen::Key Specimen::key_of(const Term& term, const Valuation& values) {
  const Rule& rule = *term.rule;
  if (!captured_.contains(&rule)) captured_[&rule] = captured_by(rule);
  Key key{rule.number, {value_at(term.place, values), count(rule.rows, values), count(rule.cols, values)}};
  for (const Variable variable : captured_[&rule]) key.second.push_back(value_at({variable}, values));
  return key;
}

Matrix Specimen::term_value(const Term& term, Valuation values) {
  const Rule& rule = *term.rule;
  const Index at = value_at(term.place, values);
  constexpr Index lowest = -6;
  constexpr Index highest = 60;
  if (at < lowest || at > highest) throw Undefined("no first term");
  const auto [entry, fresh] = terms_.try_emplace(key_of(term, values));
  if (!fresh && !entry->second) throw Undefined("no value");
  if (!fresh) return entry->second;

  const auto evaluated = [&](const Matrix& formula, Index index) {
    Memo memo;
    if (rule.variable != 0) values[rule.variable] = index;
    return value(formula, values, memo);
  };
  if (rule.column) {
    std::vector<Matrix> columns;
    for (Index k = 1; k <= count(rule.cols, values); ++k) columns.push_back(evaluated(rule.column, k));
    return entry->second = hcat(columns);
  }
  if (rule.variable != 0) values[rule.variable] = at;
  for (const Branch& branch : rule.cases) {
    if (std::all_of(branch.guard.begin(), branch.guard.end(), [&](const Bound& bound) {
          return value_at(bound.low, values) <= value_at(bound.high, values);
        }))
      return entry->second = evaluated(branch.formula, at);
  }
  throw Undefined("no case");
}

}  // namespace parseval
