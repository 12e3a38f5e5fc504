// Sums and products of lines. From factor · P = sum, and the signs of the factor and the sum, follow those of
// P. That cancels a unit, and shows that a divisor of a unit is one.
#pragma once

#include "../scope.hpp"

namespace verify {

/// The signs of combine(a, b), for numbers a and b of these signs.
template <class Combine>
Signs combined_signs(Signs left, Signs right, Combine combine) {
  const auto sign = [](int x) { return x < 0 ? negative : x == 0 ? zero : positive; };
  Signs result = 0;
  for (int a = -2; a <= 2; ++a) {
    for (int b = -2; b <= 2; ++b)
      result |= within(sign(a), left) && within(sign(b), right) ? sign(combine(a, b)) : 0;
  }
  return result;
}

/// [scalar, [lines]] is their product. [left, line, right] is the trace of the product, for a line that is
/// zero.
inline Line product_of_lines(const Json& term, Leaf& leaf) {
  Algebra& algebra = leaf.algebra;
  Line result{leaf.formula(term.at(0)), any_sign};
  if (!term.at(1).is_array()) {
    const Line& cited = leaf.cited(term.at(1));
    require(within(cited.signs, zero), "a line that is multiplied by matrices is no equation");
    return {leaf.trace(algebra.product(algebra.product(result.value, cited.value), leaf.formula(term.at(2)))),
            zero};
  }
  if (const auto number = result.value.number())
    result.signs = *number < 0 ? negative : *number == 0 ? zero : positive;
  require(result.value.is_scalar(), "a coefficient is not a scalar");
  for (const Json& number : term.at(1)) {
    const Line& cited = leaf.cited(number);
    require(cited.value.is_scalar(), "a factor is not a scalar");
    result = {algebra.product(result.value, cited.value),
              combined_signs(result.signs, cited.signs, std::multiplies())};
  }
  return result;
}

inline Line combine(const Json& line, Leaf& leaf) {
  Line sum{leaf.formula("0"), zero};
  for (const Json& term : list(line.at("sum"))) {
    const Line next = product_of_lines(term, leaf);
    sum = {leaf.algebra.sum(std::move(sum.value), next.value),
           combined_signs(sum.signs, next.signs, std::plus())};
  }
  Line result{leaf.formula(line.at("is")), 0};
  const Line factor = product_of_lines(line.value("times", Json::array({"1", Json::array()})), leaf);
  require(result.value.is_scalar() && leaf.algebra.product(factor.value, result.value) == sum.value,
          "line " + std::to_string(leaf.lines.size() + 1) + " of a case is not the sum that it cites");
  for (const Signs sign : {negative, zero, positive})
    result.signs |= (combined_signs(sign, factor.signs, std::multiplies()) & sum.signs) != 0 ? sign : 0;
  return result;
}

/// Two lines about one scalar. If no sign is left, the case is impossible.
inline Line intersect(const Json& line, Leaf& leaf) {
  const Line& first = leaf.cited(line.at("both").at(0));
  const Line& second = leaf.cited(line.at("both").at(1));
  require(first.value.is_scalar() && first.value == second.value, "two lines are not about one scalar");
  return {first.value, first.signs & second.signs};
}

/// For a and b that are not negative, a − b has the sign of a² − b².
inline Line compare_by_squares(const Json& line, Leaf& leaf) {
  Algebra& algebra = leaf.algebra;
  const Line& a = leaf.cited(line.at("roots").at(0));
  const Line& b = leaf.cited(line.at("roots").at(1));
  const Line& squares = leaf.cited(line.at("since"));
  require(a.value.is_scalar() && within(a.signs | b.signs, zero | positive) &&
              squares.value ==
                  algebra.sum(algebra.product(a.value, a.value), algebra.product(b.value, b.value), -1),
          "a line is not the difference of the squares of two that are not negative");
  return {algebra.sum(a.value, b.value, -1), squares.signs};
}

/// A bound of the case, between indices as scalars.
inline Line use_bound(const Json& line, Leaf& leaf) {
  const Bound bound = bounds(Json::array({line.at("bound")}), leaf.names).front();
  require(leaf.region.entails(bound), "a bound does not follow from its case");
  return {leaf.algebra.sum(leaf.number(bound.high), leaf.number(bound.low), -1), zero | positive};
}

}  // namespace verify
