#include "checks/decide/diagnose.hpp"

#include <fmt/core.h>

#include "checks/decide/ladder.hpp"
#include "parseval/numbers/decimal.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

using State = Attempt::State;
using Kind = Diagnosis::Kind;

/// Word operations; 2e9 are about a second.
constexpr double modular_budget = 8e9;
constexpr double exact_budget = 2e9;
constexpr double precision_budget = 8e9;
/// About what an operation costs in MPFR, in operations of the processor.
constexpr double software_slowdown = 50;
/// Work up to which the search for a precision does more than it must.
constexpr double cheap = 2e8;

/// What the claim is where nothing is rounded.
struct Rigorous {
  Attempt result{State::undecided};
  std::string arithmetic;
};

Rigorous without_rounding(const Claim& claim, const Session& original, bool ignores_formats) {
  Session session = original.fresh();
  session.ignores_formats = ignores_formats;
  const auto whole = [&](const Arithmetic& arithmetic) { return evaluate_claim(claim, arithmetic, session); };
  try {
    {
      const WorkBudget budget(modular_budget);
      const Attempt result = modulo_primes(whole, claim, session, 1);
      if (result.state != State::undecided) return {result, "modular"};
    }
    const WorkBudget budget(exact_budget);
    return {whole(exact_arithmetic()), "exact"};
  } catch (const OverBudget&) {
    return {};
  }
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
    const WorkBudget budget(precision_budget);
    try {
      // The processor's other format is cheap, and shows whether formats in software are within reach.
      const Arithmetic& native =
          &format_ == &float64_arithmetic() ? float32_arithmetic() : float64_arithmetic();
      const Attempt other = attempt_in(native);
      if (differs && has_the_same_residual(other))
        same_at = std::minmax(native.precision(), format_.precision());
      if (!miss_.left_range && budget.spent() * software_slowdown > precision_budget) return;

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
  bool holds_at(Index bits) const {
    return holds_in(wide_float_arithmetic(std::min(bits, limits::most_float_bits)));
  }

  void promise(Index bits, Index widest) {
    remedy = fmt::format("{}{} bits meet the tolerance", condition_, bits);
    if (widest > bits) remedy += fmt::format(", as did each wider format that was tried, up to {}", widest);
  }

  /// Rounding errors can cancel by luck at one precision, so its neighbours are tried too.
  bool is_reliable(Index bits, const WorkBudget& budget) {
    Index widest = ladder.bits;
    for (const Index wider :
         {bits + 1, bits + 2, bits + 3, bits + 4, 2 * bits + 1, 4 * bits + 3, 8 * bits + 2}) {
      if (wider > limits::most_float_bits || (wider > bits + 1 && budget.spent() > 10 * cheap)) break;
      if (!holds_at(wider)) return false;
      widest = std::max(widest, wider);
    }
    promise(bits, widest);
    return true;
  }

  void find_enough(const WorkBudget& budget) {
    promise(ladder.bits, 0);
    std::vector<Index> held{ladder.bits};
    Index missed = ladder.bits / 2;
    for (int halvings = 0; halvings < 3; ++halvings) {
      const Index middle = (missed + held.back()) / 2;
      if (holds_at(middle)) {
        held.push_back(middle);
      } else {
        missed = middle;
      }
    }
    held.insert(held.begin(), std::min(ladder.bits + ladder.bits / 4, limits::most_float_bits));
    if (std::none_of(held.rbegin(), held.rend(), [&](Index bits) {
          return (bits <= ladder.bits || holds_at(bits)) && is_reliable(bits, budget);
        }))
      remedy.clear();
  }

  Claim claim_;
  const Arithmetic& format_;
  const Attempt& miss_;
  const Session& session_;
  std::string condition_;
};

std::string lack_of_remedy(const Ladder& ladder) {
  return ladder.end == Ladder::End::holds ? "more bits meet the tolerance only by luck"
         : ladder.bits == 0               ? "no wider format could be tried within the budget of work"
                                          : fmt::format("it still misses at {} bits", ladder.bits);
}

}  // namespace

Diagnosis diagnose(const Claim& claim, const Arithmetic& format, const Attempt& miss,
                   const Session& session) {
  const Rigorous truth = without_rounding(claim, session, false);
  if (truth.result.state == State::undefined || (truth.result.state == State::mistake && miss.fault))
    return {Kind::undefined, truth.result.fault->cause};
  std::string passes =
      truth.result.state == State::holds ? fmt::format("it passes in {} arithmetic", truth.arithmetic) : "";
  std::string fails;
  if (truth.result.state == State::fails) {
    const std::string& instance = truth.result.truth.failure->instance;
    fails = fmt::format("it fails in {} arithmetic too{}", truth.arithmetic,
                        instance.empty() ? "" : ", first at " + instance);
    if (!claim.tolerance) return {Kind::identity_is_false, "the identity is false: " + fails};
    // A stated tolerance claims closeness, and sides that are unequal may well be close.
    if (const Rigorous plain = without_rounding(claim, session, true); plain.result.state == State::holds)
      passes = fmt::format("it passes in {} arithmetic once float64(…) and float32(…) round nothing",
                           plain.arithmetic);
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
