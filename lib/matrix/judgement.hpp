// What an arithmetic answers to a question about its matrices.
#pragma once

#include <functional>
#include <optional>

#include "parseval/matrix/handle.hpp"
#include "parseval/numbers/rational.hpp"

namespace parseval {

/// None of these converts to bool or has a `!`, so "cannot tell" is never read as "no".
enum class Answer { no, yes, cannot_tell };
enum class Sign { negative, zero, positive, cannot_tell };

inline Answer answer_of(bool holds) { return holds ? Answer::yes : Answer::no; }
inline Sign sign_of(int number) {
  return number < 0 ? Sign::negative : number > 0 ? Sign::positive : Sign::zero;
}

/// x < y, x ≤ y, x > y, x ≥ y
enum class Order { less, at_most, greater, at_least };

inline Answer has_order(Sign of_difference, Order order) {
  if (of_difference == Sign::cannot_tell) return Answer::cannot_tell;
  if (of_difference == Sign::zero) return answer_of(order == Order::at_most || order == Order::at_least);
  return answer_of((of_difference == Sign::negative) == (order == Order::less || order == Order::at_most));
}

/// What an answer rests on, from the firmest.
enum class Basis {
  certain,
  residue,    ///< A zero modulo a random prime, which is a true zero but for bad luck.
  tolerance,  ///< Closeness. Such an answer cannot be turned around, or branched on.
};

/// What a claim allows for rounding. An arithmetic that rounds nothing does not look at it.
struct Leeway {
  const std::optional<Rational>& tolerance;  ///< Nothing for the default.
  Index dimension;                           ///< The largest that the claim has met; it sets the default.
  /// What a residual is relative to; nothing for an absolute one.
  std::function<std::optional<Rational>()> scale;
};

/// The two entries that decided a comparison.
struct Contrast {
  std::optional<Position> entry{};  ///< Nothing for scalars.
  Matrix left{};
  Matrix right{};
  std::optional<Rational> residual{};  ///< Where a tolerance was used.
  Rational tolerance{};
  std::optional<Rational> scale{};  ///< What the residual is relative to; nothing for an absolute one.
};

struct Judgement {
  Answer answer = Answer::cannot_tell;
  Basis basis = Basis::certain;
  std::optional<Contrast> contrast{};
  std::string reason{};  ///< Why it cannot tell, or what a contrast does not say.
};

}  // namespace parseval
