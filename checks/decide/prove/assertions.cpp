#include "checks/decide/prove/assertions.hpp"

#include "checks/evaluate/expansion.hpp"
#include "checks/evaluate/logic.hpp"
#include "checks/evaluate/operators.hpp"

namespace parseval {
namespace {

using Kind = Expr::Kind;

Zone zone_of(const Conjecture& where) { return Zone().with(where.guard); }

Conjecture narrowed(Conjecture where, const Bounds& more, Assertion claim = {}) {
  where.guard = joined(std::move(where.guard), more);
  where.claim = std::move(claim);
  return where;
}

template <class Item>
void append(std::vector<Item>& all, std::vector<Item> more) {
  all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

Operator opposite(Operator op) {
  switch (op) {
    case Operator::equal: return Operator::unequal;
    case Operator::unequal: return Operator::equal;
    case Operator::less: return Operator::at_least;
    case Operator::at_most: return Operator::greater;
    case Operator::greater: return Operator::at_most;
    default: return Operator::less;
  }
}

/// For chol(A).R or chol(A).L: the call, in its context.
std::optional<std::pair<const Expr*, Context>> factorization_in(const Expr& expr, const Context& context) {
  if (expr.kind != Kind::field || (expr.name != "R" && expr.name != "L")) return std::nullopt;
  std::optional<std::pair<const Expr*, Context>> record = std::pair(expr.operands[0].get(), context);
  while (record && record->first->kind == Kind::name) record = expansion(*record->first, record->second);
  return record && calls(*record->first, "chol") ? record : std::nullopt;
}

}  // namespace

AssertionReader::AssertionReader(OpenSession& session, bool drops_ends)
    : session_(session), arithmetic_(session.arithmetic), drops_ends_(drops_ends) {
  session.read_condition = [this](const Expr& condition, const Context& context, bool negated) {
    const std::vector<Conjecture> all = under(condition, context, {}, {negated}, false);
    return all.size() == 1 && all.front().guard.empty() ? all.front().hypotheses : std::vector<Assertion>();
  };
}

std::vector<Conjecture> AssertionReader::assuming(const Expr& condition, const Context& context,
                                                  const Conjecture& where) {
  return under(condition, context, where, {}, false);
}

std::vector<Conjecture> AssertionReader::claims(const Expr& claim, const Context& context,
                                                const Conjecture& where) {
  Pieces all = read(claim, context, where, {});
  for (Conjecture& piece : all) {
    if (!piece.claim.left) piece.claim = {Relation::equal, arithmetic_.number(1)};
  }
  return all;
}

std::vector<Conjecture> AssertionReader::under(const Expr& condition, const Context& context,
                                               const Conjecture& where, Reading how, bool exactly) {
  if (condition.kind == (how.negated ? Kind::disjunction : Kind::conjunction)) {
    std::vector<Conjecture> all{where};
    for (const ExprPtr& part : condition.operands) {
      for (const Conjecture& one : std::exchange(all, {}))
        append(all, under(*part, context, one, how, exactly));
    }
    return all;
  }
  Pieces pieces;
  try {
    pieces = read(condition, context, {where.guard}, {how.negated, true, how.depth});
  } catch (const Fault&) {
    if (exactly) throw;
  }
  std::vector<Conjecture> all{where};
  for (Conjecture& piece : pieces) {
    const Bounds own(piece.guard.begin() + std::ssize(where.guard), piece.guard.end());
    const bool is_readable =
        piece.hypotheses.empty() && (piece.claim.left ? piece.loops.size() <= 2 : piece.loops.empty());
    if (!is_readable && exactly) throw Undecided("this condition is beyond the prover");
    if (!is_readable) continue;
    piece.claim.variables = piece.loops;
    piece.claim.guard = own;
    // Outside a case in which it is false, one bound of that case fails.
    for (Conjecture& one : std::exchange(all, {})) {
      if (piece.claim.left) all.emplace_back(one).hypotheses.push_back(piece.claim);
      for (auto bound = own.begin(); !piece.claim.left && bound != own.end(); one.guard.push_back(*bound++)) {
        if (!zone_of(one).entails(*bound)) all.push_back(narrowed(one, {bound->negated()}));
      }
    }
  }
  return all;
}

AssertionReader::Pieces AssertionReader::read(const Expr& expr, const Context& context,
                                              const Conjecture& where, Reading how) {
  if (++how.depth > limits::nesting) throw Fault(expr.where, "this claim unfolds too deeply");
  Pieces all = zone_of(where).is_empty()
                   ? Pieces()
                   : located(expr.where, [&] { return read_part(expr, context, where, how); });
  constexpr std::size_t most_pieces = 200;
  if (all.size() > most_pieces)
    throw Fault(expr.where, "this claim is past the limit of 200 parts", Fault::Kind::undecided);
  return all;
}

AssertionReader::Pieces AssertionReader::read_part(const Expr& expr, const Context& context,
                                                   const Conjecture& where, Reading how) {
  Pieces all;
  if (expr.kind == Kind::negation)
    return read(*expr.operands.front(), context, where, {!how.negated, how.is_assumed, how.depth});
  if (expr.kind == (how.negated ? Kind::conjunction : Kind::disjunction))
    return read_alternatives(expr, 0, context, where, how);
  if (expr.kind == Kind::conjunction || expr.kind == Kind::disjunction) {
    for (const ExprPtr& part : expr.operands) append(all, read(*part, context, where, how));
    return all;
  }
  if (calls(expr, how.negated ? "any" : "all") && expr.operands.front()->kind == Kind::generator)
    return read_loops(*expr.operands.front(), 0, context, where, how);
  if (expr.kind == Kind::generator && !how.negated) return read_loops(expr, 0, context, where, how);
  if (expr.kind == Kind::comparison && (!how.negated || expr.operators.size() == 1)) {
    for (std::size_t k = 0; k < expr.operators.size(); ++k)
      append(all, read_comparison(expr, k, context, where, how));
    return all;
  }
  if (expr.kind == Kind::call && expr.binding.kind == Binding::Kind::builtin && expr.name.starts_with("is") &&
      !how.negated)
    return read_predicate(expr, context, where, how);
  const auto meanings = session_.cases.in_each_case(zone_of(where), [&] {
    auto inner =
        calls(expr, "ifelse")
            ? std::pair(expr.operands[holds_as_condition(*expr.operands[0], context) ? 1 : 2].get(), context)
            : expansion(expr, context);
    if (!inner)
      throw Undecided("prove takes comparisons, and the predicates of symmetry, definiteness and triangles");
    return *inner;
  });
  for (const auto& [bounds, inner] : meanings)
    append(all, read(*inner.first, inner.second, narrowed(where, bounds), how));
  return all;
}

/// "a or b" is b where a is false.
AssertionReader::Pieces AssertionReader::read_alternatives(const Expr& expr, std::size_t from,
                                                           const Context& context, const Conjecture& where,
                                                           Reading how) {
  const Expr& part = *expr.operands[from];
  if (from + 1 == expr.operands.size()) return read(part, context, where, how);
  Pieces all;
  for (const Conjecture& rest : under(part, context, where, {!how.negated, true, how.depth}, how.is_assumed))
    append(all, read_alternatives(expr, from + 1, context, rest, how));
  return all;
}

bool AssertionReader::is_a_number_or_a_size(Place end, const Conjecture& where) const {
  const auto finds_it = [&](const Found& one) { return one.variable == end.variable; };
  return end.variable == 0 || (std::none_of(session_.found.begin(), session_.found.end(), finds_it) &&
                               std::count(where.loops.begin(), where.loops.end(), end.variable) == 0);
}

AssertionReader::Pieces AssertionReader::read_loops(const Expr& generator, std::size_t level,
                                                    const Context& context, const Conjecture& where,
                                                    Reading how) {
  if (level == generator.loops.size()) return read(*generator.operands.front(), context, where, how);
  const Loop& loop = generator.loops[level];
  Pieces all;
  const auto go_on = [&](const Context& instance, const Conjecture& inside) {
    for (const Conjecture& chosen :
         loop.filter ? under(*loop.filter, instance, inside, {false, true, how.depth}, how.is_assumed)
                     : std::vector{inside})
      append(all, read_loops(generator, level + 1, instance, chosen, how));
  };
  if (loop.values->kind == Kind::matrix && loop.values->operands.size() == 1) {
    for (const ExprPtr& item : loop.values->operands.front()->operands) {
      for (auto& [bounds, value] :
           session_.cases.in_each_case(zone_of(where), [&] { return evaluate(*item, context); }))
        go_on(context.with(std::move(value)), narrowed(where, bounds));
    }
    return all;
  }
  const auto range = OpenSession::range_in(*loop.values, context);
  if (!range) throw Undecided("the prover takes an index over a range, or over a list that is written out");
  const Variable k = how.is_assumed ? arithmetic_.new_local_variable(loop.variable)
                                    : arithmetic_.new_variable(hides_indices ? "#" : loop.variable);
  has_ranges = has_ranges || !how.is_assumed;
  const auto ends = [&] {
    const Place first = session_.place_of(*range->first->operands[0], range->second);
    try {
      return std::pair(first, std::optional(session_.place_of(*range->first->operands[1], range->second)));
    } catch (const Fault&) {  // A claim for every index needs no end.
      if (how.is_assumed) throw;
      return std::pair(first, std::optional<Place>());
    }
  };
  for (const auto& [bounds, both] : session_.cases.in_each_case(zone_of(where), ends)) {
    const std::optional<Place> last = both.second;
    Conjecture inside = narrowed(where, joined(bounds, {{both.first, {k}}}));
    inside.loops.push_back(k);
    if (last && !how.is_assumed && is_a_number_or_a_size(*last, where)) {
      has_dropped_an_end = drops_ends_;
      if (!drops_ends_) inside.guard.push_back({{k}, *last});
      if (!drops_ends_ && last->variable == 0)
        short_loops.push_back(loop.variable + " in " + compact_text(loop.values->where));
    } else if (last) {
      inside.guard.push_back({{k}, *last});
    }
    go_on(context.with(session_.index_value({k})), inside);
  }
  return all;
}

AssertionReader::Pieces AssertionReader::read_comparison(const Expr& expr, std::size_t k,
                                                         const Context& context, const Conjecture& where,
                                                         Reading how) {
  const Operator op = how.negated ? opposite(expr.operators[k]) : expr.operators[k];
  const auto assertion = [&]() -> std::optional<Assertion> {
    for (const std::size_t side : {k, k + 1}) {
      const auto factorization = op == Operator::equal && !how.is_assumed
                                     ? factorization_in(*expr.operands[side], context)
                                     : std::nullopt;
      if (!factorization) continue;
      const Matrix a = Call(*factorization->first, factorization->second).matrix(0).formed();
      const Matrix x = fitted(evaluate(*expr.operands[2 * k + 1 - side], context), arithmetic_, a.height(),
                              a.width(), "a factor");
      require_same_shape(x, a, "compare");
      return Assertion{Relation::cholesky, (expr.operands[side]->name == "R" ? x : transpose(x)).formed(), a};
    }
    const Value left = evaluate(*expr.operands[k], context);
    const Value right = evaluate(*expr.operands[k + 1], context);
    if (const auto holds = session_.cases.compares(left, op, right, arithmetic_))
      return *holds ? std::nullopt : std::optional(Assertion());
    const auto [x, y] = aligned(left, right, arithmetic_);
    require_same_shape(x, y, "compare");
    if (op > Operator::unequal && !x.is_scalar()) throw Invalid("only scalars have an order");
    const auto relation = static_cast<Relation>(static_cast<int>(op) - static_cast<int>(Operator::equal));
    return Assertion{relation, x.formed(), term_of(y).kind == Term::Kind::zero ? Matrix() : y.formed()};
  };
  Pieces all;
  for (const auto& [bounds, claim] : session_.cases.in_each_case(zone_of(where), assertion)) {
    if (claim) all.push_back(narrowed(where, bounds, *claim));
  }
  return all;
}

AssertionReader::Pieces AssertionReader::read_predicate(const Expr& call, const Context& context,
                                                        const Conjecture& where, Reading how) {
  static const std::map<std::string, Relation> relations{
      {"isposdef", Relation::definite}, {"ispossemidef", Relation::semidefinite},
      {"istriu", Relation::upper},      {"istril", Relation::lower},
      {"isdiag", Relation::diagonal},   {"issymmetric", Relation::equal}};
  const bool is_about_existence = how.is_assumed && (call.name == "isdefined" || call.name == "isinvertible");
  if (!is_about_existence && !relations.contains(call.name))
    throw Undecided("the prover does not know " + call.name);
  Pieces all;
  for (const auto& [bounds, x] :
       session_.cases.in_each_case(zone_of(where), [&] { return Call(call, context).matrix(0).formed(); })) {
    if (is_about_existence) {
      all.push_back(
          narrowed(where, bounds, {Relation::defined, call.name == "isdefined" ? x : inverse(x).formed()}));
      continue;
    }
    const Relation relation = relations.at(call.name);
    const bool is_of_entries = relation >= Relation::upper;
    if (!is_of_entries) require_square(x, "the argument");
    if (relation == Relation::equal || (how.is_assumed && !is_of_entries && !x.is_scalar()))
      all.push_back(narrowed(where, bounds, {Relation::equal, transpose(x), x}));
    if (relation != Relation::equal && !(how.is_assumed && is_of_entries))
      all.push_back(narrowed(where, bounds, {relation, x}));
    for (const Relation side : {Relation::upper, Relation::lower}) {
      if (!how.is_assumed || (relation != side && relation != Relation::diagonal)) continue;
      const Place i{arithmetic_.new_local_variable("i")};
      const Place j{arithmetic_.new_local_variable("j")};
      const Bounds entries = joined(joined(between({0, 1}, i, arithmetic_.place_of(x.height())),
                                           between({0, 1}, j, arithmetic_.place_of(x.width()))),
                                    {side == Relation::upper ? Bound{j + 1, i} : Bound{i + 1, j}});
      const Matrix entry = transpose(arithmetic_.unit(x.height(), i)) * x * arithmetic_.unit(x.width(), j);
      append(all.emplace_back(narrowed(where, joined(bounds, entries), {Relation::equal, entry})).loops,
             {i.variable, j.variable});
    }
  }
  return all;
}

}  // namespace parseval
