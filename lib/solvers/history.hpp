// The states of a run, in bounded memory.
#pragma once

#include <map>
#include <mutex>

#include "parseval/runtime/retention.hpp"
#include "parseval/solvers/method.hpp"

namespace parseval {

/// Every step keeps its light parts: scalars, recipes, and exact numbers, which are dear to compute. Only
/// evenly spaced steps keep the rest, and the others are computed again when they are read.
class History {
 public:
  /// Takes a step that has been taken before.
  using Retake = std::function<State(State before)>;
  History(const std::vector<Field>& fields, Retake retake, Index budget_bytes)
      : fields_(fields), retake_(std::move(retake)), retention_(budget_bytes) {}

  Index steps() const { return static_cast<Index>(kept_.size()) - 1; }
  /// The start, or the state after the next step.
  void add(State state);
  /// Hands the last state over, so that a step can update it in place.
  State release_last();

  /// Only the light parts of this are sure to be there.
  State light(Index k) const;
  State whole(Index k) const;

 private:
  struct Kept {
    State state;
    Index bytes;  ///< Of the heavy parts, with or without them.
    bool is_whole = true;
  };

  Index heavy_bytes(const State& state, std::size_t field) const;
  void lighten(Kept& kept) const;
  void remember(State state) const;

  const std::vector<Field>& fields_;
  Retake retake_;
  mutable std::mutex guard_;
  mutable Retention retention_;
  mutable std::vector<Kept> kept_;
  Index kept_bytes_ = 0;
  std::optional<State> last_;
  /// The latest that were read. A claim that walks through the steps reads k − 1, k and k + 1 in any order.
  mutable std::map<Index, State> recent_;
};

}  // namespace parseval
