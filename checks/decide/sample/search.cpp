#include "checks/decide/sample/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "checks/decide/attempt/certify.hpp"
#include "checks/decide/attempt/finding.hpp"
#include "checks/decide/sample/climb.hpp"
#include "checks/decide/sample/counterexample.hpp"
#include "checks/decide/sample/shrink.hpp"
#include "parseval/numbers/decimal.hpp"
#include "parseval/numbers/wide_float.hpp"
#include "parseval/runtime/activity.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using State = Attempt::State;

constexpr Index fewest_for_refute = 20'000;
constexpr Index most_by_default = 30'000;
/// Word operations for the trials after the opening; about a tenth of a second.
constexpr double default_budget = 6e7;
/// The same for the climb, whose steps cost about what generic trials do.
constexpr double climbing_budget = 2.4e8;
constexpr Index most_climbing_steps = 12'000;
constexpr Index fewest_that_count = 10;
constexpr Index none = std::numeric_limits<Index>::max();

/// The earliest trial of some sort.
struct Earliest {
  Index trial = none;
  Givens givens;
  Attempt result;

  explicit operator bool() const { return trial != none; }
};

/// What a run of consecutive trials found.
struct Ledger {
  Index tried = 0;
  Index counted = 0;
  Index generic = 0;
  Index vacuous = 0;
  Index undefined = 0;
  Index skipped_instances = 0;
  Earliest decisive;  ///< A false claim or a mistake; the run ends there.
  Earliest doubtful;  ///< Undefined or undecided.
  Attempt worst;      ///< Among those that hold: the largest residual.
  Tightness tightness;
  Footholds footholds;

  void enter(Index trial, bool is_generic, Attempt result, const Slacks& slacks, const Claim& claim,
             bool is_rigorous, const Session& session) {
    ++tried;
    const bool skipped = result.state == State::undefined && claim.skips_undefined();
    undefined += result.state == State::undefined ? 1 : 0;
    skipped_instances += result.skipped_instances;
    vacuous += result.state == State::vacuous ? 1 : 0;
    if (result.state == State::holds) {
      ++counted;
      generic += is_generic ? 1 : 0;
      keep_worst(std::move(result));
      tightness.include(slacks.tightness);
      footholds.enter(trial, slacks, session);
    } else if (result.state == State::fails || result.state == State::mistake ||
               (!is_rigorous && result.state == State::derailed)) {
      decisive = {trial, session.givens, std::move(result)};
    } else if (result.fault && !skipped && !doubtful) {
      doubtful = {trial, session.givens, std::move(result)};
    }
  }

  void keep_worst(Attempt result) {
    result.way.clear();  // Each trial has its own.
    if (worst.confirmation && result.confirmation) result.confirmation->include(*worst.confirmation);
    const auto weakest = result.confirmation ? result.confirmation : worst.confirmation;
    if (!worst.truth.worst ||
        (result.truth.worst && *result.truth.worst->residual > *worst.truth.worst->residual))
      worst = std::move(result);
    worst.confirmation = weakest;
  }

  void append(Ledger later) {
    tried += later.tried;
    counted += later.counted;
    generic += later.generic;
    vacuous += later.vacuous;
    undefined += later.undefined;
    skipped_instances += later.skipped_instances;
    tightness.include(later.tightness);
    footholds.append(later.footholds);
    decisive = std::move(later.decisive);
    if (!doubtful) doubtful = std::move(later.doubtful);
    if (later.counted > 0) keep_worst(std::move(later.worst));
  }
};

class Searcher {
 public:
  Searcher(const Claim& claim, const ArithmeticChoice& choice, Session& session, const SearchOptions& options)
      : claim_(claim),
        choice_(choice),
        session_(session),
        options_(options),
        refuting_(claim.statement.kind == Statement::Kind::refute) {}

  Finding run() {
    const auto& givens = claim_.dependencies.givens;
    exhaustive_ = std::all_of(givens.begin(), givens.end(), [&](std::size_t slot) {
      return session_.program.definitions()[slot].family->kind == Family::Kind::range;
    });
    if (exhaustive_) {
      try_all();
    } else {
      sample();
    }
    Finding finding = ledger_.decisive ? about_decisive() : about_the_rest();
    finding.search = Search{ledger_.tried, ledger_.counted, ledger_.undefined, {}, {}};
    add_slack(finding);
    for (const Expr* condition : claim_.conditions())
      finding.search->conditions.push_back(compact_text(condition->where));
    if (claim_.statement.where_defined) finding.search->conditions.emplace_back("defined");
    if (!finding.search->conditions.empty()) {
      const Index met = ledger_.counted + (ledger_.decisive.result.state == State::fails ? 1 : 0);
      std::string skipped =
          ledger_.undefined == 0 ? "" : fmt::format("; {} were undefined", ledger_.undefined);
      if (ledger_.skipped_instances > 0) skipped += "; " + skipped_text(ledger_.skipped_instances);
      finding.details.push_back(fmt::format("where {}: met by {} of {} trials{}",
                                            fmt::join(finding.search->conditions, ", "), met, ledger_.tried,
                                            skipped));
    }
    return finding;
  }

 private:
  bool climbs() const { return options_.climbs && !exhaustive_; }

  template <class Assign>
  void try_one(Index trial, bool generic, Session& session, Ledger& ledger, Assign assign) const {
    Attempt result;
    Slacks slacks;
    try {
      if (!assign()) return;
      std::tie(result, slacks) = climbs() ? measured_attempt(claim_, choice_, session)
                                          : std::pair(attempt(claim_, choice_, session), Slacks());
    } catch (const Fault& fault) {
      result = {fault.kind == Fault::Kind::mistake ? State::mistake : State::undecided, {}, fault};
    }
    ledger.enter(trial, generic, std::move(result), slacks, claim_, choice_.is_rigorous, session);
  }

  /// An odometer over the ranges; a later range may depend on an earlier one.
  void try_all() {
    std::vector<Range> wheels;  // `first` is the present value.
    for (Index trial = 0; !ledger_.decisive; ++trial) {
      std::size_t next = 0;
      const auto from_range = [&](Range range, std::size_t) {
        if (next == wheels.size()) wheels.push_back(range);
        return wheels[next++].first;
      };
      try_one(trial, true, session_, ledger_, [&] {
        return assign_givens(claim_, session_, {from_range, {}});
      });
      while (!wheels.empty() && wheels.back().first == wheels.back().last) wheels.pop_back();
      if (wheels.empty()) return;
      ++wheels.back().first;
    }
  }

  void try_sample(Index trial, Session& session, Ledger& ledger) const {
    try_one(trial, Trials::style_of(trial) == Trials::Style::generic, session, ledger,
            [&] { return trials_->assign(trial, session); });
  }

  void sample() {
    trials_.emplace(claim_, session_);
    double cost = 0;  // Of an average trial after the opening.
    double generic_cost = 0;
    for (Index trial = 0; trial < Trials::opening && !ledger_.decisive; ++trial) {
      const WorkBudget meter(std::numeric_limits<double>::infinity());
      try_sample(trial, session_, ledger_);
      const bool computes_constants = trial == 0;
      if (!computes_constants)
        cost += meter.spent() * Trials::later_share(Trials::style_of(trial)) * 4 / Trials::opening;
      if (Trials::style_of(trial) == Trials::Style::generic)
        generic_cost += meter.spent() * 4 / Trials::opening;
    }
    const Index affordable =
        std::min(Trials::opening + static_cast<Index>(default_budget / (cost + 1)), most_by_default);
    const Index wanted =
        std::max(options_.trials.value_or(affordable), refuting_ ? fewest_for_refute : Trials::opening);

    // Draws for which a family is empty are no trials, and are made up for, within reason.
    for (Index done = Trials::opening; ledger_.tried < wanted && done < 10 * wanted && !ledger_.decisive;) {
      const Index batch = std::min({wanted - ledger_.tried, 4 * done, Index{1} << 16});
      const Index parts = std::clamp<Index>(batch / 8, 1, 32);
      std::vector<Ledger> ledgers(parts);
      std::atomic<Index> first_decisive = none;
      parallel_for(parts, static_cast<double>(batch) * cost, [&](Index part) {
        Session own(session_.program, session_.files, session_.interpret);
        for (Index trial = done + batch * part / parts;
             trial < done + batch * (part + 1) / parts && trial < first_decisive; ++trial) {
          try_sample(trial, own, ledgers[part]);
          if (!ledgers[part].decisive) continue;
          for (Index seen = first_decisive;
               trial < seen && !first_decisive.compare_exchange_weak(seen, trial);) {
          }
        }
      });
      for (auto part = ledgers.begin(); part != ledgers.end() && !ledger_.decisive; ++part)
        ledger_.append(std::move(*part));
      done += batch;
    }
    if (ledger_.decisive) return;
    // Whoever asks for more trials than the default gets a longer climb too.
    const Index steps = std::clamp(static_cast<Index>(climbing_budget / (generic_cost + 1)), Trials::opening,
                                   most_climbing_steps);
    climb_on(std::max(steps, options_.trials.value_or(0) / 4), generic_cost);
  }

  void climb_on(Index steps, double cost) {
    Summit summit = climb(claim_, choice_, session_, ledger_.footholds, steps, cost);
    ledger_.tightness.include(summit.tightness);
    if (!summit.decisive) return;
    found_by_climbing_ = true;
    ledger_.decisive = {ledger_.tried, std::move(*summit.decisive), std::move(summit.result)};
  }

  void add_slack(Finding& finding) const {
    const Tightness& least = ledger_.tightness;
    if (ledger_.decisive || (!least.attained && !least.above_zero)) return;
    const std::string above_zero = least.above_zero ? decimal_text(exact_value(*least.above_zero), 2) : "";
    finding.search->least_slack = least.attained ? "0" : above_zero;
    finding.details.push_back(
        fmt::format("least slack found: {}{}", finding.search->least_slack,
                    least.attained && least.above_zero ? ", and " + above_zero + " where it is not 0" : ""));
  }

  void restore(const Givens& givens) {
    session_.forget();
    session_.givens = givens;
  }

  static void add_values(Finding& finding, std::string_view heading, const std::vector<NamedValue>& givens) {
    std::vector<std::string> lines{std::string(heading)};
    for (const NamedValue& given : givens) lines.push_back(fmt::format("  {} = {}", given.name, given.shown));
    if (lines.size() > 1) finding.details.insert(finding.details.begin(), lines.begin(), lines.end());
  }

  Finding about_decisive() {
    restore(ledger_.decisive.givens);
    Attempt result = ledger_.decisive.result;
    if (result.state == State::mistake) {
      Finding finding = finding_of(*result.fault, choice_.name);
      add_values(finding, "in the trial with", given_values(claim_, session_));
      return finding;
    }
    claim_.announce(with_counterexample(finding_of(claim_, choice_, result)));
    // Shrinking a floating-point miss could trade a false claim for mere rounding.
    if (!exhaustive_ && choice_.is_rigorous) shrink(claim_, choice_, *trials_, session_);
    DefinitenessLog decisions(options_.certificate_bytes.value_or(0));
    const Restore logging(session_.definiteness_log, options_.certificate_bytes ? &decisions : nullptr);
    if (choice_.is_rigorous) result = attempt(claim_, choice_, session_);
    Finding finding = finding_of(claim_, choice_, result);
    if (needs_diagnosis(finding)) add_diagnosis(finding, claim_, *choice_.arithmetic, result, session_);
    certify(decisions, claim_.statement.name, finding);
    return with_counterexample(std::move(finding));
  }

  Finding with_counterexample(Finding finding) const {
    finding.summary += found_by_climbing_ ? fmt::format(", found by climbing after {} trials", ledger_.tried)
                                          : fmt::format(", in trial {}", ledger_.tried);
    finding.counterexample = given_values(claim_, session_);
    add_values(finding, choice_.is_rigorous ? "counterexample:" : "with", finding.counterexample);
    if (options_.counterexample_folder)
      finding.counterexample_case = counterexample_case(
          claim_, choice_, session_.program, finding.counterexample, *options_.counterexample_folder);
    if (std::ssize(finding.counterexample_case) > limits::case_file_bytes) {
      finding.counterexample_case.clear();
      finding.details.emplace_back("it is too large for a case file; the JSON report has it whole");
    }
    return finding;
  }

  Finding about_the_rest() {
    if (ledger_.counted == 0 && ledger_.vacuous == ledger_.tried && ledger_.tried > 0)
      return finding_of(claim_, choice_, {State::vacuous});
    if (ledger_.tried == 0)
      return finding_of(Fault(claim_.statement.claim,
                              "the givens of this claim have no values: a range or a family is empty"),
                        choice_.name);
    Finding finding;
    finding.arithmetic = choice_.name;
    finding.verdict = Verdict::undecided;
    if (ledger_.doubtful && (!refuting_ || exhaustive_)) {
      restore(ledger_.doubtful.givens);
      const bool undefined = ledger_.doubtful.result.state == State::undefined;
      finding.summary =
          undefined ? "undefined on a trial, which may be the counterexample; where defined skips such trials"
                    : "undecided on a trial";
      finding.details = {ledger_.doubtful.result.fault->headline()};
      add_values(finding, "with", given_values(claim_, session_));
    } else if (refuting_ && !exhaustive_) {
      finding.summary = fmt::format("no counterexample in {} trials", ledger_.tried);
    } else if (ledger_.counted < (exhaustive_ ? 1 : fewest_that_count) || ledger_.generic == 0) {
      finding.summary = fmt::format(
          "{} of {} trials met the conditions and made a comparison, {} of them with generic values; "
          "equations among the givens are for prove",
          ledger_.counted, ledger_.tried, ledger_.generic);
    } else {
      finding = finding_of(claim_, choice_, ledger_.worst);
      finding.summary = fmt::format("{}{} {}: {}", exhaustive_ ? "all " : "sampled, ", ledger_.counted,
                                    exhaustive_ ? "cases" : "trials", finding.summary);
      if (!refuting_ && (!exhaustive_ || finding.strength == "exact"))
        finding.strength = exhaustive_ ? "exhaustive" : "sampled";
    }
    return finding;
  }

  const Claim& claim_;
  const ArithmeticChoice& choice_;
  Session& session_;
  const SearchOptions& options_;
  bool refuting_;
  bool exhaustive_ = false;
  std::optional<Trials> trials_;
  Ledger ledger_;
  bool found_by_climbing_ = false;
};

}  // namespace

Finding search(const Claim& claim, const ArithmeticChoice& choice, Session& session,
               const SearchOptions& options) {
  return Searcher(claim, choice, session, options).run();
}

std::vector<NamedValue> given_values(const Claim& claim, const Session& session) {
  std::vector<NamedValue> values;
  for (const std::size_t slot : claim.dependencies.definitions) {
    if (const Value* value = session.given(slot))
      values.push_back(named_value(session.program.definitions()[slot].name, *value));
  }
  return values;
}

}  // namespace parseval
