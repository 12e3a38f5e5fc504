#include "parseval/proof/induction/goals.hpp"

namespace parseval {
namespace {

using Json = CertificateJson;

bool is_joined(char16_t letter, const Symbols& symbols) {
  const Rule* rule = term_of(symbols.source(letter)).rule;
  return rule != nullptr && rule->column;
}

/// Whether some term of x starts, or ends, with the width of a matrix that is given by its columns.
std::pair<bool, bool> ends_in_columns(const Matrix& x, Workshop& workshop) {
  Symbols symbols(workshop, {}, {});
  std::pair ends(false, false);
  for (const auto& term : symbols.expanded(x).terms) {
    const Word& word = term.first.word;
    if (word.empty()) continue;
    ends.first = ends.first || (is_joined(word.front(), symbols) && symbols.is_transposed(word.front()));
    ends.second = ends.second || (is_joined(word.back(), symbols) && !symbols.is_transposed(word.back()));
  }
  return ends;
}

}  // namespace

Variable SpareNames::index(std::size_t k) {
  while (indices_.size() <= k)
    indices_.push_back(arithmetic_.new_local_variable(arithmetic_.reserve_letter("jilhtqpgfea")));
  return indices_[k];
}

Matrix SpareNames::probe(std::size_t k, Extent rows) {
  Matrix& known = probes_[{k, rows.text()}];
  if (!known) known = arithmetic_.letter(arithmetic_.reserve_letter("zwvuf"), rows, 1, Property::none);
  return known;
}

std::optional<Argument> on_both_sides(
    const Bound& bound, const Standpoint& standpoint, const SymbolicArithmetic& arithmetic,
    const std::function<std::optional<Argument>(const Standpoint&)>& prove) {
  Argument both{{{"split", bound_text(bound, arithmetic)}}};
  for (const bool holds : {true, false}) {
    Standpoint inner = standpoint;
    inner.zone = standpoint.zone.with({holds ? bound : bound.negated()});
    auto part = inner.zone.is_empty() ? Argument() : prove(inner);
    if (!part) return std::nullopt;
    both.adopt(holds ? "then" : "else", std::move(*part));
  }
  return both;
}

std::optional<Argument> Goals::prove(const Assertion& goal, const Standpoint& standpoint,
                                     std::size_t probes) {
  if (standpoint.zone.is_empty()) return Argument();
  if (goal.relation == Relation::cholesky) return by_cholesky(goal, standpoint);
  if (goal.relation == Relation::upper || goal.relation == Relation::lower ||
      goal.relation == Relation::diagonal)
    return by_entries(goal, standpoint, true, true, probes);
  if (goal.left.is_scalar() || goal.relation == Relation::unequal || goal.relation == Relation::defined)
    return by_cases(goal, standpoint);
  if (goal.relation == Relation::equal) {
    const auto [of_rows, of_cols] = ends_in_columns(goal.difference(), resources_.workshop);
    if (of_rows || of_cols) return by_entries(goal, standpoint, of_rows, of_cols, probes);
  }
  return by_probe(goal, standpoint, probes);
}

Variable Goals::run_through(Extent size, Standpoint& standpoint) {
  const std::vector<Variable> taken = standpoint.zone.variables();
  std::size_t k = 2;  // The first two are those of the invariants.
  while (std::count(taken.begin(), taken.end(), names_.index(k)) != 0) ++k;
  standpoint.zone =
      standpoint.zone.with(between({0, 1}, {names_.index(k)}, resources_.workshop.arithmetic.place_of(size)));
  return names_.index(k);
}

std::optional<Argument> Goals::by_cholesky(const Assertion& goal, const Standpoint& standpoint) {
  const SymbolicArithmetic& arithmetic = resources_.workshop.arithmetic;
  Standpoint inner = standpoint;
  const Variable k = run_through(goal.left.height(), inner);
  const Matrix unit = arithmetic.unit(goal.left.height(), {k});
  Argument all{{{"cholesky", arithmetic.name_of(k)}}};
  for (const auto& [key, part] :
       {std::pair("triangle", Assertion{Relation::upper, goal.left}),
        std::pair("diagonal", Assertion{Relation::greater, transpose(unit) * goal.left * unit}),
        std::pair("product", Assertion{Relation::equal, dot(goal.left, goal.left), goal.right})}) {
    auto proof = prove(part, part.relation == Relation::greater ? inner : standpoint);
    if (!proof) return std::nullopt;
    all.adopt(key, std::move(*proof));
  }
  return all;
}

std::optional<Argument> Goals::by_entries(const Assertion& goal, const Standpoint& standpoint, bool of_rows,
                                          bool of_cols, std::size_t probes) {
  const SymbolicArithmetic& arithmetic = resources_.workshop.arithmetic;
  Standpoint inner = standpoint;
  Assertion entry{Relation::equal, goal.difference()};
  const Place row{of_rows ? run_through(entry.left.height(), inner) : 0};
  const Place col{of_cols ? run_through(entry.left.width(), inner) : 0};
  if (of_rows) entry.left = transpose(arithmetic.unit(entry.left.height(), row)) * entry.left;
  if (of_cols) entry.left = entry.left * arithmetic.unit(entry.left.width(), col);
  Argument all{
      {{"entries", Json::array({arithmetic.name_of(row.variable), arithmetic.name_of(col.variable)})}}};
  std::vector<std::pair<const char*, Bounds>> parts;
  if (goal.relation == Relation::equal) parts.emplace_back("then", Bounds());
  if (goal.relation == Relation::upper || goal.relation == Relation::diagonal)
    parts.emplace_back("below", Bounds{{col + 1, row}});
  if (goal.relation == Relation::lower || goal.relation == Relation::diagonal)
    parts.emplace_back("above", Bounds{{row + 1, col}});
  for (const auto& [key, bounds] : parts) {
    Standpoint side = inner;
    side.zone = inner.zone.with(bounds);
    auto proof = prove(entry, side, probes);
    if (!proof) return std::nullopt;
    all.adopt(key, std::move(*proof));
  }
  return all;
}

std::optional<Argument> Goals::by_probe(const Assertion& goal, const Standpoint& standpoint,
                                        std::size_t probes) {
  const Matrix x = goal.difference();
  const Matrix z = names_.probe(probes, x.width() != 1 ? x.width() : x.height());
  Argument all{{{"probe", term_of(z).name}}};
  Standpoint inner = standpoint;
  Assertion scalar{Relation::equal, x.width() != 1 ? x * z : dot(z, x)};
  if (goal.relation == Relation::equal) {
    inner.probe = z;
  } else {
    auto symmetry = prove({Relation::equal, transpose(x), x}, standpoint, probes);
    if (!symmetry) return std::nullopt;
    all.adopt("symmetric", std::move(*symmetry));
    scalar = {goal.relation == Relation::definite ? Relation::greater : Relation::at_least,
              dot(z, scalar.left)};
  }
  if (goal.relation == Relation::definite) {
    all.step["number"] = ++resources_.facts_numbered;
    inner.assumed.push_back(&assumptions_.emplace_back(
        Fact{{Relation::unequal, z}, Fact::Kind::assumption, resources_.facts_numbered}));
  }
  auto proof = prove(scalar, inner, probes + 1);
  if (!proof) return std::nullopt;
  all.adopt("then", std::move(*proof));
  return all;
}

std::optional<Argument> Goals::by_dimension(const Assertion& goal, const Standpoint& standpoint,
                                            const Spanning& reason, Variable index) {
  const SymbolicArithmetic& arithmetic = resources_.workshop.arithmetic;
  Standpoint first = standpoint;
  const Place p{run_through(goal.left.height(), first)};
  Standpoint second = first;
  const Place q{run_through(goal.left.height(), second)};
  const Matrix basis = substituted(reason.basis, {{index, p}});
  const Matrix dual = substituted(reason.dual, {{index, q}});
  Standpoint diagonal = second;
  diagonal.zone = second.zone.with(equal_places(p, q));
  second.zone = second.zone.with({reason.zero_below ? Bound{q + 1, p} : Bound{p + 1, q}});
  Notation& notation = resources_.workshop.notation;
  Argument all{{{"basis", notation.text(term_of(basis))},
                {"dual", notation.text(term_of(dual))},
                {"indices", Json::array({arithmetic.name_of(p.variable), arithmetic.name_of(q.variable)})},
                {"below", reason.zero_below}}};
  for (const auto& [key, part, where] :
       {std::tuple("diagonal", Assertion{Relation::unequal, dot(basis, dual)}, diagonal),
        std::tuple("triangle", Assertion{Relation::equal, dot(basis, dual)}, second),
        std::tuple("then", Assertion{Relation::equal, dot(basis, goal.difference())}, first)}) {
    auto proof = prove(part, where);
    if (!proof) return std::nullopt;
    all.adopt(key, std::move(*proof));
  }
  return all;
}

/// The variables that the goal's terms stand at, each as the first that fixes it; and 0.
std::vector<Variable> Goals::focus_of(const Assertion& goal, const Standpoint& standpoint) const {
  std::set<Variable> all{0};
  if (standpoint.proving != nullptr)
    all.insert(standpoint.proving->says.variables.begin(), standpoint.proving->says.variables.end());
  const auto take_places = [&](const Matrix& part) {
    if (term_of(part).kind != Term::Kind::index) all.insert(term_of(part).place.variable);
  };
  for_each_part(goal.difference(), take_places);
  for (const Matrix& end :
       is_absurd(goal) ? ends_in(resources_.conjecture, standpoint.zone) : std::vector<Matrix>())
    for_each_part(end, take_places);
  for (const Rule* rule : rules_under({goal.difference()})) {
    const bool was_in = all.contains(rule->variable);
    for (const Matrix& formula : formulas_of(*rule)) for_each_part(formula, take_places);
    for (const Branch& branch : rule->cases) {
      for (const Bound& bound : branch.guard) {
        if (bound.low.variable == rule->variable || bound.high.variable == rule->variable)
          all.insert({bound.low.variable, bound.high.variable});
      }
    }
    if (!was_in) all.erase(rule->variable);
  }
  // A product X Y' of two matrices that are given by their columns is a sum up to their width.
  Symbols symbols(resources_.workshop, {}, {});
  if (goal.relation != Relation::defined) symbols.expanded(goal.difference());
  for (const auto& [loop, name] : symbols.alphabet().loops()) {
    for (std::size_t k = 1; k < loop.size(); ++k) {
      if (is_joined(loop[k - 1], symbols) && !symbols.is_transposed(loop[k - 1]) &&
          is_joined(loop[k], symbols))
        all.insert(resources_.workshop.arithmetic.place_of(symbols.alphabet()[loop[k]].rows).variable);
    }
  }
  std::set<Variable> first;
  for (const Variable variable : all) first.insert(standpoint.zone.normal({variable}).variable);
  return {first.begin(), first.end()};
}

std::optional<Argument> Goals::by_cases(const Assertion& goal, const Standpoint& standpoint) {
  const SymbolicArithmetic& arithmetic = resources_.workshop.arithmetic;
  const Zone& zone = standpoint.zone;
  const auto again = [&](const Standpoint& inner) { return by_cases(goal, inner); };
  std::vector<Variable> focus = focus_of(goal, standpoint);
  for (const Variable a : focus) {
    for (const Variable b : focus) {
      if (zone.least({a}, {b}) < 0 && zone.most({a}, {b}) > 0)
        return on_both_sides({{a, 1}, {b}}, standpoint, arithmetic, again);
    }
  }
  std::sort(focus.begin(), focus.end(), [&](Variable a, Variable b) { return zone.least({a}, {b}) < 0; });

  // The proof is sought where the indices are far apart. It then holds as far as the bounds that it has used.
  Bounds gaps;
  Valuation values;
  for (std::size_t k = 1; k < focus.size(); ++k) {
    const Place low{focus[k - 1]};
    const Place high{focus[k]};
    const Zone so_far = zone.with(gaps);
    const Index wanted = std::max(so_far.least(high, low),
                                  low.variable == 0 ? gap_ : std::min<Index>(gap_, focus.size() > 3 ? 4 : 5));
    if (so_far.most(high, low) <= wanted || high.variable == 0) {
      if (zone.most(high, low) == Zone::unbounded && high.variable == 0) return std::nullopt;
      // The first gap that cannot grow without end is taken value by value.
      const auto pair = std::adjacent_find(focus.begin(), focus.end(), [&](Variable a, Variable b) {
        return zone.most({b}, {a}) != Zone::unbounded;
      });
      const Place below{pair[0]};
      const Place above{pair[1]};
      return on_both_sides({below + zone.least(above, below) + 1, above}, standpoint, arithmetic, again);
    }
    gaps.push_back({low + wanted, high});
    values[high.variable] = value_at(low, values) + wanted;
  }
  Standpoint far = standpoint;
  far.zone = zone.with(gaps);
  auto leaf = leaves_.prove(goal, far, values);
  if (!leaf) {
    obstacle = {goal, far.zone, focus};
    return std::nullopt;
  }
  for (Bound& gap : gaps) {
    while (!zone.entails(gap) && zone.with(gaps).entails(leaf->needs)) --gap.low.offset;
    if (!zone.with(gaps).entails(leaf->needs)) ++gap.low.offset;
  }
  std::erase_if(gaps, [&](const Bound& gap) { return zone.entails(gap); });
  const std::function<std::optional<Argument>(const Standpoint&)> narrowed = [&](const Standpoint& inner) {
    const auto open =
        std::find_if(gaps.begin(), gaps.end(), [&](const Bound& gap) { return !inner.zone.entails(gap); });
    if (open == gaps.end()) return std::optional(leaf->argument);
    return inner.zone.with(gaps).is_empty() ? again(inner)
                                            : on_both_sides(*open, inner, arithmetic, narrowed);
  };
  return narrowed(standpoint);
}

}  // namespace parseval
