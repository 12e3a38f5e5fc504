#include "parseval/proof/deduce/relevance.hpp"

#include <queue>

#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

/// By descending column. Columns are numbered as their scalars turn up, so an equation that brings a new one
/// is a pivot row as it stands.
using Gradient = std::vector<std::pair<int, Precise>>;

struct Row {
  Sandwich equation;
  Gradient gradient;
  std::vector<std::pair<std::size_t, Precise>> subtracted{};  ///< Multiples of earlier rows.
};

class Sieve {
 public:
  Sieve(Knowledge& knowledge, const std::set<Sandwich>& banned) : knowledge_(knowledge), taken_(banned) {}

  std::optional<std::vector<Sandwich>> run(const Polynomial& goal, std::size_t most_rows) {
    for (const auto& entry : goal.terms) {
      for (const char16_t scalar : entry.first.scalars) {
        usual_length_ = std::max(usual_length_, alphabet()[scalar].loop.size());
        if (const auto latest = knowledge_.latest_in(scalar))
          last_step_ = std::max(last_step_, latest->first - 1);
      }
    }
    Row wanted{{}, gradient_of(goal, 0)};
    for (std::size_t count = 0; reduce(wanted); ++count) {
      if (waiting_.empty() || count == most_rows) return std::nullopt;
      const auto [cost, position] = waiting_.top();
      waiting_.pop();
      Row row{offered_[position], {}};
      row.gradient = gradient_of(knowledge_.value(row.equation), cost);
      if (!reduce(row)) continue;
      pivots_[row.gradient.front().first] = rows_.size();
      rows_.push_back(std::move(row));
    }
    return support_of(wanted);
  }

 private:
  static constexpr std::size_t no_pivot = -1;

  const Alphabet& alphabet() const { return knowledge_.symbols.alphabet(); }

  std::size_t longest_loop(const Sandwich& sandwich) const {
    std::size_t longest = 0;
    for (const auto& term : sandwich.line->value.terms) {
      std::size_t length = sandwich.left.size();
      for (const char16_t letter : term.first.word) {
        longest = std::max(longest, ++length);
        length = alphabet()[letter].cols == 1 ? 0 : length;
      }
      longest = std::max(longest, length + sandwich.right.size());
    }
    return longest;
  }

  int column_of(char16_t scalar, int cost) {
    const auto [entry, fresh] = columns_.try_emplace(scalar, static_cast<int>(columns_.size()));
    if (!fresh) return entry->second;
    pivots_.push_back(no_pivot);
    for (Knowledge::Offer& offer : knowledge_.offers(scalar, last_step_)) {
      const std::size_t length = longest_loop(offer.sandwich);
      const std::size_t allowed = offer.cost == 0 ? length : usual_length_;
      const int excess = static_cast<int>(std::max(length, allowed) - allowed);
      constexpr int most_excess = 4;
      if (excess > most_excess || !taken_.insert(offer.sandwich).second) continue;
      charge(200);
      waiting_.emplace(cost + offer.cost + excess, offered_.size());
      offered_.push_back(std::move(offer.sandwich));
    }
    return entry->second;
  }

  Gradient gradient_of(const Polynomial& x, int cost) {
    std::map<int, Precise, std::greater<>> sums;
    for (const auto& [term, coefficient] : x.terms) {
      const Word& scalars = term.scalars;
      if (std::any_of(scalars.begin(), scalars.end(),
                      [&](char16_t scalar) { return knowledge_.killer(scalar).has_value(); }))
        continue;
      for (std::size_t k = 0; k < scalars.size(); ++k) {
        Precise slope(coefficient);
        for (std::size_t other = 0; other < scalars.size(); ++other)
          slope = other == k ? slope : slope * knowledge_.symbols.value(scalars[other]);
        if (is_zero(slope)) continue;
        Precise& sum = sums[column_of(scalars[k], cost)];
        sum = sum + slope;
      }
    }
    std::erase_if(sums, [](const auto& entry) { return is_zero(entry.second); });
    return {sums.begin(), sums.end()};
  }

  /// Until its first column has no pivot. False if nothing is left of it.
  bool reduce(Row& row) {
    while (!row.gradient.empty() && pivots_[row.gradient.front().first] != no_pivot) {
      const std::size_t pivot = pivots_[row.gradient.front().first];
      const Gradient& other = rows_[pivot].gradient;
      const Precise factor = row.gradient.front().second / other.front().second;
      charge(40 + 15 * static_cast<double>(row.gradient.size() + other.size()));
      scratch_.clear();
      auto own = row.gradient.cbegin() + 1;
      for (auto next = other.begin() + 1; next != other.end(); ++next) {
        for (; own != row.gradient.end() && own->first > next->first; ++own) scratch_.push_back(*own);
        const bool meets = own != row.gradient.end() && own->first == next->first;
        const Precise entry = (meets ? (own++)->second : Precise()) - factor * next->second;
        if (!is_zero(entry)) scratch_.emplace_back(next->first, entry);
      }
      scratch_.insert(scratch_.end(), own, row.gradient.cend());
      row.gradient.swap(scratch_);
      row.subtracted.emplace_back(pivot, factor);
    }
    return !row.gradient.empty();
  }

  /// The equations whose multipliers in the goal are not zero.
  std::vector<Sandwich> support_of(const Row& goal) const {
    std::vector<Precise> multipliers(rows_.size());
    for (const auto& [row, factor] : goal.subtracted) multipliers[row] = multipliers[row] + factor;
    std::vector<Sandwich> used;
    for (std::size_t k = rows_.size(); k-- > 0;) {
      if (is_zero(multipliers[k])) continue;
      used.push_back(rows_[k].equation);
      for (const auto& [row, factor] : rows_[k].subtracted)
        multipliers[row] = multipliers[row] - multipliers[k] * factor;
    }
    return {used.rbegin(), used.rend()};
  }

  Knowledge& knowledge_;
  std::set<Sandwich> taken_;
  std::size_t usual_length_ = 3;
  double last_step_ = -1e9;  ///< One step before the goal's latest term.
  std::unordered_map<char16_t, int> columns_;
  std::vector<Sandwich> offered_;
  std::priority_queue<std::pair<int, std::size_t>, std::vector<std::pair<int, std::size_t>>, std::greater<>>
      waiting_;
  std::vector<Row> rows_;
  std::vector<std::size_t> pivots_;  ///< By column.
  Gradient scratch_;
};

}  // namespace

std::optional<std::vector<Sandwich>> relevant_equations(const Polynomial& goal, Knowledge& knowledge,
                                                        std::size_t most_rows,
                                                        const std::set<Sandwich>& banned) {
  return Sieve(knowledge, banned).run(goal, most_rows);
}

}  // namespace parseval
