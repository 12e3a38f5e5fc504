// Facts that are proved together. Each instance has a rank, a list of indices that are bounded below, and its
// proof may use the instances of a lower rank. A false instance of least rank is then impossible.
#pragma once

#include "../scope.hpp"

namespace verify {

inline std::vector<Place> rank_of(const Json& fact, const Names& names) {
  std::vector<Place> rank;
  for (const Json& text : list(fact.at("rank"))) rank.push_back(place(text, names));
  return rank;
}

/// In the order of a dictionary, throughout the region.
inline bool is_lower(const std::vector<Place>& rank, const std::vector<Place>& other, const Region& region) {
  for (std::size_t k = 0; k < rank.size() && region.entails(Bound{rank[k], other[k]}); ++k) {
    if (region.entails(Bound{rank[k] + 1, other[k]})) return true;
  }
  return false;
}

inline void prove_facts(const Json& step, const Statement& goal, const Scope& scope) {
  const Json& facts = list(step.at("facts"));
  for (const Json& fact : facts) {
    Scope inner = scope.with({});
    Names names = goal.names;
    for (const Json& name : list(fact.at("for"))) inner.declare(name, names);
    inner.region = inner.region.with(bounds(fact.at("if"), names));
    const std::vector<Place> rank = rank_of(fact, names);
    require(rank.size() == facts[0].at("rank").size(), "the ranks of an induction differ in length");
    for (const Place& part : rank)
      require(inner.region.is_empty() || inner.region.most({}, part) != Region::unbounded,
              "a rank has no lower bound");
    for (const Json& other : facts) inner.facts.push_back({&other, goal.names, false, rank});
    const Statement says = Statement::of(fact.at("says"), names);
    shape_of(says, inner);
    check_step(fact.at("proof"), says, inner);
  }
  Scope after = scope.with({});
  for (const Json& fact : facts) after.facts.push_back({&fact, goal.names});
  check_step(step.at("then"), goal, after);
}

inline Line use_fact(const Json& line, Leaf& leaf) {
  const auto& facts = leaf.scope.facts;
  charge(100 * static_cast<double>(facts.size()));
  const auto found = std::find_if(facts.begin(), facts.end(), [&](const Fact& known) {
    return known.entry->at("number") == line.at("fact");
  });
  require(found != facts.end(), "a cited fact is not known there");
  const Fact& fact = *found;
  const Json& variables = list(fact.entry->at("for"));
  require(list(line.at("at")).size() == variables.size(), "a fact is used with another number of indices");
  Names names = fact.names;
  for (std::size_t k = 0; k < variables.size(); ++k)
    names[variables[k]] = place(line.at("at")[k], leaf.names);
  require(leaf.region.entails(bounds(fact.entry->at("if"), names)), "a fact is used outside its bounds");
  require(!fact.below || is_lower(rank_of(*fact.entry, names), *fact.below, leaf.region),
          "a fact is used before it is proved");
  const Statement says = Statement::of(fact.entry->at("says"), names);
  if (fact.is_hypothesis || says.relation == "isdefined") leaf.defined.include(says.difference(leaf).needs);
  return says.line(leaf);
}

}  // namespace verify
