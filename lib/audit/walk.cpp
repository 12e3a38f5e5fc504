#include "parseval/audit/walk.hpp"

#include <cmath>

#include "parseval/audit/noise.hpp"
#include "parseval/audit/pipelined.hpp"
#include "parseval/runtime/activity.hpp"

namespace parseval::auditing {
namespace {

/// A step may miss by so many times the noise.
constexpr double margin = 100;
/// Less stable recurrences drift further, step by step. So within limits, a step may also miss by so many
/// times the solver's habit: its worst miss so far, each over its own noise.
constexpr double margin_over_habit = 30;
constexpr double most_habit = 1e4;
/// An allowance of this share of a step tells nothing.
constexpr double useless_share = 0.1;
/// Such a step is still wrong if it misses by so many allowances, and makes the residual so many times
/// larger.
constexpr double leap = 1000;
constexpr double boundless = std::numeric_limits<double>::infinity();

class Walker {
 public:
  /// One that only measures finds no step wrong.
  Walker(const Subject& subject, Index steps, bool only_measures)
      : subject_(subject),
        steps_(steps),
        only_measures_(only_measures),
        predictor_(predictor_for(subject)),
        noise_(subject, *predictor_),
        x_(subject.start),
        r_(subject.b - subject.a * x_),
        first_defect_(defect_of(r_)),
        defect_(first_defect_) {}

  Walk run() {
    const Index last = last_that_moves();
    if (first_defect_ == 0) walk_.solved_at = 0;
    for (k_ = 1; k_ <= steps_ && !walk_.deviation; ++k_) {
      activity().step.store(k_, std::memory_order_relaxed);
      Vector x = subject_.iterate(k_);
      if (!is_finite(x)) walk_.deviation = {.step = k_, .is_finite = false};
      if (walk_.deviation || !is_following_) continue;
      compare(std::move(x), k_ >= last);
      if (k_ > last && walk_.checked_through < k_) {  // It did not stagnate; it had stopped.
        walk_.deviation.reset();
        walk_.measures.resize(k_ - 1);
        break;
      }
    }
    if (last < subject_.steps() && walk_.checked_through < subject_.steps()) walk_.stopped_at = last;
    return std::move(walk_);
  }

 private:
  Index last_that_moves() const {
    Index last = subject_.steps();
    const Vector end = last > 0 ? subject_.iterate(last) : x_;
    while (last > 0 && ((last > 1 ? subject_.iterate(last - 1) : x_) == end).min()) --last;
    return last;
  }

  /// What the method drives to zero.
  double defect_of(const Vector& r) const {
    return norm(subject_.family == MethodFamily::lsqr ? subject_.a_transposed * r : r);
  }

  /// The share by which a right pipelined CG misses. Two runs drift apart, so this is its worst up to a
  /// little after the present step.
  double pipelined_miss() {
    constexpr Index ahead = 2;
    if (!pipelined_)
      pipelined_ = Walker(right_pipelined_run(subject_, steps_ + ahead), steps_ + ahead, true).run();
    const Index end = std::min(
        {k_ + ahead, pipelined_->solved_at.value_or(steps_ + ahead), std::ssize(pipelined_->measures)});
    double worst = 0;
    for (Index k = 0; k < end; ++k) worst = std::max(worst, pipelined_->measures[k].miss);
    return worst;
  }

  double allowance_for(double miss, double noise, double length) {
    if (only_measures_) return boundless;
    const double plain = margin * noise;
    const double by_habit = margin_over_habit * habit_ * noise;
    if (miss <= plain) return plain;
    if (subject_.family == MethodFamily::pipelined_cg) return plain + margin * pipelined_miss() * length;
    if (miss > by_habit) return plain;
    // No habit excuses more than the least stable of a method's known recurrences loses.
    return std::max(plain, std::min(by_habit, subject_.family == MethodFamily::cg
                                                  ? margin * pipelined_miss() * length
                                                  : plain * std::min(condition_, most_habit)));
  }

  Audit::Measure measure(const Vector& taken, const Prediction& right, double noise, double length,
                         bool may_stop) {
    const double miss = norm(taken - right.step);
    const double allowance = allowance_for(miss, noise, length);
    if (miss <= allowance || !may_stop) return {miss, allowance};
    // The noise is that of the whole step, which may be far less sensitive than a part of it.
    const double for_a_part =
        std::max(allowance, std::min(miss, length * std::sqrt(subject_.precision.relative)) / margin);
    for (const Vector& shortened : right.shortened) {
      if (!(norm(taken - shortened) <= for_a_part)) continue;
      is_following_ = subject_.by_cycles;
      return {norm(taken - shortened), for_a_part};
    }
    return {miss, allowance};
  }

  void compare(Vector x, bool is_last) {
    Prediction right = defect_ == 0 ? Prediction{Vector(x.size())} : predictor_->predict(r_);
    is_following_ = is_finite(right.step);  // Else the method breaks down.
    if (!is_following_) return;
    const double noise = noise_.of_step(x_, r_, right);
    // A step that removes the share c of a residual with the relative error η gives the next direction to
    // η / c². Below c = ∛η, it counts as standing still.
    const double least_that_shows =
        right.reach > 0 ? right.reach * std::cbrt(norm(noise_.gap()) / norm(r_)) : 0;
    const bool stands_still = norm(right.step) < least_that_shows;
    const double length = std::max(norm(right.step), least_that_shows);

    Vector r = subject_.b - subject_.a * x;
    Vector taken = x - x_;
    const double defect = defect_of(r);
    constexpr double nearly_solved = 1e-3;
    const bool is_nearly_solved = defect <= nearly_solved * first_defect_;
    if (k_ == 1) walk_.is_near_at_once = is_nearly_solved;
    const auto [miss, allowance] = measure(taken, right, noise, length, is_last || is_nearly_solved);
    walk_.measures.push_back({miss / length, allowance / length});

    // Where the estimate of the noise is not to be trusted, a step may be confirmed, but not accused.
    constexpr double most_for_a_cycle = 1e-6;
    const bool may_accuse =
        told_the_last_ && !noise_.is_saturated() &&
        (!subject_.by_cycles || (!is_nearly_solved && allowance < most_for_a_cycle * length));
    const bool tells = told_the_last_ =
        allowance < useless_share * length && !walk_.solved_at && (may_accuse || miss <= allowance);
    // BiCGSTAB's solvers renew the shadow residual when they lose r[0]'r, and no later step would fit.
    if (!std::isfinite(noise) || (!tells && subject_.family == MethodFamily::bicgstab && defect_ > 0))
      is_following_ = false;
    const bool leaps = !(miss <= leap * allowance) && !(norm(r) <= leap * (norm(r_) + norm(noise_.gap())));
    if (tells ? !(miss <= allowance) : leaps && is_following_) {
      walk_.deviation = {k_, true, r_, taken, taken_before_, std::move(right.step), allowance};
      return;
    }
    if (tells) ++(walk_.checked_through == k_ - 1 ? walk_.checked_through : walk_.told_later);
    if (tells && miss > margin * noise) walk_.growth = std::max(walk_.growth, miss / noise);
    if (!walk_.solved_at && is_rounding(defect)) walk_.solved_at = k_;

    Vector image = r_ - r;
    if (tells && !stands_still) condition_ = std::max(condition_, norm(taken) / norm(image));
    if (noise > 0) habit_ = std::max(habit_, miss / noise);
    const auto shown = stands_still ? std::nullopt : std::optional(taken);
    predictor_->follow(shown);
    noise_.follow(shown, std::move(image), right.step);
    taken_before_ = std::move(taken);
    x_ = std::move(x);
    r_ = std::move(r);
    defect_ = defect;
  }

  bool is_rounding(double defect) const {
    return defect <= useless_share * first_defect_ &&
           defect <= margin * defect_of(Jitter(k_, 0)(Vector(r_.size()), noise_.gap()));
  }

  const Subject& subject_;
  Index steps_;
  bool only_measures_;
  std::unique_ptr<Predictor> predictor_;
  Noise noise_;
  std::optional<Walk> pipelined_;
  Index k_ = 0;  ///< The step under test.
  // From before that step.
  Vector x_;
  Vector r_;
  Vector taken_before_;
  double first_defect_;
  double defect_;
  double habit_ = 0;
  double condition_ = 1;  ///< The greatest |A||t| / |A t| of a step t; the largest entry of A is near 1.
  bool is_following_ = true;
  bool told_the_last_ = true;
  Walk walk_;
};

}  // namespace

Walk walk(const Subject& subject, Index most_steps) {
  return Walker(subject, std::min(subject.steps(), most_steps), false).run();
}

}  // namespace parseval::auditing
