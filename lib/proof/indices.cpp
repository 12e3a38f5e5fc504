#include "parseval/proof/indices.hpp"

#include <algorithm>
#include <set>

#include "parseval/runtime/budget.hpp"

namespace parseval {

Bounds joined(Bounds first, const Bounds& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Place substituted(Place place, const Substitution& substitution) {
  const auto found = substitution.find(place.variable);
  return found == substitution.end() ? place : found->second + place.offset;
}

Bounds substituted(Bounds bounds, const Substitution& substitution) {
  for (Bound& bound : bounds)
    bound = {substituted(bound.low, substitution), substituted(bound.high, substitution)};
  return bounds;
}

Zone Zone::with(const Bounds& more) const {
  Zone result = *this;
  for (const Bound& bound : more) result.add(bound);
  return result;
}

Index Zone::most(Place a, Place b) const {
  if (a.variable == b.variable) return a.offset - b.offset;
  const auto found = most_.find({a.variable, b.variable});
  return found == most_.end() ? unbounded : found->second + a.offset - b.offset;
}

bool Zone::entails(const Bounds& all) const {
  return std::all_of(all.begin(), all.end(), [&](const Bound& bound) { return entails(bound); });
}

Place Zone::normal(Place at) const {
  for (auto entry = most_.lower_bound({at.variable, 0});
       entry != most_.end() && entry->first < std::pair(at.variable, at.variable); ++entry) {
    const Place other{entry->first.second};
    if (most(at, other) == least(at, other)) return other + most(at, other);
  }
  return at;
}

std::vector<Variable> Zone::variables() const {
  std::set<Variable> all{0};
  for (const auto& entry : most_) all.insert({entry.first.first, entry.first.second});
  return {all.begin(), all.end()};
}

void Zone::add(const Bound& bound) {
  if (entails(bound)) return;
  is_empty_ = entails(bound.negated());
  if (is_empty_) return;
  std::vector<Variable> all = variables();
  all.insert(all.end(), {bound.low.variable, bound.high.variable});
  charge(100 * static_cast<double>(all.size() * all.size()));
  for (const Variable a : all) {
    const Index before = most({a}, bound.low);
    for (const Variable b : all) {
      const Index after = before == unbounded ? unbounded : most(bound.high, {b});
      if (after != unbounded && before + after < most({a}, {b})) most_[{a, b}] = before + after;
    }
  }
}

}  // namespace parseval
