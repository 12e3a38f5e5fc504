// What an inverse, a pseudoinverse and a square root satisfy. The first and the last must be known to exist:
// because a defined formula holds them, or from the sign or the family of their argument.
#pragma once

#include "../scope.hpp"
#include "inverse_equations.hpp"

namespace verify {

inline Line use_premise(const Json& line, Leaf& leaf) {
  const std::string rule = line.at("premise");
  const std::string text = line.at("of");
  const Matrix x = leaf.formula(text);
  const bool of_root = rule.starts_with("sqrt");
  const auto [number, letters] = leaf.application(of_root ? "sqrt" : is_about_pinv(rule) ? "pinv" : "inv", x);
  if (line.contains("since")) {
    const Line& reason = leaf.cited(line.at("since"));
    require(reason.value == x && within(reason.signs, of_root ? zero | positive : negative | positive),
            "a line does not show that an inverse or a root exists");
    leaf.defined.applications.insert(number);
  }
  const auto given = leaf.vocabulary.givens.find(text);
  if (!of_root && given != leaf.vocabulary.givens.end() && given->second.is_invertible())
    leaf.defined.applications.insert(number);
  require((!of_root && is_about_pinv(rule)) || leaf.defined.applications.contains(number),
          "an inverse or a root of " + in_quotes(text) + " may not exist");

  if (rule == "sqrt(X) >= 0") return {letters, zero | positive};
  if (rule == "sqrt(X)^2 == X")
    return {leaf.algebra.sum(leaf.algebra.product(letters, letters), x, -1), zero};
  const Matrix all = inverse_equation(leaf.algebra, rule, x, letters);
  return {all.block(position(line.value("block", Json(1)), all.blocks.size(), "a block")), zero};
}

}  // namespace verify
