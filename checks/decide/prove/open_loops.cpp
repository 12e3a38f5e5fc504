// Sums, products, powers, columns and searches whose length is open.
#include "checks/decide/prove/open_session.hpp"
#include "checks/decide/prove/separation.hpp"
#include "checks/evaluate/logic.hpp"
#include "checks/evaluate/operators.hpp"

namespace parseval {
namespace {

/// The columns c.p[k] make the matrix c.P.
std::string matrix_name(const Term& column) {
  std::string name = column.rule != nullptr ? column.rule->name
                     : column.generic       ? term_of(column.generic).name
                                            : "columns";
  char& initial = name[name.rfind('.') + 1];
  initial = initial >= 'a' && initial <= 'z' ? static_cast<char>(initial - 'a' + 'A') : initial;
  return name;
}

}  // namespace

/// The same formulas give the same rule.
Rule& OpenSession::shared(Rule draft, const std::string& wanted) {
  const Substitution canonical{{draft.variable, {step_}}};
  std::string key = draft.rows.text() + "×" + draft.cols.text();
  for (const Branch& branch : draft.cases) {
    for (const Bound& bound : substituted(branch.guard, canonical))
      key += ";" + bound_text(bound, arithmetic);
    key += ":";
  }
  bool captures_an_index = false;
  for (const Matrix& formula : formulas_of(draft)) {
    key += ";" + keys_.text(term_of(kept_.emplace_back(substituted(formula, canonical))));
    for (const Variable variable : term_of(formula).variables)
      captures_an_index |= variable != draft.variable && arithmetic.is_local(variable);
  }
  // Local indices may share a name, so such a key would say too little.
  Rule*& known = shared_rules_[captures_an_index ? std::to_string(draft.variable) : key];
  if (known != nullptr) return *known;
  Rule& rule = arithmetic.new_rule(wanted);
  rule = {rule.name,  draft.rows, draft.cols, draft.variable, std::move(draft.cases), std::move(draft.column),
          rule.number};
  return *(known = &rule);
}

std::optional<Value> OpenSession::fold(const Call& call, Operator op) {
  const Expr& generator = call.argument(0);
  const Loop& loop = generator.loops.front();
  const auto range = range_in(*loop.values, call.context);
  if (!range) return std::nullopt;
  const Place first = place_of(*range->first->operands[0], range->second);
  const Place last = place_of(*range->first->operands[1], range->second);
  if (first.variable == 0 && last.variable == 0) return std::nullopt;

  const Variable k = arithmetic.new_local_variable(loop.variable);
  const Context instance = call.context.with(index_value({k}));
  const Bound is_empty{{k}, first - 1};
  std::vector<std::pair<Bounds, Matrix>> terms;
  try {
    terms = cases.in_each_case(Zone().with({is_empty.negated()}), [&] {
      if (loop.filter && !holds_as_condition(*loop.filter, instance)) return Matrix();
      return as_matrix(evaluate(*generator.operands.front(), instance), arithmetic, "for a proof, each term")
          .formed();
    });
  } catch (
      const ShapeUnknown&) {  // The sequence that it is part of may take its shape from the sum's neighbour.
    if (op != Operator::plus) throw;
    ++stand_ins_used_;
    return Zero();
  }
  const auto model = std::find_if(terms.begin(), terms.end(),
                                  [](const auto& term) { return static_cast<bool>(term.second); });
  if (model == terms.end()) return std::nullopt;
  const auto folded = [&](const std::function<Matrix(const Matrix&)>& part) {
    const Matrix shape = part(model->second);
    if (shape.height().parts().size() + shape.width().parts().size() > 2)
      throw Undecided("the prover takes no sum of block matrices");
    if (op == Operator::times) require_square(shape, "each factor");
    const Matrix before = arithmetic.letter("…", shape.height(), shape.width(), Property::none);
    const Matrix start = op == Operator::plus ? arithmetic.zeros(shape.height(), shape.width())
                                              : arithmetic.identity(shape.height());
    Rule draft{"", shape.height(), shape.width(), k, {{{is_empty}, start}}};
    for (const auto& [guard, term] : terms)
      draft.cases.push_back({guard, !term                  ? before
                                    : op == Operator::plus ? before + part(term)
                                                           : before * part(term)});
    return arithmetic.term(recursive(std::move(draft), op == Operator::plus ? "sum" : "prod"), last);
  };
  const auto apart =
      op == Operator::plus && terms.size() == 1 ? separated(model->second, k, arithmetic) : std::nullopt;
  if (!apart) return folded([](const Matrix& term) { return term; });
  // An empty sum computes nothing, so what has been taken out of it must not be asked to be defined.
  if (!cases.holds({first, last})) return arithmetic.zeros(model->second.height(), model->second.width());
  return apart->around(folded([&](const Matrix&) { return apart->inner; }));
}

/// In the draft, the letters … and …after stand for the rule's own terms before and after.
const Rule& OpenSession::recursive(Rule draft, const std::string& wanted) {
  Rule& rule = shared(std::move(draft), wanted);
  for (Branch& branch : rule.cases) {
    branch.formula = rewritten(branch.formula, [&](const Matrix& part) {
      const std::string& name = term_of(part).name;
      return name.starts_with("…") ? arithmetic.term(rule, {rule.variable, name == "…" ? -1 : 1}) : Matrix();
    });
  }
  return rule;
}

Value OpenSession::open_power(const Value& base, Place exponent) {
  const Matrix x = as_matrix(base, arithmetic, "for a proof, the base of a power");
  require_square(x, "the base of a power");
  const Variable k = arithmetic.new_local_variable("k");
  const Matrix before = arithmetic.letter("…", x.height(), x.width(), Property::none);
  const Matrix one = x.is_scalar() ? arithmetic.number(1) : arithmetic.identity(x.height());
  Rule draft{
      "", x.height(), x.width(), k, {{equal_places({k}, {}), one}, {{{{0, 1}, {k}}}, (x * before).formed()}}};
  draft.cases.push_back(
      {{{{k}, {0, -1}}},
       (inverse(x) * arithmetic.letter("…after", x.height(), x.width(), Property::none)).formed()});
  return arithmetic.term(recursive(std::move(draft), "power"), exponent);
}

Extent OpenSession::size_at(Place place) {
  if (place.variable == 0) return as_size(Integer(place.offset));
  if (arithmetic.is_local(place.variable))
    throw Undecided("the prover takes no size that changes from term to term");
  if (place.offset == 0 &&
      (arithmetic.sizes().contains(place.variable) || cases.zone().entails(Bound{{}, place}))) {
    cases.questions += arithmetic.sizes().contains(place.variable) ? 0 : 1;
    return arithmetic.size_of(place.variable);
  }
  if (!widths_.contains(place)) {
    const Variable width = arithmetic.new_variable("width");
    found.push_back({.variable = width, .bounds = equal_places({width}, place)});
    widths_.emplace(place, arithmetic.size_of(width));
  }
  return widths_.at(place);
}

Matrix OpenSession::columns(Place first, Place last, const std::string& index,
                            const std::function<Matrix(Place)>& column) {
  if (first.variable != 0) throw Undecided("the prover takes columns from a first one that is a number");
  const Variable k = arithmetic.new_local_variable(index);
  const auto all = cases.in_each_case(Zone().with({{{0, 1}, {k}}}), [&] {
    return column({k, first.offset - 1}).formed();
  });
  const Matrix& formula = all.front().second;
  if (all.size() != 1 || formula.width() != 1 || formula.height().parts().size() != 1)
    throw Undecided("the prover joins an open number of blocks only if one formula gives each as a column");
  const bool is_named = named_expr_ != nullptr && calls(*named_expr_, "hcat");
  return arithmetic.term(shared({"", formula.height(), size_at(last - first.offset + 1), k, {}, formula},
                                is_named ? name_ : matrix_name(term_of(formula))));
}

std::optional<Value> OpenSession::joined_columns(const Call& call) {
  const Expr& generator = call.argument(0);
  const Loop& loop = generator.loops.front();
  const auto range = range_in(*loop.values, call.context);
  if (!range || loop.filter) return std::nullopt;
  const Place last = place_of(*range->first->operands[1], range->second);
  if (last.variable == 0) return std::nullopt;
  const auto upright = [&](const Matrix& x) { return call.expr.name == "hcat" ? x : transpose(x); };
  return upright(
      columns(place_of(*range->first->operands[0], range->second), last, loop.variable, [&](Place k) {
        return upright(as_matrix(evaluate(*generator.operands.front(), call.context.with(index_value(k))),
                                 arithmetic, "each block"));
      }));
}

std::optional<Value> OpenSession::first_index(const Call& call) {
  const Expr& generator = call.argument(0);
  const Loop& loop = generator.loops.front();
  const auto range = range_in(*loop.values, call.context);
  if (!range || !loop.filter) return std::nullopt;
  const Place first = place_of(*range->first->operands[0], range->second);
  const Place found_at{arithmetic.new_variable(named_expr_ == &call.expr ? name_ : "first")};
  Found search{.variable = found_at.variable, .bounds = {{first, found_at}}};
  if (const auto last = as_place(evaluate(*range->first->operands[1], range->second), arithmetic))
    search.bounds.push_back({found_at, *last});
  pending_conditions_.push_back([this, &loop, context = call.context, first, found_at,
                                 position = found.size()] {
    const Variable k = arithmetic.new_local_variable(loop.variable);
    std::vector<Assertion> facts = read_condition(*loop.filter, context.with(index_value(found_at)), false);
    for (Assertion& before : read_condition(*loop.filter, context.with(index_value({k})), true)) {
      before.variables.insert(before.variables.begin(), k);
      before.guard = joined(between(first, {k}, found_at - 1), before.guard);
      facts.push_back(std::move(before));
    }
    found[position].facts = std::move(facts);
  });
  found.push_back(std::move(search));
  const bool is_a_size = first.variable == 0 && first.offset >= 0;
  return evaluate(
      *generator.operands.front(),
      call.context.with(is_a_size ? OpenSize{arithmetic.size_of(found_at.variable)} : index_value(found_at)));
}

/// X[i, j], with a unit vector for each index that is a number.
Value OpenSession::part_of(const Matrix& x, const Expr& index, const Context& context) {
  const auto columns_of = [&](const Matrix& whole, const Expr& which) {
    if (which.kind == Expr::Kind::everything) return whole;
    if (whole.width() == 1 || whole.width().parts().size() > 1)
      throw Undecided("the prover takes no index into blocks, or into a side of length 1");
    const auto column = [&](Place k) { return whole * arithmetic.unit(whole.width(), k); };
    const auto range = range_in(which, context);
    if (!range) return column(place_of(which, context));
    const Place first = place_of(*range->first->operands[0], range->second);
    const Place last = place_of(*range->first->operands[1], range->second);
    if (!cases.holds({first, last}))
      throw Undecided("the prover takes no range of rows or columns that may be empty");
    return first == last ? column(first) : columns(first, last, "k", column);
  };
  if (index.operands.size() > 3 || (index.operands.size() == 2 && x.width() != 1 && x.height() != 1))
    throw Invalid("these indices do not fit");
  if (index.operands.size() == 2)
    return x.width() == 1 ? transpose(columns_of(transpose(x), *index.operands[1]))
                          : columns_of(x, *index.operands[1]);
  const Matrix picked = columns_of(x, *index.operands[2]);
  return index.operands[1]->kind == Expr::Kind::everything
             ? picked
             : transpose(columns_of(transpose(picked), *index.operands[1]));
}

}  // namespace parseval
