#include "checks/evaluate/chain.hpp"

#include "checks/evaluate/expansion.hpp"
#include "checks/evaluate/fusion.hpp"
#include "checks/evaluate/operators.hpp"

namespace parseval {
namespace {

using Kind = Expr::Kind;

/// Whether `expr` is a transpose, or a given vector or matrix. That is no mere factor, even at size 1.
bool is_written_as_matrix(const Expr& expr, const Context& context) {
  if (expr.kind == Kind::transpose) return true;
  if (expr.kind != Kind::name) return false;
  if (expr.binding.kind == Binding::Kind::definition) {
    if (const auto& family = definition_of(expr, context).family) return !family->holds_numbers();
  }
  const auto expanded = expansion(expr, context);
  return expanded && is_written_as_matrix(*expanded->first, expanded->second);
}

Operand folded(const Expr& chain, const Context& context);

/// As evaluate(), but the last step of a product or a transposition may be left to the operator that takes
/// it.
Operand operand_of(const Expr& expr, const Context& context) {
  if (expr.kind != Kind::product && expr.kind != Kind::transpose) return {evaluate(expr, context)};
  const Level level(context.session(), expr.where);
  Operand result = located(expr.where, [&] {
    return expr.kind == Kind::product
               ? folded(expr, context)
               : transposed_operand(evaluate(*expr.operands.front(), context), context.arithmetic());
  });
  context.session().meet(result.value);
  return result;
}

Operand folded(const Expr& chain, const Context& context) {
  Operand result = operand_of(*chain.operands.front(), context);
  for (std::size_t k = 0; k < chain.operators.size(); ++k) {
    Operand next = operand_of(*chain.operands[k + 1], context);
    if (!fuse(result, chain.operators[k], next))
      result.value = chain_step(chain, k, result.formed(), next.formed(), context);
  }
  return result;
}

}  // namespace

Value value_of_chain(const Expr& expr, const Context& context) {
  return std::move(folded(expr, context).formed());
}

Value chain_step(const Expr& chain, std::size_t k, const Value& left, const Value& right,
                 const Context& context) {
  const Expr& next = *chain.operands[k + 1];
  const Location so_far{chain.where.source, chain.where.begin,
                        k + 1 == chain.operators.size() ? chain.where.end : next.where.end};
  Value result =
      located(so_far, [&] { return apply(chain.operators[k], left, right, context.arithmetic()); });
  if (auto* const multiple = std::get_if<Identity>(&result)) {
    const bool beside_matrix = std::holds_alternative<Identity>(right)
                                   ? k == 0 && is_written_as_matrix(*chain.operands.front(), context)
                                   : is_written_as_matrix(next, context);
    if (beside_matrix) multiple->alone = Identity::Alone::matrix;
  }
  return result;
}

}  // namespace parseval
