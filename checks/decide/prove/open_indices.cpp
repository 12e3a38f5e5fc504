#include "checks/decide/prove/open_indices.hpp"

#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

constexpr Index largest = 100'000'000;

std::optional<Linear> combined(std::optional<Linear> x, const std::optional<Linear>& y, Index factor) {
  if (!x || !y) return std::nullopt;
  for (const auto& [variable, coefficient] : *y) {
    if (std::abs((*x)[variable] += factor * coefficient) > largest) return std::nullopt;
  }
  std::erase_if(*x, [](const auto& entry) { return entry.second == 0; });
  return x;
}

std::optional<Linear> of_number(const Rational& number) {
  if (!number.is_integer() || abs(number) > largest) return std::nullopt;
  return combined(Linear(), Linear{{0, 1}}, *number.numerator().small());
}

std::optional<Linear> of_term(const Term& term) {
  charge(100);
  switch (term.kind) {
    case Term::Kind::number: return of_number(term.number);
    case Term::Kind::index:
      return combined(of_number(term.place.offset), Linear{{term.place.variable, 1}}, 1);
    case Term::Kind::named: return of_term(term.operand(0));
    case Term::Kind::negative: return combined(Linear(), of_term(term.operand(0)), -1);
    case Term::Kind::sum: {
      auto left = of_term(term.operand(0));
      return left ? combined(std::move(left), of_term(term.operand(1)), 1) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

/// x ≤ 0
std::optional<Bound> not_positive(const std::optional<Linear>& x) {
  if (!x) return std::nullopt;
  Bound bound;
  for (const auto& [variable, coefficient] : *x) {
    Variable& side = coefficient > 0 ? bound.low.variable : bound.high.variable;
    if (variable == 0) continue;
    if (std::abs(coefficient) != 1 || side != 0) return std::nullopt;
    side = variable;
  }
  const Index constant = x->contains(0) ? x->at(0) : 0;
  (bound.low.variable == 0 ? bound.low.offset : bound.high.offset) =
      bound.low.variable == 0 ? constant : -constant;
  return bound;
}

}  // namespace

std::optional<Linear> as_linear(const Value& value, const SymbolicArithmetic& arithmetic) {
  if (const auto* whole = std::get_if<Integer>(&value)) return of_number(*whole);
  if (const auto* size = std::get_if<OpenSize>(&value))
    return of_term(term_of(arithmetic.size_as_number(size->extent)));
  const auto* matrix = std::get_if<Matrix>(&value);
  return matrix != nullptr && matrix->is_scalar() ? of_term(term_of(*matrix)) : std::nullopt;
}

std::optional<Place> as_place(const Value& value, const SymbolicArithmetic& arithmetic) {
  const auto bound = as_bound(Integer(0), value, arithmetic);
  return bound && bound->low.variable == 0 ? std::optional(bound->high - bound->low.offset) : std::nullopt;
}

std::optional<Bound> as_bound(const Value& left, const Value& right, const SymbolicArithmetic& arithmetic) {
  return not_positive(combined(as_linear(left, arithmetic), as_linear(right, arithmetic), -1));
}

bool CaseSplitter::holds(const Bound& bound) {
  questions += bound.low.variable != bound.high.variable ? 1 : 0;
  if (path_.zone.entails(bound) || path_.zone.entails(bound.negated())) return path_.zone.entails(bound);
  if (path_.answers.size() == path_.taken.size()) path_.answers.push_back(true);
  const bool answer = path_.answers[path_.taken.size()];
  path_.zone = path_.zone.with({path_.taken.emplace_back(answer ? bound : bound.negated())});
  return answer;
}

bool CaseSplitter::take_next_path(const Zone& start, std::size_t so_far) {
  constexpr std::size_t most_cases = 64;
  std::vector<bool> answers = std::move(path_.answers);
  while (!answers.empty() && !answers.back()) answers.pop_back();
  if (answers.empty()) return false;
  if (so_far == most_cases) throw Undecided("the conditions on indices are past the limit of 64 cases");
  answers.back() = false;
  path_ = {start, {}, std::move(answers)};
  return true;
}

std::optional<bool> CaseSplitter::compares(const Value& left, Operator op, const Value& right,
                                           const SymbolicArithmetic& arithmetic) {
  const auto at_most = as_bound(left, right, arithmetic);
  if (!at_most) return std::nullopt;
  const Bound at_least{at_most->high, at_most->low};
  switch (op) {
    case Operator::at_most: return holds(*at_most);
    case Operator::greater: return !holds(*at_most);
    case Operator::at_least: return holds(at_least);
    case Operator::less: return !holds(at_least);
    default: return (holds(*at_most) && holds(at_least)) == (op == Operator::equal);
  }
}

}  // namespace parseval
