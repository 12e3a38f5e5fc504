#include "parseval/proof/induction/leaves.hpp"

#include "parseval/proof/deduce/orders.hpp"

namespace parseval {
namespace {

using Tier = Candidate::Tier;

/// The places near the goal's terms, and those of the first terms.
std::vector<Place> window_of(const Assertion& goal, const Zone& zone, const Valuation& focus) {
  std::map<Variable, std::pair<Index, Index>> offsets{{0, {-1, 2}}};
  for (const auto& entry : focus) offsets[entry.first] = {-3, 1};
  for_each_part(goal.difference(), [&](const Matrix& part) {
    const Place at = zone.normal(term_of(part).place);
    if (!offsets.contains(at.variable) || term_of(part).place == Place()) return;
    auto& [first, last] = offsets[at.variable];
    first = std::min(first, at.offset - 2);
    last = std::max(last, at.offset + 1);
  });
  std::vector<Place> window;
  for (const auto& [variable, range] : offsets) {
    constexpr Index widest = 16;
    for (Index offset = std::max(range.first, range.second - widest); offset <= range.second; ++offset)
      window.push_back({variable, offset});
  }
  return window;
}

bool has_matrix_pinv(const Symbols& symbols) {
  return std::any_of(
      symbols.applications().begin(), symbols.applications().end(), [](const Symbols::Application& one) {
        return term_of(one.source).kind == Term::Kind::pseudoinverse && !one.source.is_scalar();
      });
}

}  // namespace

std::shared_ptr<Premises> Leaves::premises_for(const Assertion& goal, const Zone& zone,
                                               const Valuation& focus) {
  const std::vector<Place> window = window_of(goal, zone, focus);
  // What is known to be defined is built into them, so a goal about that has its own.
  std::shared_ptr<Premises> own;
  std::shared_ptr<Premises>& known =
      goal.relation == Relation::defined ? own : premises_[{zone, focus, window}];
  constexpr std::size_t most_letters = 25'000;
  if (!known || known->symbols.alphabet().size() > most_letters) {
    known = std::make_shared<Premises>(resources_.workshop, resources_.conjecture, resources_.reach,
                                       resources_.rules, zone,
                                       resources_.workshop.specimen.completed(focus, zone), window);
    for (Fact& hypothesis : resources_.hypotheses) known->include(hypothesis);
  }
  return known;
}

std::optional<Leaves::Leaf> Leaves::prove(const Assertion& goal, const Standpoint& standpoint,
                                          const Valuation& focus) {
  constexpr std::array<Effort, 6> efforts{{{Tier::cited, 300},
                                           {Tier::stated, 1000},
                                           {Tier::guessed, 300},
                                           {Tier::guessed, 2000},
                                           {Tier::minor, 1000, true},
                                           {Tier::minor, 6000, true}}};
  for (const Effort effort : efforts) {
    if (effort.tier > Tier::cited && standpoint.proving != nullptr &&
        standpoint.proving->stage == Candidate::Stage::defined)
      break;
    if (effort.tier >= Tier::guessed) resources_.guess();
    Matrix divisor;
    if (auto leaf = attempt(goal, standpoint, *premises_for(goal, standpoint.zone, focus), effort, divisor))
      return leaf;
    constexpr std::size_t most_splits = 3;
    if (divisor && effort.tier >= Tier::guessed && standpoint.assumed.size() < most_splits)
      return by_values(divisor, goal, standpoint, focus);
  }
  return std::nullopt;
}

std::optional<Leaves::Leaf> Leaves::by_values(const Matrix& divisor, const Assertion& goal,
                                              const Standpoint& standpoint, const Valuation& focus) {
  const int number = ++resources_.facts_numbered;
  Leaf both{{{{"whether", resources_.workshop.notation.text(term_of(divisor))}, {"number", number}}}, {}};
  for (const Relation relation : {Relation::unequal, Relation::equal}) {
    Standpoint inner = standpoint;
    inner.assumed.push_back(
        &assumptions_.emplace_back(Fact{{relation, divisor}, Fact::Kind::assumption, number}));
    auto part = prove(goal, inner, focus);
    if (!part) return std::nullopt;
    both.argument.adopt(relation == Relation::equal ? "zero" : "nonzero", std::move(part->argument));
    both.needs = joined(std::move(both.needs), part->needs);
  }
  return both;
}

std::optional<Leaves::Leaf> Leaves::attempt(const Assertion& goal, const Standpoint& standpoint,
                                            Premises& premises, Effort effort, Matrix& divisor) {
  Symbols& symbols = premises.symbols;
  for (Fact* fact : standpoint.assumed) premises.include(*fact);
  for (Candidate& candidate : resources_.candidates) {
    const bool is_being_proved = standpoint.proving != nullptr &&
                                 standpoint.proving->stage == Candidate::Stage::defined &&
                                 candidate.stage == Candidate::Stage::defined;
    if (!candidate.has_failed && candidate.tier <= effort.tier)
      premises.include(candidate,
                       is_being_proved ? std::optional(standpoint.proving->own(0) - 1) : std::nullopt);
  }
  Polynomial wanted = goal.relation == Relation::defined ? Polynomial() : symbols.expanded(goal.difference());
  const bool is_length = goal.relation == Relation::unequal && !wanted.is_scalar();
  if (is_length) wanted = symbols.inner(wanted, wanted);
  premises.settle();

  std::unordered_map<const Deduction*, std::optional<int>> prices;
  Knowledge knowledge(
      premises,
      [&](const Deduction& line) -> std::optional<int> {
        if (line.fact == nullptr || line.fact->kind == Fact::Kind::hypothesis) return 0;
        const auto [price, fresh] = prices.try_emplace(&line);
        if (!fresh) return price->second;
        const Candidate* candidate = as_candidate(line.fact);
        if (candidate == nullptr &&
            std::count(standpoint.assumed.begin(), standpoint.assumed.end(), line.fact) != 0)
          price->second = 0;
        if (candidate != nullptr && !candidate->has_failed && candidate->tier <= effort.tier &&
            (standpoint.proving == nullptr ||
             precedence(*candidate, line.at, *standpoint.proving, symbols.zone, effort.any_order)))
          price->second = candidate->tier == Tier::cited ? 0 : 1 + candidate->price;
        return price->second;
      },
      [&](const Term& term) {
        return static_cast<double>(value_at(term.place, symbols.values)) +
               resources_.timing.delay(*term.rule);
      });
  Equations equations(knowledge, effort.rows);
  Orders orders(equations);

  if (goal.relation != Relation::defined) orders.learn_what_exists(wanted);
  bool has_scalar_zero = false;
  const auto learn_from = [&](const Fact& fact) {
    if (fact.says.relation != Relation::equal || !fact.says.variables.empty() ||
        !symbols.zone.entails(fact.says.guard))
      return;
    has_scalar_zero = has_scalar_zero || fact.kind == Fact::Kind::hypothesis;
    if (fact.says.left.is_scalar()) orders.learn_from_zero(symbols.expanded(fact.says.difference()));
  };
  for (const Fact* fact : standpoint.assumed) learn_from(*fact);
  for (const Fact& fact : resources_.hypotheses) learn_from(fact);

  if (goal.relation == Relation::defined) {
    for (Matrix obstacle; (obstacle = premises.obstacle_in(goal.left));) {
      const Matrix argument = term_of(obstacle).operands[0];
      const bool is_root = term_of(obstacle).kind == Term::Kind::root;
      const Known sign = argument.is_scalar() ? orders.prove(symbols.expanded(argument),
                                                             is_root ? Signs::not_negative : Signs::nonzero)
                                              : nullptr;
      if (!sign) return std::nullopt;
      premises.admit(obstacle, sign);
      knowledge.learn(sign);
    }
    const auto grounds = premises.grounds_for(goal.left);
    if (!grounds) return std::nullopt;
    Leaf leaf = written(grounds->lines, standpoint, symbols, effort);
    leaf.needs = joined(std::move(leaf.needs), grounds->needs);
    return leaf;
  }
  if (is_absurd(goal)) {
    const Known line = orders.contradiction();
    return line ? std::optional(written({line}, standpoint, symbols, effort)) : std::nullopt;
  }
  Known line = orders.prove(wanted, is_length ? Signs::positive : Signs::of(goal.relation));
  if (!line && standpoint.probe && goal.relation == Relation::equal &&
      (has_matrix_pinv(symbols) || (has_scalar_zero && resources_.rules.empty())))
    line = orders.zero_by_length(wanted, symbols.expanded(standpoint.probe).terms.begin()->first.word[0]);
  divisor = equations.undecided_divisor;
  for (const Fact* fact : standpoint.assumed) {
    if (divisor && symbols.expanded(fact->says.left).terms == symbols.expanded(divisor).terms) divisor = {};
  }
  if (!line) return std::nullopt;
  return written(
      wanted.terms.empty() && goal.relation == Relation::equal ? std::vector<Known>() : std::vector{line},
      standpoint, symbols, effort);
}

Leaves::Leaf Leaves::written(const std::vector<Known>& lines, const Standpoint& standpoint, Symbols& symbols,
                             Effort effort) {
  LineWriter writer(symbols, resources_.facts_numbered);
  for (const Known& line : lines) {
    if (line) writer.cite(line);
  }
  Leaf leaf{{{{"lines", std::move(writer.lines)}}}, std::move(writer.needs)};
  for (const Known& instance : writer.instances) {
    Candidate* candidate = as_candidate(instance->fact);
    if (candidate == nullptr) continue;
    candidate->tier = Tier::cited;
    leaf.argument.facts.push_back(candidate);
    if (standpoint.proving == nullptr) continue;
    const Precedence why =
        *precedence(*candidate, instance->at, *standpoint.proving, symbols.zone, effort.any_order);
    leaf.needs = joined(std::move(leaf.needs), why.needs);
    if (why.is_by_order) standpoint.proving->rests_on.push_back(candidate);
  }
  return leaf;
}

}  // namespace parseval
