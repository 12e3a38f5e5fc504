// Exact numbers start, and never have to start again. When they have done some work, an interlude tries the
// other ways, and ends them if one settles the matter. Balls go on for as long as more bits get further.
// Where they stop at one place twice, a tie is likely, and they get only a share of the work that exact
// numbers do.
#include "checks/decide/attempt/cheapest_way.hpp"

#include "checks/decide/attempt/opinion.hpp"
#include "checks/decide/attempt/rungs.hpp"
#include "parseval/arithmetics/ball/derivation.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/ball.hpp"
#include "parseval/numbers/residue.hpp"

namespace parseval {
namespace {

using State = Attempt::State;

constexpr double unlimited = std::numeric_limits<double>::infinity();
/// Below this work, some 20 ms, no way is much cheaper than another.
constexpr double slight_work = 2e7;
/// Of the work of exact numbers, where those are likely to be needed. A prime that saves much needs far less.
constexpr double share_of_balls = 0.25;
constexpr double share_of_a_prime = share_of_balls / 4;

struct Approach {
  double first_after;
  /// Whether the other ways may well settle it, so that they need no budget at first.
  bool is_promising;
  /// Of the claim, where a prime could decide it.
  const Claim* for_a_prime = nullptr;
};

class OtherWays {
 public:
  OtherWays(const Task& task, Approach approach, Session& session)
      : task_(task), approach_(approach), session_(session), depth_(session.depth), review_(session.review) {}

  Attempt beside_exact_numbers() {
    std::optional<Attempt> exact = exact_unless_settled();
    if (exact && exact->state != State::undecided) return std::move(*exact);
    go_on(0, /*is_promising=*/true);  // Exact numbers have limits that balls have not.
    if (!found_) return std::move(*exact);
    if (log_) *session_.definiteness_log = std::move(*log_);
    return std::move(*found_);
  }

 private:
  struct Settled {};

  std::optional<Attempt> exact_unless_settled() {
    try {
      const Interlude interlude(approach_.first_after, [this](double spent) { return take_a_turn(spent); });
      return task_(exact_arithmetic(), session_);
    } catch (const Settled&) {
      return std::nullopt;
    }
  }

  double take_a_turn(double spent) {
    if (!found_) {
      // The paused work has its own prime and precisions.
      const std::uint64_t prime = Residue::prime();
      const WidePrecision wide;
      const BallPrecision balls;
      go_on((approach_.for_a_prime != nullptr ? share_of_a_prime : share_of_balls) * spent,
            approach_.is_promising);
      if (prime != 0) Residue::use_prime(prime);
    }
    if (!found_) return is_hopeless_ ? unlimited : 3 * spent;
    const double patience = patience_after_the_verdict();
    if (spent >= patience) throw Settled();
    return patience - spent;
  }

  /// Exact numbers would give a failure its values, and a definiteness its certificate. Whoever asks for
  /// larger certificates waits longer for them.
  double patience_after_the_verdict() const {
    if (log_ && log_->count > 0 &&
        scaled(convert(log_->latest.front().matrix, exact_arithmetic())) == nullptr)
      return patience_for_exact_values *
             std::max(1.0, static_cast<double>(log_->most_bytes) / DefinitenessLog::usual_bytes);
    return found_->state == State::fails ? patience_for_exact_values : 0;
  }

  void go_on(double budget, bool is_promising) {
    while (!found_ && !is_hopeless_) {
      const bool is_free = is_promising && !rungs_.is_stuck();
      double left = is_free ? std::numeric_limits<double>::max() : budget;
      const auto next_way = [&](const WorkBudget& meter) {
        approach_.for_a_prime != nullptr
            ? try_a_prime()
            : try_balls(std::max(slight_work, is_free ? last_work_ / 2 : budget / 2));
        last_work_ = meter.spent();
      };
      const bool sufficed = spend(left, next_way);
      charge(0);  // It throws again if what ran out was an outer budget.
      if (!sufficed) return;
      if (!is_free) budget = left;
    }
  }

  /// Only what no zero residue has steered is certain.
  void try_a_prime() {
    Session own = session_.fresh();
    own.depth = depth_;
    Attempt result = task_(modular_arithmetic(approach_.for_a_prime->primes().front()), own);
    approach_.for_a_prime = nullptr;
    if (result.state != State::holds && result.state != State::fails) return;
    if (own.has_believed_a_residue() || result.truth.basis != Basis::certain ||
        result.skipped_instances > 0) {
      // Equations that hold modulo a prime are true, and balls are no help with those.
      is_hopeless_ = !approach_.is_promising;
      return;
    }
    result.way = "by a nonzero residue";
    found_ = std::move(result);
  }

  void try_balls(double for_exact_numbers) {
    Session& own = session_.aside();
    const ExactAllowance allowance(for_exact_numbers);
    const Restore depth(own.depth, depth_);
    const Restore review(own.review, review_);
    if (session_.definiteness_log != nullptr) log_.emplace(session_.definiteness_log->most_bytes);
    const Restore logging(own.definiteness_log, log_ ? &*log_ : nullptr);
    Attempt result = task_(ball_arithmetic(rungs_.effort()), own);
    if (result.state == State::undecided) {
      is_hopeless_ = !rungs_.climb(*result.fault);
      return;
    }
    result.way = "in certified balls";
    found_ = std::move(result);
  }

  const Task& task_;
  Approach approach_;
  Session& session_;
  // As they were before the exact evaluation began to change them.
  int depth_;
  std::function<Truth(const Comparison&, Truth)> review_;

  Rungs rungs_;
  double last_work_ = 0;
  bool is_hopeless_ = false;
  std::optional<DefinitenessLog> log_;  ///< Of the last balls, if certificates are wanted.
  std::optional<Attempt> found_;
};

}  // namespace

Attempt decide_exactly(const Claim& claim, Session& session) {
  const Demands& demands = claim.dependencies.demands;
  const bool is_promising = demands.orders || demands.inequations;
  const Task task = [&](const Arithmetic& arithmetic, Session& where) {
    return evaluate_claim(claim, arithmetic, where);
  };
  // An equation needs exact numbers if it is true, and waits for their values if it is false.
  const Approach approach{is_promising ? slight_work : patience_for_exact_values, is_promising,
                          demands.suit_a_prime() && claim.primes ? &claim : nullptr};
  return OtherWays(task, approach, session).beside_exact_numbers();
}

void display_exactly(const std::function<void(const Context&)>& show, double patience, Session& session) {
  const Task task = [&](const Arithmetic& arithmetic, Session& where) {
    try {
      show(where.root(arithmetic));
      return Attempt();
    } catch (const Fault& fault) {
      return Attempt::of(fault);
    }
  };
  const Attempt result =
      OtherWays(task, {std::max(patience, slight_work), true}, session).beside_exact_numbers();
  if (result.fault) throw Fault(*result.fault);
}

}  // namespace parseval
