#include "parseval/proof/deduce/cancellation.hpp"

#include "parseval/proof/deduce/laurent.hpp"

namespace parseval {
namespace {

/// value = scale · original − Σ multiplier · (the value of a spent equation)
struct Derived {
  Laurent value;
  Sandwich original{};
  Powers scale{};
  std::map<std::size_t, Laurent> multipliers{};
  bool is_spent = false;
};

struct Pivot {
  std::size_t equation;
  char16_t letter;
  Powers lead;
};

class Canceller {
 public:
  Canceller(const Polynomial& goal, Knowledge& knowledge)
      : knowledge_(knowledge), symbols_(knowledge.symbols), goal_(goal) {
    take({Laurent::of(goal)});
  }

  void add(const Sandwich& equation) { take({Laurent::of(knowledge_.value(equation)), equation}); }

  Cancellation run() {
    constexpr std::size_t most_terms = 1500;
    for (std::size_t terms = 0; !all_[0].value.terms.empty() && terms < most_terms;) {
      for (std::size_t k = 0; k < all_.size(); ++k) normalize(k);
      if (derive_units()) continue;
      const auto pivot = best_pivot();
      if (pivot) eliminate(*pivot);
      if (!pivot && !take_roots()) {
        use_multiples();
        break;
      }
      terms = 0;
      for (const Derived& one : all_) terms += one.is_spent ? 0 : one.value.terms.size();
    }
    if (!all_[0].value.terms.empty()) return failure();
    return {line_for(0)};
  }

 private:
  /// With the equations that make its scalars zero.
  void take(Derived next) {
    const Laurent value = next.value;
    all_.push_back(std::move(next));
    for (const auto& term : value.terms) {
      for (const auto& power : term.first) {
        if (!units_.try_emplace(power.first).second) continue;
        if (const auto killer = knowledge_.killer(power.first)) {
          add(*killer);
        } else if (!is_zero(knowledge_.value(power.first))) {
          units_[power.first] = knowledge_.nonzero(power.first);
        }
      }
    }
  }

  bool is_unit(char16_t letter) const { return units_.at(letter) != nullptr; }
  bool is_unit(const Powers& powers) const {
    return std::all_of(powers.begin(), powers.end(), [&](const auto& power) { return is_unit(power.first); });
  }
  bool is_active(std::size_t k) const { return k > 0 && !all_[k].is_spent && !all_[k].value.terms.empty(); }

  /// Divides out the units that all terms share.
  void normalize(std::size_t k) {
    Derived& one = all_[k];
    if (one.is_spent) return;
    Powers content = one.value.content();
    std::erase_if(content, [&](const auto& power) { return !is_unit(power.first); });
    if (content.empty()) return;
    content = times_power({}, content, -1);
    one.value = one.value.times(content);
    one.scale = times_power(one.scale, content);
    for (auto& entry : one.multipliers) entry.second = entry.second.times(content);
  }

  Summand product_of(const Powers& powers, const Rational& coefficient, bool signed_too = false) {
    Summand product{symbols_.number(coefficient)};
    for (const char16_t letter : letters_of(powers))
      product.lines.push_back(signed_too ? knowledge_.sign(letter) : units_.at(letter));
    return product;
  }

  /// That the goal is zero, for k = 0, or that equation k is as it now stands.
  Known line_for(std::size_t k) {
    // Its value in terms of the originals, from the last pivot back to the first.
    std::map<std::size_t, Laurent> weights;
    for (const auto& [pivot, multiplier] : all_[k].multipliers)
      weights[pivot].add(multiplier, {}, k == 0 ? 1 : -1);
    std::vector<std::pair<std::size_t, Laurent>> parts;
    if (k != 0) parts.emplace_back(k, Laurent{{{all_[k].scale, 1}}});
    for (std::size_t at = spent_.size(); at-- > 0;) {
      const std::size_t pivot = spent_[at];
      const Laurent weight = weights[pivot];
      if (weight.terms.empty()) continue;
      parts.emplace_back(pivot, weight.times(all_[pivot].scale));
      for (const auto& [earlier, multiplier] : all_[pivot].multipliers) {
        for (const auto& [powers, coefficient] : weight.terms)
          weights[earlier].add(multiplier, powers, -coefficient);
      }
    }
    Laurent everything{{{{}, 1}}};
    const Powers unscaled = k == 0 ? times_power({}, all_[0].scale, -1) : Powers();
    for (auto& part : parts) {
      part.second = part.second.times(unscaled);
      everything.terms.insert(part.second.terms.begin(), part.second.terms.end());
    }
    const Powers denominator = times_power({}, everything.content(), -1);
    std::vector<Summand> sum;
    sum.reserve(parts.size());
    for (const auto& [equation, weight] : parts)
      sum.push_back(knowledge_.summand(all_[equation].original,
                                       weight.times(denominator).polynomial(symbols_.alphabet())));
    return combination(k == 0 ? goal_ : all_[k].value.polynomial(symbols_.alphabet()),
                       product_of(denominator, 1), std::move(sum));
  }

  /// Where a product equals a unit, its factors are units.
  bool derive_units() {
    for (std::size_t k = 1; k < all_.size(); ++k) {
      const auto& terms = all_[k].value.terms;
      if (!is_active(k) || terms.size() != 2 ||
          is_unit(terms.begin()->first) == is_unit(terms.rbegin()->first))
        continue;
      const bool first_is_unit = is_unit(terms.begin()->first);
      const auto& [unit, unit_coefficient] = first_is_unit ? *terms.begin() : *terms.rbegin();
      const auto& [other, coefficient] = first_is_unit ? *terms.rbegin() : *terms.begin();
      const std::vector<Summand> sum{{symbols_.number(1), {line_for(k)}},
                                     product_of(unit, -unit_coefficient)};
      for (const auto& [letter, exponent] : other) {
        const Polynomial rest =
            symbols_.monomial(letters_of(times_power(other, {{letter, 1}}, -1)), coefficient);
        if (!is_unit(letter)) units_[letter] = combination(symbols_.monomial({letter}), {rest}, sum);
      }
      return true;
    }
    return false;
  }

  /// A scalar that one equation holds once, and times a unit. That with the least fill-in comes first, and a
  /// unit that would become a sum comes last.
  std::optional<Pivot> best_pivot() const {
    std::map<char16_t, std::size_t> uses;
    for (const Derived& one : all_) {
      for (auto term = one.value.terms.begin(); !one.is_spent && term != one.value.terms.end(); ++term) {
        for (const auto& power : term->first) ++uses[power.first];
      }
    }
    std::optional<Pivot> best;
    std::pair<bool, std::size_t> lowest;
    for (std::size_t k = 1; k < all_.size(); ++k) {
      if (!is_active(k)) continue;
      const auto& terms = all_[k].value.terms;
      charge(100 * static_cast<double>(terms.size()));
      std::map<char16_t, int> own;
      for (const auto& term : terms) {
        for (const auto& [letter, exponent] : term.first) own[letter] += exponent;
      }
      for (const auto& term : terms) {
        for (const auto& power : term.first) {
          const char16_t letter = power.first;
          if (own[letter] != 1 || !is_unit(times_power(term.first, {power}, -1))) continue;
          const std::pair score(is_unit(letter) && terms.size() > 2,
                                (terms.size() - 1) * (terms.size() - 1) * uses[letter]);
          if (best && score >= lowest) continue;
          lowest = score;
          best = {k, letter, term.first};
        }
      }
    }
    return best;
  }

  void subtract(Derived& target, std::size_t equation, const Powers& powers, const Rational& coefficient) {
    target.value.add(all_[equation].value, powers, -coefficient);
    target.multipliers[equation].add({{{powers, coefficient}}});
  }

  void spend(std::size_t equation) {
    all_[equation].is_spent = true;
    spent_.push_back(equation);
  }

  void eliminate(const Pivot& pivot) {
    spend(pivot.equation);
    const Rational lead = all_[pivot.equation].value.terms.at(pivot.lead);
    for (Derived& target : all_) {
      while (!target.is_spent) {
        std::vector<std::pair<Powers, Rational>> holding;
        std::copy_if(target.value.terms.begin(), target.value.terms.end(), std::back_inserter(holding),
                     [&](const auto& term) { return exponent_in(term.first, pivot.letter) > 0; });
        if (holding.empty()) break;
        for (const auto& [powers, coefficient] : holding)
          subtract(target, pivot.equation, times_power(powers, pivot.lead, -1), coefficient / lead);
      }
    }
  }

  /// a² = b² gives a = b where a + b is not zero.
  bool take_roots() {
    for (std::size_t k = 1; k < all_.size(); ++k) {
      const auto terms = all_[k].value.terms;
      if (!is_active(k) || terms.size() != 2 || terms.begin()->second != -terms.rbegin()->second) continue;
      std::vector<Summand> sides;
      Polynomial sum;
      Polynomial difference;
      for (const auto& term : terms) {
        Powers root = term.first;
        if (std::any_of(root.begin(), root.end(), [&](const auto& power) {
              return power.second % 2 != 0 || !knowledge_.sign(power.first);
            }))
          break;
        for (auto& power : root) power.second /= 2;
        const int sign = symbols_.value(symbols_.monomial(letters_of(root))).high < 0 ? -1 : 1;
        sides.push_back(product_of(root, sign, true));
        sum.add(symbols_.monomial(letters_of(root)), sign);
        difference.add(symbols_.monomial(letters_of(root)), sign * term.second);
      }
      if (sides.size() != 2 || !(sides[0].signs() + sides[1].signs()).within(Signs::nonzero)) continue;
      const Summand one{symbols_.number(1)};
      const Known root = combination(difference, {one.coefficient, {combination(sum, one, sides)}},
                                     {{one.coefficient, {line_for(k)}}});
      all_[k] = {Laurent::of(difference), {root}};
      return true;
    }
    return false;
  }

  /// For equations that no unit solves: takes in each multiple that holds a monomial of the goal, or of such
  /// a multiple, and reduces the goal by them as by the rows of a matrix.
  void use_multiples() {
    std::vector<std::size_t> equations;
    for (std::size_t k = 1; k < all_.size(); ++k) {
      if (is_active(k)) equations.push_back(k);
    }
    for (const std::size_t k : equations) spend(k);
    std::map<Powers, int> columns;
    std::vector<Powers> monomials;
    std::map<int, Derived> rows;  // By their last column.
    const auto last_column = [&](const Derived& row) {
      int last = -1;
      for (const auto& term : row.value.terms) {
        const auto [entry, fresh] = columns.try_emplace(term.first, static_cast<int>(columns.size()));
        if (fresh) monomials.push_back(term.first);
        last = std::max(last, entry->second);
      }
      return last;
    };
    const auto reduce = [&](Derived& row) {
      int last = last_column(row);
      for (; rows.contains(last); last = last_column(row)) {
        const Derived& pivot = rows.at(last);
        const Rational factor = row.value.terms.at(monomials[last]) / pivot.value.terms.at(monomials[last]);
        row.value.add(pivot.value, {}, -factor);
        for (const auto& [equation, multiplier] : pivot.multipliers)
          row.multipliers[equation].add(multiplier, {}, -factor);
      }
      return last;
    };
    std::set<std::pair<std::size_t, Powers>> tried;
    constexpr std::size_t most_multiples = 400;
    for (std::size_t next = 0;
         reduce(all_[0]) >= 0 && next < monomials.size() && tried.size() < most_multiples; ++next) {
      for (const std::size_t k : equations) {
        for (const auto& term : all_[k].value.terms) {
          const Powers quotient = times_power(monomials[next], term.first, -1);
          const bool divides = std::all_of(quotient.begin(), quotient.end(), [&](const auto& power) {
            return power.second > 0 || is_unit(power.first);
          });
          if (!divides || !tried.emplace(k, quotient).second) continue;
          Derived row;
          subtract(row, k, quotient, -1);
          if (const int last = reduce(row); last >= 0) rows[last] = std::move(row);
        }
      }
    }
    left_over_ = std::move(equations);
  }

  Cancellation failure() const {
    const auto scalars_in = [&](std::size_t k, std::vector<char16_t>& found, bool units_too) {
      for (const auto& term : all_[k].value.terms) {
        for (const auto& power : term.first) {
          if ((units_too || !is_unit(power.first)) &&
              std::count(found.begin(), found.end(), power.first) == 0)
            found.push_back(power.first);
        }
      }
    };
    Cancellation result;
    scalars_in(0, result.remainder, true);
    for (const std::size_t k : left_over_) {
      scalars_in(k, result.blocking, false);
      result.unused.push_back(all_[k].original);
    }
    return result;
  }

  Knowledge& knowledge_;
  Symbols& symbols_;
  const Polynomial& goal_;
  std::vector<Derived> all_;  ///< The goal, and then the equations.
  std::vector<std::size_t> spent_;
  std::vector<std::size_t> left_over_;
  std::map<char16_t, Known> units_;  ///< Null for the other scalars.
};

}  // namespace

Cancellation cancel(const Polynomial& goal, const std::vector<Sandwich>& equations, Knowledge& knowledge) {
  Canceller canceller(goal, knowledge);
  for (const Sandwich& equation : equations) canceller.add(equation);
  return canceller.run();
}

}  // namespace parseval
