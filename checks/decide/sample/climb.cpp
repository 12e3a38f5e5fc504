#include "checks/decide/sample/climb.hpp"

#include <array>

#include "checks/decide/sample/point.hpp"
#include "parseval/runtime/activity.hpp"

namespace parseval {
namespace {

using State = Attempt::State;
using Start = Footholds::Start;

constexpr std::size_t most_niches = 4096;
/// A trial with less slack than this is as good as a tie, and no place to start from.
constexpr double least_at_a_start = 1e-6;
/// With less, a climber has found a tie; the digits of its point can do no better.
constexpr double least_worth_climbing = 1e-11;
/// Each round has an equal share of the steps, and the best of its climbers go on to the next.
constexpr std::array<Index, 3> climbers_in_round{24, 8, 3};
constexpr Index fewest_steps_in_a_round = 12;

/// A (1+1) evolution strategy: it keeps a random move if that leaves less slack.
class Climber {
 public:
  Climber(const Claim& claim, const ArithmeticChoice& choice, Start start, std::uint64_t stream)
      : claim_(&claim),
        choice_(&choice),
        start_(std::move(start)),
        slack_(start_.slack),
        random_(~claim.seed, stream) {
    sizes_.fill(0.3);
  }

  double slack() const { return slack_; }
  Target target() const { return start_.target; }
  bool is_done() const {
    return summit.decisive || slack_ < least_worth_climbing || (point_ && point_->dimension() == 0);
  }

  void take(Index steps, const Session& original) {
    Session session = original.fresh();
    if (!point_) {
      session.givens = start_.givens;
      point_.emplace(*claim_, session);
    }
    for (const Index end = steps_ + steps; steps_ < end && !is_done();) {
      const bool by_trail = trail_.size() > 3 && random_.one_in(2);
      const int kind =
          by_trail ? Point::kinds_of_move : static_cast<int>(random_.between(0, Point::kinds_of_move - 1));
      double& size = sizes_.at(kind);
      const Point from = *point_;
      const Point forth = by_trail ? along_trail(size) : from.moved(kind, size, random_);
      const bool gained = go_to(forth, session) || (!is_done() && go_to(from.beyond(forth), session));
      // The size settles where about two moves in five gain, with their mirror images.
      size = std::clamp(size * (gained ? 1.5 : 0.76), 1e-6, 2.0);
      if (!gained) continue;
      while (!is_done() && steps_ < end && go_to(point_->beyond(from), session)) {
      }
      trail_.push_front(*point_);
      if (trail_.size() > longest_trail) trail_.pop_back();
    }
  }

  Summit summit;

 private:
  static constexpr std::size_t longest_trail = 64;

  /// The ways from earlier points run along a narrow valley, where other moves can only zigzag.
  Point along_trail(double size) {
    Point next = *point_;
    const auto any = [&]() -> const Point& {
      return trail_[random_.between(0, static_cast<Index>(trail_.size()) - 1)];
    };
    for (int ways = 0; ways < 3; ++ways) {
      const Point& from = any();
      const Point& to = any();
      next.shift(from, to, size * random_.signed_fraction());
    }
    return next;
  }

  /// Floating point is apt to miss by rounding just where the slack is least.
  bool is_decisive(const Attempt& result, Session& session) const {
    if (result.state != State::fails) return result.state == State::mistake;
    const Evidence& miss = *result.truth.failure;
    if (choice_->is_rigorous || !miss.refuted.empty()) return true;
    Claim same_tolerance = *claim_;
    if (result.truth.worst) same_tolerance.tolerance = result.truth.worst->tolerance;
    const Index bits = std::min(4 * choice_->arithmetic->precision(), limits::most_float_bits);
    return evaluate_claim(same_tolerance, wide_float_arithmetic(bits), session).state == State::fails;
  }

  /// Returns whether the point has less slack, and so was taken.
  bool go_to(const Point& point, Session& session) {
    ++steps_;
    try {
      if (!point.assign(*claim_, session)) return false;
    } catch (const Fault&) {
      return false;
    }
    auto [result, slacks] = measured_attempt(*claim_, *choice_, session);
    if (is_decisive(result, session)) {
      summit.decisive = session.givens;
      summit.result = std::move(result);
      return false;
    }
    if (result.state != State::holds) return false;
    summit.tightness.include(slacks.tightness);
    const auto found = slacks.by_target.find(start_.target);
    if (found == slacks.by_target.end() || found->second >= slack_) return false;
    slack_ = found->second;
    point_ = point;
    return true;
  }

  const Claim* claim_;
  const ArithmeticChoice* choice_;
  Start start_;
  double slack_;
  Index steps_ = 0;
  Random random_;
  std::optional<Point> point_;
  std::deque<Point> trail_;
  /// Of each kind of move, and of those along the trail.
  std::array<double, Point::kinds_of_move + 1> sizes_{};
};

/// The best of each target, then the second best, and so on: a comparison that tends to a tie has the least
/// slack, and must not crowd out the others.
void rank(std::vector<Climber>& climbers) {
  std::stable_sort(climbers.begin(), climbers.end(),
                   [](const Climber& a, const Climber& b) { return a.slack() < b.slack(); });
  std::map<Target, int> places;
  std::multimap<int, Climber> by_place;
  for (Climber& climber : climbers) {
    const int place = places[climber.target()]++;
    by_place.emplace(place, std::move(climber));
  }
  climbers.clear();
  for (auto& entry : by_place) climbers.push_back(std::move(entry.second));
}

/// In turn one of the most promising starts, and any one.
std::vector<Climber> set_out(const Claim& claim, const ArithmeticChoice& choice, std::vector<Start> starts,
                             Index count) {
  std::stable_sort(starts.begin(), starts.end(),
                   [](const Start& a, const Start& b) { return a.slack < b.slack; });
  Random random(claim.seed);
  std::vector<Climber> climbers;
  std::vector<Start> left;
  for (Index k = 0; k < count; ++k) {
    if (left.empty()) left = starts;
    const auto chosen =
        left.begin() + (k % 2 == 0 ? 0 : random.between(0, static_cast<Index>(left.size()) - 1));
    climbers.emplace_back(claim, choice, std::move(*chosen), k);
    left.erase(chosen);
  }
  return climbers;
}

}  // namespace

bool Footholds::improves(const Niche& niche, double slack) const {
  const auto known = best_.find(niche);
  return known == best_.end() ? best_.size() < most_niches : slack < known->second.slack;
}

void Footholds::enter(Index trial, const Slacks& slacks, const Session& session) {
  if (slacks.by_target.empty()) return;
  std::vector<Index> sizes;
  for (const auto& given : session.givens) {
    if (given && std::holds_alternative<Integer>(*given)) sizes.push_back(*std::get<Integer>(*given).small());
  }
  for (const auto& [target, slack] : slacks.by_target) {
    const Niche niche{target, Trials::style_of(trial), sizes};
    if (slack >= least_at_a_start && improves(niche, slack)) best_[niche] = {target, slack, session.givens};
  }
}

void Footholds::append(const Footholds& later) {
  for (const auto& [niche, start] : later.best_) {
    if (improves(niche, start.slack)) best_[niche] = start;
  }
}

std::vector<Start> Footholds::starts() const {
  std::vector<Start> all;
  all.reserve(best_.size());
  for (const auto& entry : best_) all.push_back(entry.second);
  return all;
}

Summit climb(const Claim& claim, const ArithmeticChoice& choice, const Session& session,
             const Footholds& footholds, Index steps, double cost) {
  Summit total;
  const std::vector<Start> starts = footholds.starts();
  if (starts.empty()) return total;
  const Index in_each_round = steps / static_cast<Index>(climbers_in_round.size());
  const Index affordable = std::max<Index>(in_each_round / fewest_steps_in_a_round, 1);
  std::vector<Climber> climbers =
      set_out(claim, choice, starts, std::min(climbers_in_round.front(), affordable));
  for (const Index most : climbers_in_round) {
    std::erase_if(climbers, [](const Climber& climber) { return climber.is_done(); });
    rank(climbers);
    const Index count = std::min(most, static_cast<Index>(climbers.size()));
    parallel_for(count, static_cast<double>(in_each_round) * cost,
                 [&](Index k) { climbers[k].take(in_each_round / count, session); });
    for (Index k = 0; k < count; ++k) {
      Summit& part = climbers[k].summit;
      total.tightness.include(part.tightness);
      if (part.decisive) return {total.tightness, std::move(part.decisive), std::move(part.result)};
    }
  }
  return total;
}

}  // namespace parseval
