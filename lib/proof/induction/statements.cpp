#include "parseval/proof/induction/statements.hpp"

namespace parseval {

using Json = CertificateJson;

Json guard_json(const Bounds& guard, const SymbolicArithmetic& arithmetic) {
  Json all = Json::array();
  for (std::size_t k = 0; k < guard.size(); ++k) {
    const Bound& bound = guard[k];
    const bool is_equation = k + 1 < guard.size() && guard[k + 1] == Bound{bound.high, bound.low};
    all.push_back(is_equation
                      ? place_text(bound.low, arithmetic) + " == " + place_text(bound.high, arithmetic)
                      : bound_text(bound, arithmetic));
    k += is_equation ? 1 : 0;
  }
  return all;
}

Json says_json(const Assertion& assertion, Notation& notation) {
  constexpr std::array words{"==",       "!=",           "<",      "<=",     ">",      ">=",       "chol",
                             "isposdef", "ispossemidef", "istriu", "istril", "isdiag", "isdefined"};
  const char* const word = words.at(static_cast<std::size_t>(assertion.relation));
  const std::string left = notation.text(term_of(assertion.left));
  if (assertion.relation > Relation::cholesky) return Json::array({word, left});
  return Json::array({left, word, assertion.right ? notation.text(term_of(assertion.right)) : "0"});
}

Json assertion_json(const Assertion& assertion, int number, const Workshop& workshop) {
  Json variables = Json::array();
  for (const Variable variable : assertion.variables)
    variables.push_back(workshop.arithmetic.name_of(variable));
  return {{"number", number},
          {"for", variables},
          {"if", guard_json(assertion.guard, workshop.arithmetic)},
          {"says", says_json(assertion, workshop.notation)}};
}

Json rule_json(const Rule& rule, const Workshop& workshop) {
  Json entry{{"name", rule.name}};
  if (rule.variable != 0) entry["index"] = workshop.arithmetic.name_of(rule.variable);
  entry["rows"] = rule.rows.text();
  entry["cols"] = rule.cols.text();
  if (workshop.symmetric.contains(&rule)) entry["symmetric"] = true;
  entry[rule.column ? "column" : "cases"] =
      rule.column ? Json(workshop.notation.text(term_of(rule.column))) : Json::array();
  for (const Branch& branch : rule.cases)
    entry["cases"].push_back({{"if", guard_json(branch.guard, workshop.arithmetic)},
                              {"is", workshop.notation.text(term_of(branch.formula))}});
  return entry;
}

std::string assertion_text(const Assertion& assertion, const Workshop& workshop) {
  const std::vector<std::string> says = says_json(assertion, workshop.notation);
  std::string text = says.size() == 2    ? says[0] + "(" + says[1] + ")"
                     : says[1] == "chol" ? says[0] + " == chol(" + says[2] + ").R"
                                         : says[0] + " " + says[1] + " " + says[2];
  const char* separator = " for ";
  for (const std::string bound : guard_json(assertion.guard, workshop.arithmetic)) {
    const std::size_t space = bound.find(' ');
    const bool goes_on = *separator == ',' && text.ends_with(" " + bound.substr(0, space));
    text += goes_on ? bound.substr(space) : std::exchange(separator, ", ") + bound;
  }
  return text;
}

}  // namespace parseval
