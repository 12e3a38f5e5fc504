#include "parseval/proof/theory.hpp"

namespace parseval {

Assertion Assertion::at(const Substitution& values) const {
  return {relation,
          substituted(left, values),
          right ? substituted(right, values) : right,
          {},
          substituted(guard, values)};
}

Matrix of_length(const Matrix& formula) {
  const Term& term = term_of(formula);
  if (term.kind == Term::Kind::trace) return of_length(term.operands[0]);
  const bool is_square = term.kind == Term::Kind::product && term.operand(0).kind == Term::Kind::transpose &&
                         term.operand(0).operands[0].same_object(term.operands[1]);
  return is_square && term.operands[1].height().parts().size() + term.cols.parts().size() == 2
             ? term.operands[1]
             : Matrix();
}

std::vector<Matrix> formulas_of(const Rule& rule) {
  std::vector<Matrix> all;
  if (rule.column) all.push_back(rule.column);
  for (const Branch& branch : rule.cases) all.push_back(branch.formula);
  return all;
}

std::vector<Matrix> formulas_of(const Conjecture& conjecture) {
  std::vector<Matrix> all;
  const auto take = [&](const Assertion& assertion) {
    all.push_back(assertion.left);
    if (assertion.right) all.push_back(assertion.right);
  };
  take(conjecture.claim);
  std::for_each(conjecture.hypotheses.begin(), conjecture.hypotheses.end(), take);
  return all;
}

std::vector<const Rule*> rules_under(const std::vector<Matrix>& formulas) {
  std::vector<const Rule*> found;
  for (std::vector<Matrix> open = formulas; !open.empty();) {
    const Matrix next = open.back();
    open.pop_back();
    for_each_part(next, [&](const Matrix& part) {
      const Rule* rule = term_of(part).rule;
      if (rule == nullptr || std::count(found.begin(), found.end(), rule) != 0) return;
      found.push_back(rule);
      for (const Matrix& formula : formulas_of(*rule)) open.push_back(formula);
    });
  }
  std::sort(found.begin(), found.end(), [](const Rule* a, const Rule* b) { return a->number < b->number; });
  return found;
}

std::set<Variable> captured_by(const Rule& rule) {
  std::vector<const Rule*> all = rules_under(formulas_of(rule));
  all.push_back(&rule);
  std::set<Variable> captured;
  for (const Rule* one : all) {
    std::set<Variable> own;
    for (const Matrix& formula : formulas_of(*one))
      own.insert(term_of(formula).variables.begin(), term_of(formula).variables.end());
    for (const Branch& branch : one->cases) {
      for (const Bound& bound : branch.guard) own.insert({bound.low.variable, bound.high.variable});
    }
    own.erase(one->variable);
    captured.merge(own);
  }
  captured.erase(0);
  return captured;
}

}  // namespace parseval
