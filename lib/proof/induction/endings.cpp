#include "parseval/proof/induction/endings.hpp"

namespace parseval {
namespace {

using At = Phrases::At;
using Phrase = Phrases::Phrase;
using Sum = Phrases::Sum;

Phrase row_times(const Phrase& column, const Phrase& other) {
  Phrase product(column.rbegin(), column.rend());
  for (Phrases::Factor& factor : product)
    factor = {factor.atom, factor.at == At::none ? At::none : At::i, !factor.transposed};
  product.insert(product.end(), other.begin(), other.end());
  return product;
}

/// The terms of these atoms, alone and behind each fixed matrix.
std::vector<Phrase> with_matrices(const std::vector<std::size_t>& atoms, At at, Phrases& phrases) {
  std::vector<Phrase> all;
  all.reserve(atoms.size());
  for (const std::size_t atom : atoms) all.push_back({{atom, at}});
  for (const std::size_t matrix : phrases.fixed_matrices) {
    for (const std::size_t atom : atoms) {
      if (const Phrase both{{matrix}, {atom, at}}; phrases.shape(both)) all.push_back(both);
    }
  }
  return all;
}

/// For a sum that is zero at the level n + delay.
std::vector<Spanning> reasons_for(const Sum& sum, Index delay, Phrases& phrases) {
  const Variable j = phrases.levels.j;
  const Extent size = phrases.shape(sum.front().second)->first;
  std::vector<Phrase> columns = with_matrices(phrases.columns, At::j, phrases);
  std::erase_if(columns, [&](const Phrase& column) { return phrases.shape(column)->first != size; });
  std::vector<std::pair<std::size_t, Spanning>> found;
  for (const Phrase& basis : columns) {
    Sum against = sum;
    for (auto& part : against) part.second = row_times(basis, part.second);
    // At the level j it is orthogonal to the basis up to j + lag.
    const Index lag = phrases.holds(against, 8, 8) ? 0 : -1;
    const Index shift = delay + lag;
    if (!phrases.holds(against, 8, 8 + lag) || !phrases.holds(against, 8, 1 + shift)) continue;
    for (const Phrase& dual : columns) {
      for (const Index other : {delay, delay - 1}) {
        const auto is_zero_at = [&](Index p, Index q) {
          return phrases.holds({{1, row_times(basis, dual)}}, q + other, p + shift);
        };
        const auto first = phrases.fingerprint(row_times(basis, dual), 1 + other, 1 + shift);
        const bool above = is_zero_at(4, 5) && is_zero_at(1, 7);
        if (!first || is_zero(*first) || is_zero_at(5, 5) ||
            !(above || (is_zero_at(5, 4) && is_zero_at(7, 1))))
          continue;
        found.emplace_back(basis.size() + dual.size(),
                           Spanning{substituted(phrases.formula(basis), {{j, {j, shift}}}),
                                    substituted(phrases.formula(dual), {{j, {j, other}}}), !above});
      }
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  constexpr std::size_t most = 12;
  std::vector<Spanning> reasons;
  for (std::size_t k = 0; k < std::min(most, found.size()); ++k) reasons.push_back(found[k].second);
  return reasons;
}

}  // namespace

std::vector<Ending> guess_endings(Phrases& phrases) {
  std::vector<Phrase> limits = with_matrices(phrases.fixed_columns, At::none, phrases);
  for (const std::size_t atom : phrases.fixed_matrices) limits.push_back({{atom}});
  std::vector<std::size_t> atoms = phrases.columns;
  atoms.insert(atoms.end(), phrases.matrices.begin(), phrases.matrices.end());
  std::vector<Ending> endings;
  for (const Phrase& term : with_matrices(atoms, At::j, phrases)) {
    const Extent size = phrases.shape(term)->first;
    std::vector<Sum> sums(term.size() == 1 ? 1 : 0, Sum{{1, term}});
    for (const Phrase& limit : limits) {
      if (phrases.shape(limit) == phrases.shape(term) && limit.size() + term.size() < 4)
        sums.push_back({{1, term}, {-1, limit}});
    }
    for (const Sum& sum : sums) {
      for (const Index delay : {-1, 0, 1}) {
        const Index level = phrases.count(size) + delay;
        if (!phrases.holds(sum, level) || phrases.holds(sum, level - 1)) continue;
        const Place end = phrases.arithmetic().place_of(size) + delay;
        Ending ending{phrases.equation(sum).at({{phrases.levels.j, end}}), reasons_for(sum, delay, phrases)};
        ending.says.guard = {{end, phrases.levels.horizon}};
        if (!ending.reasons.empty()) endings.push_back(std::move(ending));
      }
    }
  }
  return endings;
}

}  // namespace parseval
