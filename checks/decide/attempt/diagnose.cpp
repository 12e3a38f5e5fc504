#include "checks/decide/attempt/diagnose.hpp"

#include <fmt/format.h>

#include "checks/decide/attempt/ladder.hpp"
#include "checks/decide/attempt/opinion.hpp"
#include "parseval/numbers/decimal.hpp"

namespace parseval {
namespace {

using State = Attempt::State;
using Kind = Diagnosis::Kind;

constexpr Budgets for_a_diagnosis{8e9, 2e9, 8e9};
/// About what an operation costs in MPFR, in operations of the processor.
constexpr double software_slowdown = 50;
/// Work up to which the search for a precision does more than it must.
constexpr double cheap = 2e8;

Opinion without_rounding(const Claim& claim, const Session& original, bool ignores_formats) {
  Session session = original.fresh();
  session.ignores_formats = ignores_formats;
  Budgets budgets = for_a_diagnosis;
  return rigorous_opinion(
      [&](const Arithmetic& arithmetic) { return evaluate_claim(claim, arithmetic, session); }, claim,
      session, budgets);
}

std::string_view arithmetic_of(const Opinion& opinion) {
  return opinion.source.by == Confirmation::By::prime ? "modular" : "exact";
}

/// What wider formats make of a miss, with its tolerance held fixed.
class Widening {
 public:
  Widening(const Claim& claim, const Arithmetic& format, const Attempt& miss, const Session& session)
      : claim_(claim), format_(format), miss_(miss), session_(session) {
    if (claim.tolerance) return;
    // The default would shrink with the precision. What is tried is what the message spells.
    const std::string spelt = decimal_text(
        miss.truth.worst ? miss.truth.worst->tolerance : format.default_tolerance(session.dimension), 2);
    claim_.tolerance = parse_decimal(spelt).value().value();
    condition_ = fmt::format("if the claim says within {}, ", spelt);
  }

  /// `differs`: the sides are known to be unequal, so the miss itself may serve as the first rung.
  void run(bool differs) {
    const WorkBudget budget(for_a_diagnosis.wide);
    try {
      // The processor's other format is cheap, and shows whether formats in software are within reach.
      const Arithmetic& native =
          &format_ == &float64_arithmetic() ? float32_arithmetic() : float64_arithmetic();
      const Attempt other = attempt_in(native);
      if (differs && has_the_same_residual(other))
        same_at = std::minmax(native.precision(), format_.precision());
      if (!miss_.left_range && budget.spent() * software_slowdown > for_a_diagnosis.wide) return;

      if (const Arithmetic* wider = format_.with_wider_range();
          miss_.left_range && wider != nullptr && holds_in(*wider)) {
        remedy = fmt::format(
            "{}, with the same precision and a wider range of exponents, meets the tolerance", wider->name());
        return;
      }
      const auto is_cheap = [&](Ladder::End end) {
        return end == Ladder::End::settled_miss && budget.spent() < cheap;
      };
      ladder = widen([&](const Arithmetic& wide) { return attempt_in(wide); },
                     {2 * format_.precision(), is_cheap, differs ? std::optional(miss_) : std::nullopt});
      if (ladder.bits > 0) same_at.reset();
      if (ladder.end == Ladder::End::settled_miss) same_at = {ladder.bits / 2, ladder.bits};
      if (ladder.end == Ladder::End::holds) find_enough(budget);
    } catch (const OverBudget&) {  // What has been confirmed so far stands.
    }
    if (const auto bits = least_safe()) {
      remedy = fmt::format("{}{} bits meet the tolerance", condition_, *bits);
      if (const Index widest = tried_.rbegin()->first; widest > *bits)
        remedy += fmt::format(", as did each wider format that was tried, up to {}", widest);
    }
  }

  /// Two precisions at which it misses alike, where no wider one says otherwise.
  std::optional<std::pair<Index, Index>> same_at;
  Ladder ladder;
  /// What was seen to meet the tolerance; empty if nothing was, or only by luck.
  std::string remedy;

 private:
  /// In a session of its own, which frees its memory.
  Attempt attempt_in(const Arithmetic& wide) const {
    Session session = session_.fresh();
    return evaluate_claim(claim_, wide, session);
  }
  bool has_the_same_residual(const Attempt& other) const {
    if (!other.truth.worst || !miss_.truth.worst || other.state != State::fails) return false;
    const Rational& residual = *miss_.truth.worst->residual;
    return 100 * abs(*other.truth.worst->residual - residual) < residual;
  }
  bool holds_in(const Arithmetic& wide) const { return attempt_in(wide).state == State::holds; }
  bool holds_at(Index bits) {
    bits = std::min(bits, limits::most_float_bits);
    if (!tried_.contains(bits)) tried_.emplace(bits, holds_in(wide_float_arithmetic(bits)));
    return tried_[bits];
  }

  /// The fewest bits that met the tolerance, with no miss at more.
  std::optional<Index> least_safe() const {
    std::optional<Index> least;
    for (auto at = tried_.rbegin(); at != tried_.rend() && at->second; ++at) least = at->first;
    return least;
  }

  void find_enough(const WorkBudget& budget) {
    tried_[ladder.bits] = true;
    Index missed = ladder.bits / 2;
    for (int halvings = 0; halvings < 3; ++halvings) {
      const Index middle = (missed + *least_safe()) / 2;
      if (!holds_at(middle)) missed = middle;
    }
    // Rounding errors can cancel by luck at one precision, so its neighbours are tried too.
    for (int round = 0; round < 3; ++round) {
      if (!least_safe() && !holds_at(tried_.rbegin()->first * 9 / 8)) break;
      const Index bits = *least_safe();
      std::vector<Index> wider{2 * bits + 1, 4 * bits + 3, 8 * bits + 2};
      for (Index more = 2; more <= 16; ++more) wider.push_back(bits + more);
      const auto holds_or_is_dear = [&](Index more) { return budget.spent() > 10 * cheap || holds_at(more); };
      if (holds_at(bits + 1) && std::all_of(wider.begin(), wider.end(), holds_or_is_dear)) return;
    }
    tried_.clear();
  }

  Claim claim_;
  const Arithmetic& format_;
  const Attempt& miss_;
  const Session& session_;
  std::string condition_;
  std::map<Index, bool> tried_;  ///< Whether so many bits met the tolerance.
};

std::string lack_of_remedy(const Ladder& ladder) {
  return ladder.end == Ladder::End::holds ? "more bits meet the tolerance only by luck"
         : ladder.bits == 0               ? "no wider format could be tried within the budget of work"
                                          : fmt::format("it still misses at {} bits", ladder.bits);
}

}  // namespace

Diagnosis diagnose(const Claim& claim, const Arithmetic& format, const Attempt& miss,
                   const Session& session) {
  const Opinion truth = without_rounding(claim, session, false);
  if (truth.result.state == State::undefined || (truth.result.state == State::mistake && miss.fault))
    return {Kind::undefined, truth.result.fault->cause};
  std::string passes = truth.result.state == State::holds
                           ? fmt::format("it passes in {} arithmetic", arithmetic_of(truth))
                           : "";
  std::string fails;
  if (truth.result.state == State::fails) {
    const std::string& instance = truth.result.truth.failure->instance;
    fails = fmt::format("it fails in {} arithmetic too{}", arithmetic_of(truth),
                        instance.empty() ? "" : ", first at " + instance);
    if (!claim.tolerance) return {Kind::identity_is_false, "the identity is false: " + fails};
    // A stated tolerance claims closeness, and sides that are unequal may well be close.
    if (const Opinion plain = without_rounding(claim, session, true); plain.result.state == State::holds)
      passes = fmt::format("it passes in {} arithmetic once float64(…) and float32(…) round nothing",
                           arithmetic_of(plain));
  }

  Widening wider(claim, format, miss, session);
  wider.run(!fails.empty());
  const Ladder& ladder = wider.ladder;
  if (!passes.empty())
    return {Kind::rounding, fmt::format("it holds and this is rounding: {}; {}", passes,
                                        wider.remedy.empty() ? lack_of_remedy(ladder) : wider.remedy)};
  if (!wider.remedy.empty())
    return {Kind::rounding,
            "it holds and this is rounding, to judge by a residual that shrinks in a wider format: " +
                wider.remedy};
  if (wider.same_at) {
    const std::string stays = fmt::format("a residual that stays the same at {} and {} bits",
                                          wider.same_at->first, wider.same_at->second);
    return {Kind::identity_is_false,
            fails.empty() ? "the identity is false, to judge by " + stays
                          : fmt::format("the identity is false: {}; nor is it this close, to judge by {}",
                                        fails, stays)};
  }
  return {
      Kind::unknown,
      fmt::format("the cause is unknown: {}{}",
                  fails.empty() ? "" : "without rounding the sides are unequal, but they may be this close; ",
                  lack_of_remedy(ladder))};
}

}  // namespace parseval
