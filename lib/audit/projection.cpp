// CG, steepest descent, MINRES, GMRES and LSQR differ in three things: where a new direction comes from, in
// which inner product it is made orthogonal to earlier steps, and to how many. Each then minimizes along it.
#include <deque>

#include "parseval/audit/predictor.hpp"

namespace parseval::auditing {
namespace {

class Projection final : public Predictor {
 public:
  using Predictor::Predictor;

  Prediction predict(const Vector& residual) override {
    const Vector r = seen(residual);
    if (!subject.by_cycles) return next_step(r);
    // The solver shows no step inside a cycle.
    Prediction whole{Vector(subject.start.size())};
    Vector rest = r;
    do {
      const Prediction inner = next_step(rest);
      const Vector& step = inner.step;
      if (!is_finite(step)) break;
      whole.shortened.push_back(whole.step += step);
      rest -= image_of(
          jitter(step, Vector(subject.precision.epsilon * norm(step) / std::sqrt(step.size()), step.size())));
      // The residual is the better source of the next direction, where it has changed by much.
      remember(norm(step) > inner.reach / 3 ? std::optional(step) : std::nullopt);
    } while (!earlier_.empty() && std::ssize(earlier_) < std::ssize(r));
    return whole;
  }

  void follow(const std::optional<Vector>& step) override { subject.by_cycles ? forget() : remember(step); }

  std::unique_ptr<Predictor> disturbed(Jitter own) const override {
    auto other = std::make_unique<Projection>(subject, own);
    if (subject.family == MethodFamily::gmres && !subject.by_cycles) other->leader_ = this;
    return other;
  }

 private:
  /// A disturbed run of GMRES keeps so many steps. For what the older ones take from a new direction, it asks
  /// its leader: to go through them all again would cost most of the audit's time and memory.
  static constexpr Index kept_by_followers = 8;

  /// The inner product of this direction with another is test'·image_of(other).
  struct Direction {
    Vector along;
    Vector test;
    double square;
  };

  Vector seen(const Vector& residual) const {
    return subject.from_the_left ? subject.preconditioned(residual) : residual;
  }
  Vector image_of(const Vector& x) const { return seen(subject.a * x); }
  Vector source_in(const Vector& r) const {
    return subject.from_the_left
               ? r
               : subject.preconditioned(subject.family == MethodFamily::lsqr ? subject.a_transposed * r : r);
  }
  Vector weighted(const Vector& r) const {
    return subject.family == MethodFamily::minres ? subject.preconditioned(r) : r;
  }

  Direction direction(Vector along) {
    const Vector image = image_of(along);
    Vector test = minimizes_energy(subject.family) ? along : weighted(image);
    const double square = jitter.dot(test, image);
    return {std::move(along), std::move(test), square};
  }

  void orthogonalize(Vector& p, double length) {
    const Index wanted = subject.family == MethodFamily::steepest ? 0
                         : subject.family == MethodFamily::gmres  ? subject.restart
                         : stood_still_                           ? 2
                                                                  : 1;
    const auto last = [&](Index count) {
      return earlier_.end() - std::min<Index>({count, wanted, std::ssize(earlier_)});
    };
    const auto first = last(wanted);
    const auto recent = last(kept_by_followers);
    if (leader_ != nullptr && leader_->old_share_.size() > 0) p -= length * leader_->old_share_;
    old_share_.resize(first == recent ? 0 : p.size());
    for (int pass = 0; first != earlier_.end() && pass < (stood_still_ ? 2 : 1); ++pass) {
      const Vector image = image_of(p);
      const auto share_of = [&](const Direction& old) { return jitter.dot(old.test, image) / old.square; };
      if (first != recent) {
        Vector sum(p.size());
        for (auto old = first; old != recent; ++old) sum += share_of(*old) * old->along;
        p -= sum;
        old_share_ += sum / length;
      }
      for (auto old = recent; old != earlier_.end(); ++old) p -= share_of(*old) * old->along;
    }
  }

  Prediction next_step(const Vector& r) {
    // After a step of length zero the residual has nothing new, so the Krylov space grows by A itself.
    Vector p = source_in(stood_still_ ? image_of(earlier_.back().along) : r);
    p *= std::ldexp(1, -exponent_of(p));
    const double length_before = norm(p);
    orthogonalize(p, length_before);
    latest_ = direction(std::move(p));
    Prediction prediction{jitter.dot(latest_.test, r) / latest_.square * latest_.along,
                          latest_.square / (length_before * length_before)};
    const double length = norm(latest_.along);
    const bool may_stand_still =
        subject.family == MethodFamily::minres || subject.family == MethodFamily::gmres;
    if (may_stand_still && length > std::sqrt(subject.precision.relative) * length_before)
      prediction.reach = length * std::sqrt(std::abs(dot(r, weighted(r)) / latest_.square));
    return prediction;
  }

  void remember(const std::optional<Vector>& step) {
    stood_still_ = !step;
    earlier_.push_back(step ? direction(*step) : std::move(latest_));
    const Index kept = subject.family != MethodFamily::gmres ? 2
                       : leader_ != nullptr                  ? kept_by_followers
                                                             : subject.restart;
    if (std::ssize(earlier_) > kept) earlier_.pop_front();
    if (++taken_ == subject.restart) forget();
  }
  void forget() {
    earlier_.clear();
    stood_still_ = false;
    taken_ = 0;
  }

  std::deque<Direction> earlier_;
  Direction latest_;
  const Projection* leader_ = nullptr;
  Vector
      old_share_;  ///< What the steps that no follower keeps took from the latest direction, over its length.
  bool stood_still_ = false;
  Index taken_ = 0;  ///< In this cycle.
};

}  // namespace

std::unique_ptr<Predictor> projection_predictor(const Subject& subject) {
  return std::make_unique<Projection>(subject);
}

}  // namespace parseval::auditing
