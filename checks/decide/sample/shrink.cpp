#include "checks/decide/sample/shrink.hpp"

#include "checks/evaluate/sized_family.hpp"
#include "parseval/kernels/integer/loops.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

constexpr double budget_for_edits = 1e9;
constexpr double budget_for_each_search = 1e8;
constexpr Index trials_at_each_size = 4000;

Integer weight_of(const Matrix& x) {
  Integer weight;
  exact_entries(x).for_each([&](Index, Index, const Surd& entry) {
    const Rational value = entry.rational().value();
    weight =
        weight + (abs(value.numerator()) << 1) + (value.denominator() - 1) * 5 + (value.sign() < 0 ? 1 : 0);
  });
  return weight;
}

class Shrinker {
 public:
  Shrinker(const Claim& claim, const ArithmeticChoice& choice, const Trials& trials, Session& session)
      : claim_(claim),
        choice_(choice),
        trials_(trials),
        session_(session),
        best_(session.givens),
        least_(measure(best_)) {}

  void run() {
    within(budget_for_edits, [&] { edit(); });
    // A thin set is not reached by small edits, so smaller sizes and entries get a search of their own.
    for (const Offsets& sizes : trials_.smallest_sizes()) {
      bool larger = false;
      within(budget_for_each_search, [&] { larger = !search_at(sizes); });
      if (larger) break;
    }
    within(budget_for_edits, [&] { edit(); });
    session_.forget();
    session_.givens = best_;
  }

 private:
  using Measure =
      std::pair<Integer, Integer>;  ///< The sum of the ranges' values, and the weight of the entries.

  template <class Work>
  static void within(double budget, Work work) {
    try {
      const WorkBudget limit(budget);
      work();
    } catch (const OverBudget&) {  // The best so far stands.
    }
  }

  Measure measure(const Givens& givens) const {
    Measure total;
    for (const std::size_t slot : claim_.dependencies.givens) {
      if (const auto* whole = std::get_if<Integer>(&*givens[slot])) {
        total.first = total.first + *whole;
      } else {
        total.second = total.second + weight_of(std::get<Matrix>(*givens[slot]));
      }
    }
    return total;
  }

  /// Keeps the session's givens if they are smaller and the claim is false on them.
  bool keep_if_better() {
    Measure candidate = measure(session_.givens);
    if (!(candidate < least_) || attempt(claim_, choice_, session_).state != Attempt::State::fails)
      return false;
    best_ = session_.givens;
    least_ = std::move(candidate);
    return true;
  }

  /// Tries the best givens with one replaced. Matrices are cut to their top left where sizes fall.
  bool try_with(std::size_t changed, const Value& value) {
    const auto wanted = [&](std::size_t slot) -> const Value& {
      return slot == changed ? value : *best_[slot];
    };
    const auto from_range = [&](Range range, std::size_t slot) {
      return std::clamp(*std::get<Integer>(wanted(slot)).small(), range.first, range.last);
    };
    const auto from_family = [&](const SizedFamily& family, std::size_t slot) {
      const auto& whole = std::get<Matrix>(wanted(slot));
      const Matrix cut =
          block(whole, {0, std::min(family.rows, whole.rows())}, {0, std::min(family.cols, whole.cols())});
      return family.contains(cut) ? cut : Matrix();
    };
    try {
      return assign_givens(claim_, session_, {from_range, from_family}) && keep_if_better();
    } catch (const Fault&) {
      return false;
    }
  }

  bool lower_range(std::size_t slot) {
    const Index value = *std::get<Integer>(*best_[slot]).small();
    for (Index step = Index{1} << 20; step > 0; step /= 2) {
      if (try_with(slot, Integer(value - step))) return true;
    }
    return false;
  }

  bool simplify_matrix(std::size_t slot) {
    const Matrix x = std::get<Matrix>(*best_[slot]);
    Grid<Integer> whole = *integer_form(x)->integers;
    remove_content(whole);
    const auto divided = [&](Index bits) {
      return exact_matrix(map_nonzeros(whole, [&](Index, Index, const Integer& value) {
        return divide(value, Integer(1) << bits).quotient;
      }));
    };
    const Index bits = longest_bits(whole);
    const Matrix unit =
        block(tridiagonal(std::max(x.rows(), x.cols()), 0, 1, 0), {0, x.rows()}, {0, x.cols()});
    if (try_with(slot, filled(x.rows(), x.cols(), 0)) || try_with(slot, unit)) return true;
    for (const Index cut :
         {std::max<Index>(bits - 2, 0), std::max<Index>(bits - 4, 0), bits / 2, Index{1}, Index{0}}) {
      if (try_with(slot, divided(cut))) return true;
    }
    bool changed = false;
    for (Index at = 0; at < x.rows() * x.cols(); ++at) {
      while (simplify_entry(slot, {at / x.cols(), at % x.cols()})) changed = true;
    }
    return changed;
  }

  bool simplify_entry(std::size_t slot, Position at) {
    const Matrix x = std::get<Matrix>(*best_[slot]);
    const Rational value = exact_entry(x, at.row, at.col).rational().value();
    if (is_zero(value)) return false;
    const Integer whole = divide(value.numerator(), value.denominator()).quotient;
    Matrix place = unit_vector(x.rows(), at.row) * transpose(unit_vector(x.cols(), at.col));
    const bool symmetric =
        SizedFamily{session_.program.definitions()[slot].family->kind, 1, 1, {}}.is_symmetric();
    if (symmetric && at.row != at.col) place = place + transpose(place);
    const std::vector<Rational> candidates{
        0,
        1,
        -1,
        Rational(1, 2),
        divide(whole, 16).quotient,
        divide(whole, 2).quotient,
        whole - divide(whole, 8).quotient,
        whole - value.sign(),
        -value,
        Rational(value.sign(), value.denominator() >> (value.denominator().bits() / 2))};
    return std::any_of(candidates.begin(), candidates.end(), [&](const Rational& simpler) {
      return try_with(slot, x + (simpler - value) * place);
    });
  }

  void edit() {
    for (bool changed = true; std::exchange(changed, false);) {
      for (const std::size_t slot : claim_.dependencies.givens) {
        changed =
            (std::holds_alternative<Integer>(*best_[slot]) ? lower_range(slot) : simplify_matrix(slot)) ||
            changed;
      }
    }
  }

  /// False once these sizes are larger than the best.
  bool search_at(const Offsets& sizes) {
    for (Index trial = 0; trial < trials_at_each_size; ++trial) {
      try {
        if (!trials_.assign(trial, session_, &sizes)) continue;
      } catch (const Fault&) {
        continue;
      }
      if (measure(session_.givens).first > least_.first) return false;
      if (keep_if_better()) edit();
    }
    return true;
  }

  const Claim& claim_;
  const ArithmeticChoice& choice_;
  const Trials& trials_;
  Session& session_;
  Givens best_;
  Measure least_;
};

}  // namespace

void shrink(const Claim& claim, const ArithmeticChoice& choice, const Trials& trials, Session& session) {
  Shrinker(claim, choice, trials, session).run();
}

}  // namespace parseval
