#include "parseval/proof/deduce/deduction.hpp"

namespace parseval {
namespace {

using Json = CertificateJson;

template <class Combine>
Signs combined(Signs left, Signs right, Combine combine) {
  Signs result{0};
  for (int a = -2; a <= 2; ++a) {
    for (int b = -2; b <= 2; ++b)
      result.bits |=
          Signs::of(a).within(left) && Signs::of(b).within(right) ? Signs::of(combine(a, b)).bits : 0;
  }
  return result;
}

Json written(const Summand& summand, LineWriter& writer) {
  Json lines = Json::array();
  for (const Known& line : summand.lines) lines.push_back(writer.cite(line));
  if (!summand.right) return Json::array({writer.text(summand.coefficient), lines});
  return Json::array({writer.text(summand.coefficient), lines[0], writer.text(*summand.right)});
}

}  // namespace

Signs Signs::of(Relation relation) {
  switch (relation) {
    case Relation::equal: return zero;
    case Relation::unequal: return nonzero;
    case Relation::less: return negative;
    case Relation::at_most: return not_positive;
    case Relation::greater:
    case Relation::definite: return positive;
    case Relation::at_least:
    case Relation::semidefinite: return not_negative;
    default: return any;
  }
}

Signs Signs::operator+(Signs other) const { return combined(*this, other, std::plus()); }
Signs Signs::operator*(Signs other) const { return combined(*this, other, std::multiplies()); }

Signs Signs::over(Signs factor) const {
  Signs result{0};
  for (const Signs sign : {negative, zero, positive})
    result.bits |= (sign * factor & *this).bits != 0 ? sign.bits : 0;
  return result;
}

Signs Summand::signs() const {
  if (right || coefficient.terms.empty()) return Signs::zero;
  const auto& [first, number] = *coefficient.terms.begin();
  Signs result = first == Monomial() ? Signs::of(number.sign()) : Signs::any;
  for (const Known& line : lines) result = result * line->signs;
  return result;
}

Known known(Deduction deduction) { return std::make_shared<const Deduction>(std::move(deduction)); }

Known combination(Polynomial value, Summand times, std::vector<Summand> sum) {
  Signs total = Signs::zero;
  for (const Summand& summand : sum) total = total + summand.signs();
  const Signs signs = total.over(times.signs());
  const auto rule = [value, times = std::move(times), sum = std::move(sum)](LineWriter& writer) {
    Json line{{"is", writer.text(value)}};
    if (Json factor = written(times, writer); factor[0] != "1" || !factor[1].empty())
      line["times"] = std::move(factor);
    Json summands = Json::array();
    for (const Summand& summand : sum) summands.push_back(written(summand, writer));
    line["sum"] = std::move(summands);
    return line;
  };
  return known({std::move(value), signs, rule});
}

Known intersection(const Known& first, const Known& second) {
  if (!first || !second) return first ? first : second;
  if (first->signs.within(second->signs)) return first;
  if (second->signs.within(first->signs)) return second;
  return known({first->value, first->signs & second->signs, [=](LineWriter& writer) {
                  const std::size_t number = writer.cite(first);
                  return Json{{"both", {number, writer.cite(second)}}};
                }});
}

std::size_t LineWriter::cite(const Known& line) {
  if (const auto found = numbers_.find(line); found != numbers_.end()) return found->second;
  Json entry = line->rule(*this);
  lines.push_back(std::move(entry));
  needs.insert(needs.end(), line->needs.begin(), line->needs.end());
  if (line->fact != nullptr) instances.push_back(line);
  return numbers_[line] = lines.size();
}

}  // namespace parseval
