#include "checks/evaluate/interpreter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checks/evaluate/call.hpp"
#include "checks/evaluate/chain.hpp"
#include "checks/evaluate/compare.hpp"
#include "checks/evaluate/expansion.hpp"
#include "checks/evaluate/instances.hpp"
#include "checks/evaluate/logic.hpp"
#include "checks/evaluate/operators.hpp"
#include "checks/evaluate/quantifiers.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Kind = Expr::Kind;

Value named(const Expr& expr, const Context& context, const Value& value) {
  const auto& namer = context.session().namer;
  return namer ? namer(value, compact_text(expr.where)) : value;
}

[[gnu::noinline]] Value call_function(const Expr& call, const Context& context) {
  const Definition& function = definition_of(call, context);
  if (function.references.fault) throw Fault(*function.references.fault);
  return named(call, context, evaluate(*function.main->body, with_arguments(call, context)));
}

Value name_or_call(const Expr& expr, const Context& context) {
  switch (expr.binding.kind) {
    case Binding::Kind::local: return context.local(expr.binding.index).get();
    case Binding::Kind::definition:
      return expr.kind == Kind::call ? call_function(expr, context)
                                     : context.scope->value(expr.binding.index);
    case Binding::Kind::builtin:
      if (const auto& vet = context.session().vet_builtin) vet(expr.name);
      return static_cast<const Builtin*>(context.scope->program.builtins()[expr.binding.index])
          ->compute(Call(expr, context));
    default: throw Invalid(expr.name + " cannot be used like this");
  }
}

[[gnu::noinline]] Value matrix_literal(const Expr& expr, const Context& context) {
  std::vector<std::vector<Value>> rows;
  for (const ExprPtr& row : expr.operands) {
    rows.emplace_back();
    for (const ExprPtr& entry : row->operands) rows.back().push_back(evaluate(*entry, context));
  }
  return assembled(rows, context.arithmetic());
}

[[gnu::noinline]] Value index(const Expr& expr, const Context& context) {
  const Value target = evaluate(*expr.operands.front(), context);
  if (const auto* sequence = std::get_if<std::shared_ptr<const Sequence>>(&target)) {
    if (expr.operands.size() != 2)
      throw Invalid("a sequence has one index; write x[k][i] for an entry of a term");
    return (*sequence)->term(as_index(evaluate(*expr.operands[1], context), "the index of a term"));
  }
  std::vector<std::optional<Value>> indices;
  for (std::size_t k = 1; k < expr.operands.size(); ++k) {
    indices.emplace_back();
    if (expr.operands[k]->kind != Kind::everything) indices.back() = evaluate(*expr.operands[k], context);
  }
  // What has no shape of its own has the entries of the least that it could have, but `:` would show that
  // shape.
  const Arithmetic& arithmetic = context.arithmetic();
  constexpr std::string_view role = "what is indexed";
  if (std::holds_alternative<Zero>(target) &&
      std::all_of(indices.begin(), indices.end(), [](const auto& index) { return index.has_value(); }))
    return indexed(fitted(target, arithmetic, 1, 1, role), indices);
  const auto as_target =
      std::holds_alternative<Identity>(target) && indices.size() == 1 ? as_scalar : as_matrix;
  return indexed(as_target(target, arithmetic, role), indices);
}

[[gnu::noinline]] Value field(const Expr& expr, const Context& context) {
  const Value target = evaluate(*expr.operands.front(), context);
  const auto* record = std::get_if<std::shared_ptr<const Record>>(&target);
  if (record == nullptr)
    throw Invalid(fmt::format("{} has no field {}{}", kind_of(target), expr.name,
                              expr.name == "T" ? "; write X' for the transpose" : ""));
  const auto& names = (*record)->names;
  const auto found = std::find(names.begin(), names.end(), expr.name);
  if (found == names.end()) {
    throw Invalid(fmt::format("there is no field {} among {}{}", expr.name, fmt::join(names, ", "),
                              did_you_mean(expr.name, names)));
  }
  return named(expr, context, (*record)->field(found - names.begin()));
}

[[gnu::noinline]] Value unary_or_binary(const Expr& expr, const Context& context) {
  const Value first = evaluate(*expr.operands.front(), context);
  if (expr.kind == Kind::transpose) return transposed_value(first, context.arithmetic());
  if (expr.kind == Kind::negative) return negated(first, context.arithmetic());
  const Value second = evaluate(*expr.operands.back(), context);
  if (expr.kind == Kind::power)
    return raised(first, as_integer(second, "an exponent (sqrt takes roots)"), context.arithmetic());
  return Range{as_index(first, "the start of a range"), as_index(second, "the end of a range")};
}

}  // namespace

Value interpret(const Expr& expr, const Context& context) {
  switch (expr.kind) {
    case Kind::number:
      return expr.number.is_integer() ? Value(expr.number.numerator())
                                      : Value(constant(context.arithmetic(), expr.number));
    case Kind::text: return expr.name;
    case Kind::name:
    case Kind::call: return name_or_call(expr, context);
    case Kind::matrix: return matrix_literal(expr, context);
    case Kind::comprehension: return comprehension(expr, context);
    case Kind::generator: return quantified(Quantifier::all, expr, context);
    case Kind::index: return index(expr, context);
    case Kind::field: return field(expr, context);
    case Kind::product:
    case Kind::sum: return value_of_chain(expr, context);
    case Kind::comparison: return compare_chain(expr, context);
    case Kind::negation: return negated_claim(expr, context);
    case Kind::conjunction:
    case Kind::disjunction: return connected(expr, context);
    case Kind::everything:
    case Kind::row: throw Invalid("this cannot stand here");
    default: return unary_or_binary(expr, context);
  }
}

}  // namespace parseval
