#include <map>

#include "work.hpp"

namespace verify {
namespace {

using Row = std::map<std::size_t, Fraction>;

Row read_row(const Json& pairs, std::size_t size) {
  Row row;
  for (const Json& pair : list(pairs))
    require(row.emplace(position(pair.at(0), size, "a column"), fraction(pair.at(1))).second,
            "a column is given twice");
  return row;
}

/// No: a vector v ≠ 0 with v'Av ≤ 0, or below 0 to refute semidefiniteness.
void check_witness(const std::vector<Row>& upper, const Json& witness, bool strict) {
  std::vector<Fraction> v;
  for (const Json& entry : list(witness)) v.push_back(fraction(entry));
  require(v.size() == upper.size() &&
              std::any_of(v.begin(), v.end(), [](const Fraction& entry) { return entry != 0; }),
          "the witness is zero, or of another length");
  // A positive multiple of v with whole entries has a form of the same sign, and spares most gcds.
  Fraction multiple = 1;
  for (const Fraction& entry : v) multiple = times(multiple, denominator(times(entry, multiple)));
  for (Fraction& entry : v) entry = times(entry, multiple);
  Fraction form = 0;
  for (std::size_t i = 0; i < upper.size(); ++i) {
    Fraction row = 0;
    for (const auto& [j, value] : upper[i]) increase(row, times(times(value, i == j ? 1 : 2), v[j]));
    increase(form, times(v[i], row));
  }
  require(strict ? form <= 0 : form < 0, "the witness refutes nothing");
}

/// Yes: S A S = Σ weight · row'row + R, with S diagonal and invertible, no weight negative, and R diagonally
/// dominant. That is definite if the dominance is strict, or if the rows are those of an invertible triangle.
void check_squares(std::vector<Row> rest, const Json& decision, bool strict) {
  const std::size_t size = rest.size();
  std::vector<Fraction> scales(size, 1);
  for (std::size_t i = 0; i < size && decision.contains("scales"); ++i)
    require((scales[i] = fraction(decision.at("scales").at(i))) != 0, "a scale is zero");
  for (std::size_t i = 0; i < size; ++i) {
    for (auto& [j, value] : rest[i]) value = times(value, times(scales[i], scales[j]));
  }
  std::size_t triangle = 0;
  for (const Json& square : list(decision.at("squares"))) {
    const Fraction weight = fraction(square.at("weight"));
    const Row row = read_row(square.at("row"), size);
    require(weight >= 0, "a weight is negative");
    if (weight > 0 && !row.empty() && row.begin()->first == triangle && row.begin()->second != 0) ++triangle;
    for (auto left = row.begin(); left != row.end(); ++left) {
      const Fraction factor = -times(weight, left->second);
      for (auto right = left; right != row.end(); ++right)
        increase(rest[left->first][right->first], times(factor, right->second));
    }
  }
  std::vector<Fraction> slack(size);
  for (std::size_t i = 0; i < size; ++i) {
    for (const auto& [j, value] : rest[i]) {
      increase(slack[i], i == j ? value : -abs(value));
      if (i != j) increase(slack[j], -abs(value));
    }
  }
  for (const Fraction& value : slack)
    require(strict && triangle < size ? value > 0 : value >= 0,
            "what the squares leave is not diagonally dominant");
}

}  // namespace

std::string check_definiteness(const Json& certificate) {
  std::string report;
  for (const Json& decision : list(certificate.at("decisions"))) {
    const std::size_t size = list(decision.at("upper")).size();
    std::vector<Row> upper;
    for (const Json& row : decision.at("upper")) {
      upper.push_back(read_row(row, size));
      require(upper.back().empty() || upper.back().begin()->first + 1 >= upper.size(),
              "an entry lies below the diagonal");
    }
    const std::string is = decision.at("is");
    const bool strict = is.ends_with(" definite");
    if (is == "positive definite" || is == "positive semidefinite") {
      check_squares(upper, decision, strict);
    } else {
      require(is == "not positive definite" || is == "not positive semidefinite",
              in_quotes(is) + " is no decision");
      check_witness(upper, decision.at("witness"), strict);
    }
    report += "  the symmetric " + std::to_string(size) + "×" + std::to_string(size) +
              " matrix listed under " + in_quotes(decision.at("name")) + " is " + is + "\n";
  }
  require(!report.empty(), "it decides nothing");
  return report;
}

}  // namespace verify
