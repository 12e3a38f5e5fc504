// Which terms are defined, given that some are. Only what every case of a recurrence reads is followed.
#pragma once

#include "../terms.hpp"

namespace verify {

class Reach {
 public:
  static constexpr std::int64_t no_floor = -Region::unbounded;

  /// The terms from `floor` to `top`; or, unless it is `whole`, that at `top` if it is not below `floor`.
  struct Range {
    std::int64_t floor;
    Place top;
    bool whole;
  };

  Reach() = default;
  Reach(const Vocabulary& vocabulary, Region region) {
    const Place k = region.new_variable();
    Terms terms(vocabulary, region);
    for (const auto& [name, definition] : vocabulary.definitions) {
      if (definition->contains("cases") && definition->contains("index"))
        reads_[name] = read_by_all_cases(*definition, terms, k);
    }
  }

  /// Takes it that these terms are defined.
  void assume(const std::string& name, Range range, const Region& region) {
    for (const auto& [term, from] : implied_by(name)) {
      const Range next = shifted(range, term.second, from);
      add(term.first, next, region);
      // If x[k] implies x[k−1], then one term implies those below it.
      const Reads& onward = implied_by(term.first);
      const auto chain = onward.find({term.first, -1});
      if (chain == onward.end()) continue;
      const bool has_top = next.floor == no_floor || region.entails(Bound{{0, next.floor}, next.top});
      const std::int64_t lowest = std::max(no_floor, chain->second - 1);
      const Range all{has_top ? lowest : std::max(next.floor, lowest), next.top, true};
      for (const auto& [other, other_from] : onward)
        add(other.first, shifted(all, other.second, other_from), region);
    }
  }

  bool covers(const Term& term, const Region& region) const {
    const auto [first, last] = ranges_.equal_range(term.first);
    return std::any_of(first, last, [&](const auto& entry) {
      charge(30);
      const Range& range = entry.second;
      return (range.floor == no_floor || region.entails(Bound{{0, range.floor}, term.second})) &&
             region.entails(Bound{term.second, range.top}) &&
             (range.whole || region.entails(Bound{range.top, term.second}));
    });
  }

 private:
  /// (y, c) → from: where k ≥ from, x[k] is defined only if y[k+c] is.
  using Reads = std::map<std::pair<std::string, std::int64_t>, std::int64_t>;

  static Range shifted(const Range& range, std::int64_t by, std::int64_t from) {
    const std::int64_t floor = std::max(range.floor, from);
    return {floor == no_floor ? floor : floor + by, range.top + by, range.whole};
  }

  static Reads read_by_all_cases(const Json& definition, Terms& terms, Place k) {
    const Names names = terms.names_in(definition, k);
    std::vector<std::pair<std::set<Term>, std::int64_t>> cases;  // What each reads, and its last index.
    for (const Json& one : list(definition.at("cases"))) {
      const Region where = terms.region.with(bounds(one.at("if"), names));
      if (!where.is_empty()) cases.emplace_back(terms.read(one.at("is"), names).needs.terms, where.most(k));
    }
    Reads reads;
    for (const auto& one : cases) {
      for (const Term& term : one.first) {
        charge(100 * static_cast<double>(cases.size()));
        std::int64_t from = no_floor;
        for (const auto& [read, last] : cases) from = read.contains(term) ? from : std::max(from, last + 1);
        if (term.second.variable == k.variable && from < Region::unbounded)
          reads[{term.first, term.second.offset}] = from;
      }
    }
    return reads;
  }

  /// Through any number of recurrences, within four steps of k.
  const Reads& implied_by(const std::string& name) {
    const auto [entry, fresh] = implied_.try_emplace(name, Reads{{{name, 0}, no_floor}});
    Reads& all = entry->second;
    for (bool grew = fresh; std::exchange(grew, false);) {
      for (const auto& [term, from] : all) {
        for (const auto& [next, next_from] : reads_[term.first]) {
          charge(300);
          const std::int64_t shift = term.second + next.second;
          const std::int64_t start = next_from == no_floor ? from : std::max(from, next_from - term.second);
          if (std::abs(shift) > 4) continue;
          std::int64_t& known = all.try_emplace({next.first, shift}, Region::unbounded).first->second;
          grew = grew || start < known;
          known = std::min(known, start);
        }
      }
    }
    return all;
  }

  void add(const std::string& name, const Range& range, const Region& region) {
    const auto [first, last] = ranges_.equal_range(name);
    const bool is_known = std::any_of(first, last, [&](const auto& entry) {
      charge(30);
      const Range& other = entry.second;
      return other.whole && other.floor <= range.floor && region.entails(Bound{range.top, other.top});
    });
    if (!is_known) ranges_.emplace(name, range);
  }

  std::map<std::string, Reads> reads_;
  std::map<std::string, Reads> implied_;
  std::multimap<std::string, Range> ranges_;
};

}  // namespace verify
