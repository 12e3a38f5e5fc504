#include "checks/decide/attempt/confirm.hpp"

#include <fmt/format.h>

#include <bit>

#include "checks/decide/attempt/ladder.hpp"
#include "checks/decide/attempt/opinion.hpp"
#include "checks/evaluate/compare.hpp"

namespace parseval {
namespace {

using State = Attempt::State;
using By = Confirmation::By;

constexpr Budgets for_the_whole{8e9, 1.5e9, 0};
/// Each comparison in the text has its own, so that a large one cannot shield a small one.
constexpr Budgets for_each_site{1e9, 1e8, 4e9};
/// The part of a site's budget for precision that may go to more bits than an answer needs.
constexpr double share_for_luxury = 0.01;

/// A sampled claim has a hundred trials or more to examine.
Budgets for_one_attempt(const Budgets& all, const Claim& claim) {
  const double share = claim.dependencies.givens.empty() ? 1 : 0.02;
  return {share * all.modular, share * all.exact, share * all.wide};
}

std::string name_of(const Confirmation& source) {
  return source.by == By::prime ? "modulo a prime"
         : source.by == By::exact_numbers
             ? "in exact arithmetic"
             : fmt::format("by the same amount at {} and {} bits", source.bits / 2, source.bits);
}

class Confirmer {
 public:
  Confirmer(const Claim& claim, const Arithmetic& format, Session& session)
      : claim_(claim), format_(format), session_(session) {}

  Attempt run(Attempt pass) {
    const Restore no_review(session_.review, {});
    const Restore no_certificates(session_.definiteness_log, nullptr);
    // The claim as a whole comes first, since a run may have fewer steps without rounding than with it.
    Budgets budgets = for_one_attempt(for_the_whole, claim_);
    const Opinion whole = rigorous_opinion(
        [&](const Arithmetic& arithmetic) { return evaluate_claim(claim_, arithmetic, session_); }, claim_,
        session_, budgets);
    spare_ = budgets.modular;
    if (whole.result.state == State::holds) {
      pass.confirmation = whole.source;
      return pass;
    }
    if (whole.result.state == State::undefined) return Attempt::of(without_rounding(*whole.result.fault));
    if (whole.result.state == State::fails) {
      // What `where defined` skipped may have been undefined by rounding alone.
      const bool of_equation = whole.result.truth.failure->of_equation;
      if (of_equation || pass.skipped_instances > 0)
        return Attempt::of(overturned(pass.truth, whole, of_equation));
    }

    // Orders and counts are about the computed numbers, and stay so. The rest is examined one by one.
    session_.review = [this](const Comparison& comparison, Truth truth) {
      return review(comparison, std::move(truth));
    };
    Attempt result = evaluate_claim(claim_, format_, session_);
    if (result.state == State::holds) result.confirmation = weakest_;
    return result;
  }

 private:
  static Fault without_rounding(Fault fault) {
    fault.cause.insert(0, "without rounding this is undefined: ");
    return fault;
  }

  static Truth overturned(Truth close, const Opinion& opinion, bool of_equation) {
    Evidence evidence = *opinion.result.truth.failure;
    evidence.residual.reset();
    evidence.of_equation = of_equation;
    evidence.refuted = name_of(opinion.source);
    close.holds = false;
    close.failure = std::make_shared<const Evidence>(std::move(evidence));
    return close;
  }

  /// Half the bits are left to rounding, and the tolerance takes the other half.
  Opinion opinion_from_precision(const Subject& subject, double& budget) {
    const auto with_half_the_bits = [&](const Arithmetic& wide) {
      const Restore tolerance(session_.tolerance, dyadic(1, -wide.precision() / 2));
      const Restore absolute(session_.absolute_allowed, true);
      return subject(wide);
    };
    const double reserve = (1 - share_for_luxury) * for_one_attempt(for_each_site, claim_).wide;
    const auto first_bits =
        static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(4 * format_.precision())));
    Ladder ladder;
    const bool sufficed = spend(budget, [&](const WorkBudget& meter) {
      ladder = widen(with_half_the_bits,
                     {first_bits, [&](Ladder::End) { return budget - meter.spent() > reserve; }});
    });
    if (ladder.end != Ladder::End::open) return {{By::precision, ladder.bits}, ladder.last};
    if (!sufficed) return {};
    return {{By::nothing, 0,
             ladder.last.fault ? "with more bits, " + ladder.last.fault->cause : "more bits settle nothing"}};
  }

  Truth review(const Comparison& comparison, Truth truth) {
    if (&comparison.context.arithmetic() != &format_) return truth;
    weakest_.beside_orders = weakest_.beside_orders || !truth.worst;
    if (!truth.holds || !truth.worst) return truth;

    const Restore dimension(session_.dimension, session_.dimension);
    const auto subject = [&](const Arithmetic& arithmetic) {
      try {
        return Attempt::of(comparison.decide_in(arithmetic));
      } catch (const Fault& fault) {
        return Attempt::of(fault);
      }
    };
    Budgets& budgets =
        budgets_.try_emplace(comparison.site(), for_one_attempt(for_each_site, claim_)).first->second;
    const double own = std::exchange(budgets.modular, budgets.modular + spare_);
    Opinion opinion = rigorous_opinion(subject, claim_, session_, budgets);
    spare_ = std::max(0.0, budgets.modular - own);
    budgets.modular -= spare_;
    if (opinion.result.state == State::undefined) throw without_rounding(*opinion.result.fault);
    if (opinion.result.state != State::holds && opinion.result.state != State::fails)
      opinion = opinion_from_precision(subject, budgets.wide);
    if (opinion.result.state == State::fails)
      return overturned(std::move(truth), opinion, comparison.kind != Comparison::Kind::order);
    weakest_.include(opinion.source);
    return truth;
  }

  const Claim& claim_;
  const Arithmetic& format_;
  Session& session_;
  std::map<const Expr*, Budgets> budgets_;
  double spare_ = 0;  ///< What the whole left of its work modulo a prime; the sites use that first.
  Confirmation weakest_;
};

}  // namespace

Attempt confirmed(Attempt pass, const Claim& claim, const Arithmetic& format, Session& session) {
  return Confirmer(claim, format, session).run(std::move(pass));
}

}  // namespace parseval
