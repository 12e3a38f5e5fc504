// Whole numbers that a proof leaves open, and the cases that comparing them makes.
#pragma once

#include "checks/evaluate/session.hpp"
#include "parseval/proof/terms.hpp"

namespace parseval {

/// A sum of variables with whole coefficients. That of variable 0 is the constant.
using Linear = std::map<Variable, Index>;
std::optional<Linear> as_linear(const Value& value, const SymbolicArithmetic& arithmetic);
std::optional<Place> as_place(const Value& value, const SymbolicArithmetic& arithmetic);
/// The bound that says that left ≤ right, if that is one on a difference.
std::optional<Bound> as_bound(const Value& left, const Value& right, const SymbolicArithmetic& arithmetic);

/// Answers comparisons of open indices in every way that they can come out, one evaluation for each.
class CaseSplitter {
 public:
  /// Each result, with the bounds that led to it besides those of the zone.
  template <class Compute>
  auto in_each_case(const Zone& zone, Compute compute) {
    std::vector<std::pair<Bounds, decltype(compute())>> results;
    const Restore outer(path_, Path{zone});
    const Restore asked(questions, questions);
    do {
      auto result = compute();
      results.emplace_back(path_.taken, std::move(result));
    } while (take_next_path(zone, results.size()));
    return results;
  }

  bool holds(const Bound& bound);
  /// Of `left OP right`; nothing unless that compares open indices.
  std::optional<bool> compares(const Value& left, Operator op, const Value& right,
                               const SymbolicArithmetic& arithmetic);
  const Zone& zone() const { return path_.zone; }
  /// How many answers have depended on an open index. A value that asked for none is the same in all cases.
  int questions = 0;

 private:
  struct Path {
    Zone zone;
    Bounds taken{};
    std::vector<bool> answers{};
  };
  bool take_next_path(const Zone& start, std::size_t so_far);

  Path path_;
};

}  // namespace parseval
