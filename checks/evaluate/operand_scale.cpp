#include "checks/evaluate/operand_scale.hpp"

#include "checks/evaluate/expansion.hpp"
#include "checks/evaluate/instances.hpp"
#include "checks/evaluate/logic.hpp"

namespace parseval {
namespace {

using Kind = Expr::Kind;

Rational size_of(const Expr& expr, const Context& context) {
  const Value value = evaluate(expr, context);
  const auto* multiple = std::get_if<Identity>(&value);
  return parseval::size_of(
      multiple != nullptr ? multiple->factor : as_matrix_or_zero(value, context.arithmetic(), "an operand"));
}

std::optional<Rational> measure_operands(const Expr* outer, const Context& inside) {
  Rational scale;
  if (outer->kind == Kind::sum) {
    for (const ExprPtr& term : outer->operands) scale = std::max(scale, size_of(*term, inside));
  } else if (outer->kind == Kind::product) {
    scale = size_of(*outer->operands.front(), inside);
    for (std::size_t k = 0; k < outer->operators.size(); ++k) {
      const Rational factor = size_of(*outer->operands[k + 1], inside);
      const Operator op = outer->operators[k];
      scale = op == Operator::times ? scale * factor : op == Operator::over ? scale / factor : factor / scale;
    }
  } else if ((calls(*outer, "sum") || calls(*outer, "mean")) &&
             outer->operands.front()->kind == Kind::generator) {
    const Expr& generator = *outer->operands.front();
    for_each_instance(generator, inside, [&](const Context& instance) {
      scale = std::max(scale, size_of(*generator.operands.front(), instance));
      return true;
    });
  } else {
    return std::nullopt;
  }
  return scale;
}

/// Nothing unless every local is a whole number.
std::optional<std::vector<Integer>> indices_in(const Context& context) {
  std::vector<Integer> indices;
  for (const Local* local = context.locals.get(); local != nullptr; local = local->older.get()) {
    const Integer* const whole = local->value ? std::get_if<Integer>(&*local->value) : nullptr;
    if (whole == nullptr) return std::nullopt;
    indices.push_back(*whole);
  }
  return indices;
}

}  // namespace

std::pair<const Expr*, Context> outermost(const Expr& start, Context context) {
  const Expr* expr = &start;
  for (;;) {
    const bool keeps_size = expr->kind == Kind::transpose || expr->kind == Kind::negative ||
                            (calls(*expr, "norm") && expr->operands.size() == 1) || calls(*expr, "opnorm") ||
                            calls(*expr, "frobenius") || calls(*expr, "abs") || calls(*expr, "vec") ||
                            calls(*expr, "trace");
    if (auto expanded = expansion(*expr, context)) {
      std::tie(expr, context) = std::move(*expanded);
    } else if (calls(*expr, "ifelse")) {
      expr = expr->operands[holds_as_condition(*expr->operands[0], context) ? 1 : 2].get();
    } else if (keeps_size || (expr->kind == Kind::index &&
                              std::holds_alternative<Matrix>(evaluate(*expr->operands.front(), context)))) {
      expr = expr->operands.front().get();
    } else {
      return {expr, context};
    }
  }
}

std::optional<Rational> operand_scale(const Expr& expr, const Context& context) {
  const auto [outer, inside] = outermost(expr, context);
  const auto indices = indices_in(inside);
  auto& known = inside.scope->last_scales;
  const auto last = known.find(outer);
  if (last != known.end() && last->second.first == indices) return last->second.second;
  auto scale = measure_operands(outer, inside);
  if (scale && indices) known.insert_or_assign(outer, std::pair(*indices, *scale));
  return scale;
}

bool is_written_zero(const Expr& expr, const Context& context) {
  const Expr& outer = *outermost(expr, context).first;
  return (outer.kind == Kind::number && is_zero(outer.number)) || calls(outer, "zeros");
}

}  // namespace parseval
