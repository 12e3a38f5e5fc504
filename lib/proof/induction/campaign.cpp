#include "parseval/proof/induction/campaign.hpp"

#include "parseval/proof/induction/invariants.hpp"
#include "parseval/proof/induction/lemmas.hpp"
#include "parseval/proof/induction/statements.hpp"

namespace parseval {
namespace {

using Json = CertificateJson;
using Stage = Candidate::Stage;
using Tier = Candidate::Tier;

/// An index that a sum depends on gets a low value, so that most levels lie above it.
Valuation specimen_values(const Resources& resources, const Zone& zone, Place horizon) {
  Valuation low;
  for (const Rule* rule : resources.rules) {
    for (const Variable variable : captured_by(*rule)) {
      constexpr Index wanted = 3;
      if (variable != horizon.variable && !resources.workshop.arithmetic.sizes().contains(variable) &&
          zone.least({variable}) <= wanted && zone.most(horizon, {variable}) == Zone::unbounded &&
          low.empty())
        low[variable] = wanted;
    }
  }
  return resources.workshop.specimen.completed(low, zone);
}

class Campaign {
 public:
  Campaign(Resources resources, const Theory& theory, SpareNames& names, Index gap, const Zone& zone,
           Place horizon, Findings& findings)
      : resources_(std::move(resources)),
        goals_(resources_, names, gap),
        zone_(zone),
        levels_{names.index(0), names.index(1), horizon, specimen_values(resources_, zone, horizon)},
        findings_(findings) {
    for (const Assertion& hypothesis : resources_.conjecture.hypotheses)
      resources_.hypotheses.push_back(
          {hypothesis, Fact::Kind::hypothesis, static_cast<int>(resources_.hypotheses.size()) + 1});
    for (Candidate& candidate : stated_candidates(resources_, theory, levels_, zone))
      add(std::move(candidate));
    resources_.guess = [this] { guess(); };
  }

  std::optional<Argument> run() {
    // Other proofs take the terms of these for granted, so they are settled first.
    for (bool is_open = true; std::exchange(is_open, false);) {
      for (Candidate& candidate : resources_.candidates) {
        if (candidate.stage != Stage::defined || candidate.proof || candidate.has_failed) continue;
        prove(candidate);
        is_open = true;
      }
    }
    for (;;) {
      if (!main_) main_ = prove_claim({zone_});
      if (!main_) return give_up();
      const std::vector<Candidate*> cited = cited_facts();
      const auto open =
          std::find_if(cited.begin(), cited.end(), [](const Candidate* one) { return !one->proof; });
      if (open == cited.end()) return with_facts(cited);
      prove(**open);
    }
  }

 private:
  /// After the guesses that failed, those that were never needed.
  std::nullopt_t give_up() {
    for (const Candidate& candidate : resources_.candidates) {
      if (candidate.is_guessed && candidate.tier == Tier::guessed)
        findings_.unproved.push_back(assertion_text(candidate.says, resources_.workshop));
    }
    return std::nullopt;
  }

  void add(Candidate candidate) {
    candidate.is_guessed = candidate.tier >= Tier::guessed;
    // Among equals: what the user has stated, then zero scalars, and then as they were found.
    const bool is_scalar_zero = candidate.says.left.is_scalar() && !candidate.says.right;
    const double among_equals = candidate.tier <= Tier::stated ? 0 : is_scalar_zero ? 1e-5 : 2e-5;
    candidate.moment += among_equals + 1e-9 * static_cast<double>(resources_.candidates.size());
    resources_.candidates.push_back(std::move(candidate));
  }

  void guess() {
    if (phrases_ || resources_.timing.running().empty()) return;
    phrases_.emplace(resources_.workshop, resources_.conjecture, resources_.timing, levels_);
    const Relation relation = resources_.conjecture.claim.relation;
    const bool is_order = relation != Relation::equal && relation != Relation::defined;
    bool signs = is_order;
    for (const Rule* rule : resources_.rules) {
      for (const Matrix& formula : formulas_of(*rule))
        for_each_part(formula, [&](const Matrix& part) {
          signs = signs || term_of(part).kind == Term::Kind::pseudoinverse;
        });
    }
    Symbols symbols(resources_.workshop, {}, {});
    std::vector<Polynomial> seen(1);
    for (Guess& guessed : guess_invariants(*phrases_, is_order && resources_.conjecture.claim.left.is_scalar()
                                                          ? Signed::products
                                                      : signs ? Signed::terms
                                                              : Signed::nothing)) {
      // A scalar may have been found from both ends.
      const Polynomial value = symbols.expanded(guessed.says.difference());
      const bool is_equation = guessed.says.relation == Relation::equal;
      if (is_equation && std::any_of(seen.begin(), seen.end(),
                                     [&](const Polynomial& other) { return other.terms == value.terms; }))
        continue;
      if (is_equation) seen.push_back(value);
      const double moment = resources_.timing.delay(guessed.says.difference(), levels_.j).value_or(0);
      add({{std::move(guessed.says)},
           guessed.is_minor ? Tier::minor : Tier::guessed,
           Stage::induction,
           std::max(moment, 0.0),
           std::max(guessed.length - 2, 0) + (guessed.is_minor ? 2 : 0)});
    }
  }

  /// A hypothesis with a guard, such as that of the end of a run, makes two cases.
  std::optional<Argument> prove_claim(const Standpoint& standpoint) {
    const Assertion& claim = resources_.conjecture.claim;
    const auto again = [this](const Standpoint& inner) { return prove_claim(inner); };
    for (const Assertion& hypothesis : resources_.conjecture.hypotheses) {
      for (const Bound& bound : hypothesis.variables.empty() ? hypothesis.guard : Bounds()) {
        const bool is_at_horizon =
            standpoint.zone.normal(bound.low).variable == standpoint.zone.normal(levels_.horizon).variable;
        if (is_at_horizon && has_endings_ && !standpoint.zone.entails(bound) &&
            !standpoint.zone.entails(bound.negated()))
          return on_both_sides(bound, standpoint, resources_.workshop.arithmetic, again);
      }
    }
    auto proof = goals_.prove(claim, standpoint);
    if (proof) return proof;
    note_obstacle("the claim", false);
    if (has_endings_ || !phrases_) return std::nullopt;
    has_endings_ = true;
    for (Ending& ending : guess_endings(*phrases_)) {
      Candidate candidate{{std::move(ending.says)}, Tier::guessed, Stage::after};
      candidate.reasons = std::move(ending.reasons);
      add(std::move(candidate));
    }
    return prove_claim(standpoint);
  }

  void note_obstacle(const std::string& of, bool is_telling) {
    if (!goals_.obstacle || (!findings_.obstacle.empty() && !is_telling)) return;
    const auto& [goal, zone, variables] = *goals_.obstacle;
    const SymbolicArithmetic& arithmetic = resources_.workshop.arithmetic;
    Bounds fixed;
    for (const Variable variable : zone.variables()) {
      const Place first = zone.normal({variable});
      if (first.variable != variable && (variable == levels_.j || variable == levels_.i ||
                                         term_of(goal.difference()).variables.contains(variable)))
        fixed = joined(std::move(fixed), equal_places({variable}, first));
    }
    const char* separator = " in the case ";
    findings_.obstacle = "no proof was found for " + of;
    for (const std::string bound : guard_json(fixed, arithmetic))
      findings_.obstacle += std::exchange(separator, ", ") + bound;
    if (fixed.empty() && variables.size() > 1) findings_.obstacle += " at a general step";
  }

  void prove(Candidate& candidate) {
    const Standpoint standpoint{zone_.with(candidate.says.guard), &candidate};
    candidate.rests_on.clear();
    if (candidate.reasons.empty()) candidate.proof = goals_.prove(candidate.says, standpoint);
    for (auto reason = candidate.reasons.begin(); !candidate.proof && reason != candidate.reasons.end();
         ++reason)
      candidate.proof = goals_.by_dimension(candidate.says, standpoint, *reason, levels_.j);
    if (candidate.proof) return;
    candidate.has_failed = true;
    candidate.rests_on.clear();
    const std::string text = assertion_text(candidate.says, resources_.workshop);
    if (candidate.stage != Stage::defined) note_obstacle(text, candidate.is_the_claim);
    if (candidate.is_guessed) findings_.unproved.push_back(text);
    const auto withdraw = [&](std::optional<Argument>& proof) {
      if (proof && std::count(proof->facts.begin(), proof->facts.end(), &candidate) != 0) proof.reset();
    };
    withdraw(main_);
    for (Candidate& other : resources_.candidates) {
      withdraw(other.proof);
      if (!other.proof) other.rests_on.clear();
    }
  }

  /// By the claim, and by their own proofs so far.
  std::vector<Candidate*> cited_facts() const {
    std::vector<Candidate*> cited;
    const auto take = [&](const Argument& proof) {
      for (Fact* fact : proof.facts) {
        if (std::count(cited.begin(), cited.end(), fact) == 0) cited.push_back(as_candidate(fact));
      }
    };
    take(*main_);
    for (std::size_t next = 0; next < cited.size();) {
      if (const auto& proof = cited[next++]->proof) take(*proof);
    }
    return cited;
  }

  Argument with_facts(std::vector<Candidate*> cited) {
    if (cited.empty()) return *main_;
    std::sort(cited.begin(), cited.end(), [](const Candidate* a, const Candidate* b) {
      return std::tie(a->stage, a->moment) < std::tie(b->stage, b->moment);
    });
    Json facts = Json::array();
    while (!cited.empty()) {
      const auto first = std::find_if(cited.begin(), cited.end(), [&](const Candidate* one) {
        return std::none_of(cited.begin(), cited.end(),
                            [&](const Candidate* other) { return one->comes_after(*other); });
      });
      Candidate* const candidate = *first;
      cited.erase(first);
      Json entry = assertion_json(candidate->says, candidate->number, resources_.workshop);
      for (const Place part : {Place{0, static_cast<Index>(candidate->stage)}, candidate->own(0),
                               Place{0, std::ssize(facts) + 1}, candidate->own(1)})
        entry["rank"].push_back(place_text(part, resources_.workshop.arithmetic));
      entry["proof"] = std::move(candidate->proof->step);
      facts.push_back(std::move(entry));
      if (!candidate->is_the_claim && candidate->stage != Stage::defined)
        findings_.invariants.push_back(assertion_text(candidate->says, resources_.workshop));
    }
    return {{{"facts", std::move(facts)}, {"then", std::move(main_->step)}}};
  }

  Resources resources_;
  Goals goals_;
  Zone zone_;
  Levels levels_;
  Findings& findings_;
  std::optional<Phrases> phrases_;
  std::optional<Argument> main_;
  bool has_endings_ = false;
};

/// The places of the claim's terms, and the widths of its matrices of columns.
std::set<Place> places_in(const Conjecture& conjecture, const SymbolicArithmetic& arithmetic) {
  std::set<Place> places;
  const auto take = [&](const Matrix& part) {
    const Term& term = term_of(part);
    if (term.rule != nullptr) places.insert(term.rule->column ? arithmetic.place_of(term.cols) : term.place);
  };
  for_each_part(conjecture.claim.difference(), take);
  if (!is_absurd(conjecture.claim)) return places;
  // An impossible case is refuted where the first run ends.
  const Zone zone = Zone().with(conjecture.guard);
  for (const Matrix& end : ends_in(conjecture, zone)) for_each_part(end, take);
  while (places.size() > 1)
    places.erase(zone.entails(Bound{*places.begin(), *places.rbegin()}) ? *places.rbegin() : *places.begin());
  return places;
}

}  // namespace

std::optional<Json> prove_conjecture(const Conjecture& conjecture, const Theory& theory, Workshop& workshop,
                                     SpareNames& names, Index gap, Findings& findings) {
  const Reach reach(conjecture);
  const std::vector<const Rule*> rules = rules_in_reach(conjecture, theory);
  const std::set<Place> places = places_in(conjecture, workshop.arithmetic);
  int facts_numbered = static_cast<int>(conjecture.hypotheses.size());
  const std::function<std::optional<Argument>(const Standpoint&)> prove = [&](const Standpoint& standpoint) {
    const Zone& zone = standpoint.zone;
    // Each case of the sizes that a rule tells apart has its own invariants, and so has each index that may
    // be the last.
    for (const Rule* rule : rules) {
      for (const Branch& branch : rule->cases) {
        for (const Bound& bound : branch.guard) {
          const bool is_fixed = rule->variable == 0 || (bound.low.variable != rule->variable &&
                                                        bound.high.variable != rule->variable);
          if (is_fixed && !zone.entails(bound) && !zone.entails(bound.negated()))
            return on_both_sides(bound, standpoint, workshop.arithmetic, prove);
        }
      }
    }
    Place horizon;
    for (const Place place : places) {
      const bool may_be_later = zone.most(place, horizon) == Zone::unbounded;
      if (may_be_later && zone.least(place, horizon) == -Zone::unbounded)
        return on_both_sides({horizon, place}, standpoint, workshop.arithmetic, prove);
      if ((may_be_later || horizon.variable == 0) && (place.variable != 0 || place > horizon))
        horizon = place;
    }
    // The last level is the index of the last term.
    std::optional<Index> lead;
    for (const Rule* rule : rules) lead = std::max(lead, reach.lead(*rule, horizon, zone));
    horizon = horizon + (is_absurd(conjecture.claim) ? 0 : lead.value_or(0));
    const Timing timing(rules, reach, horizon, zone);
    return Campaign({workshop, conjecture, reach, rules, timing, facts_numbered}, theory, names, gap, zone,
                    horizon, findings)
        .run();
  };
  auto proof = prove({Zone().with(conjecture.guard)});
  return proof ? std::optional(std::move(proof->step)) : std::nullopt;
}

}  // namespace parseval
