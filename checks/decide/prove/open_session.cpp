#include "checks/decide/prove/open_session.hpp"

#include "checks/evaluate/expansion.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "checks/evaluate/logic.hpp"
#include "checks/evaluate/operators.hpp"

namespace parseval {
namespace {

using Kind = Expr::Kind;

/// Whether it uses a local name from outside itself. `own` of them are bound inside.
bool uses_locals(const Expr& expr, std::size_t own = 0) {
  if (expr.binding.kind == Binding::Kind::local && expr.binding.index >= own) return true;
  for (const Loop& loop : expr.loops) {
    if (uses_locals(*loop.values, own++) || (loop.filter && uses_locals(*loop.filter, own))) return true;
  }
  return std::any_of(expr.operands.begin(), expr.operands.end(),
                     [&](const ExprPtr& part) { return uses_locals(*part, own); });
}

bool is_among(const std::string& name, std::initializer_list<const char*> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace

void require_known_to_prover(const std::string& builtin) {
  if (!is_among(builtin, {"I",    "eye",       "zeros", "inv",   "pinv",   "trace", "rows",  "cols", "sqrt",
                          "norm", "frobenius", "infer", "run",   "ifelse", "true",  "false", "sum",  "prod",
                          "mean", "min",       "max",   "first", "hcat",   "vcat",  "all",   "any"}))
    throw Undecided("the prover does not know " + builtin);
}

OpenSession::OpenSession(const Program& program, Files& files, const SymbolicArithmetic& arithmetic)
    : Session(program, files, interpret_open),
      arithmetic(arithmetic),
      step_(arithmetic.new_local_variable("k")) {
  stand_ins = this;
  vet_builtin = [&builtins = program.builtins()](const std::string& name) {
    if (!builtins[find_builtin(builtins, name).value()]->runs_a_method &&
        !is_among(name, {"greedy", "coordinate", "matrix", "inverse"}))
      require_known_to_prover(name);
  };
}

Value OpenSession::interpret_open(const Expr& expr, const Context& context) {
  auto& session = static_cast<OpenSession&>(context.session());
  const bool finds_a_number =
      expr.kind == Kind::call && expr.binding.kind == Binding::Kind::builtin &&
      (session.program.builtins()[expr.binding.index]->runs_a_method || expr.name == "first") &&
      !uses_locals(expr);
  const std::pair key(context.scope, finds_a_number ? std::string(expr.where.text()) : "");
  if (const auto known = session.calls_.find(key); known != session.calls_.end()) return known->second;
  const int stand_ins_before = session.stand_ins_used_;
  const int questions_before = session.cases.questions;
  auto value = session.special(expr, context);
  if (!value) value = parseval::interpret(expr, context);
  if (finds_a_number && session.stand_ins_used_ == stand_ins_before &&
      session.cases.questions == questions_before)
    session.calls_[key] = *value;
  return *value;
}

Place OpenSession::place_of(const Expr& expr, const Context& context) {
  if (const auto place = as_place(evaluate(expr, context), arithmetic)) return *place;
  throw Fault(expr.where, "the prover takes an index that is a variable plus a number",
              Fault::Kind::undecided);
}

std::optional<std::pair<const Expr*, Context>> OpenSession::range_in(const Expr& expr,
                                                                     const Context& context) {
  if (expr.kind == Kind::range) return std::pair(&expr, context);
  const auto expanded = expr.kind == Kind::name ? expansion(expr, context) : std::nullopt;
  return expanded ? range_in(*expanded->first, expanded->second) : std::nullopt;
}

std::optional<Value> OpenSession::special(const Expr& expr, const Context& context) {
  const auto operand = [&](std::size_t k) { return evaluate(*expr.operands[k], context); };
  switch (expr.kind) {
    case Kind::name: {
      if (expr.binding.kind != Binding::Kind::definition) return std::nullopt;
      const Definition& definition = definition_of(expr, context);
      if (definition.kind != Definition::Kind::value || definition.family || definition.references.fault)
        return std::nullopt;
      auto value = value_in_all_cases(*context.scope, expr.binding.index);
      return value ? value : evaluate(*definition.main->body, {context.scope});
    }
    case Kind::call:
      return expr.binding.kind == Binding::Kind::builtin ? special_call(Call(expr, context)) : std::nullopt;
    case Kind::field:
      record_name_ = expr.operands[0]->kind == Kind::name ? expr.operands[0]->name : "run";
      return std::nullopt;
    case Kind::index: {
      const Value target = operand(0);
      const auto* sequence = std::get_if<std::shared_ptr<const Sequence>>(&target);
      if (sequence == nullptr)
        return part_of(as_matrix(target, arithmetic, "what is indexed"), expr, context);
      if (expr.operands.size() != 2) throw Invalid("a sequence has one index");
      return terms_.at(sequence->get()).second(place_of(*expr.operands[1], context));
    }
    case Kind::power: {
      const Value base = operand(0);
      const Place exponent = place_of(*expr.operands[1], context);
      return exponent.variable == 0 ? raised(base, exponent.offset, arithmetic) : open_power(base, exponent);
    }
    case Kind::range:
      if (place_of(*expr.operands[0], context).variable == 0 &&
          place_of(*expr.operands[1], context).variable == 0)
        return std::nullopt;
      throw Undecided(
          "the prover takes a range of open length in a claim's for, in an index, and in sum, prod, hcat, "
          "vcat and first with one index");
    case Kind::comparison:
      for (std::size_t k = 0; k < expr.operators.size(); ++k) {
        const Value left = operand(k);
        const auto holds = cases.compares(left, expr.operators[k], operand(k + 1), arithmetic);
        if (!holds)
          throw Undecided(
              "the prover takes a condition inside a formula only if it compares indices or sizes");
        if (!*holds) return decided(false, expr.where);
      }
      return decided(true, expr.where);
    default: return std::nullopt;
  }
}

std::optional<Value> OpenSession::special_call(const Call& call) {
  const std::string& name = call.expr.name;
  const std::size_t count = call.expr.operands.size();
  const auto size = [&](std::size_t k) {
    const Value value = call.value(k);
    return std::holds_alternative<Matrix>(value) ? size_at(place_of(call.argument(k), call.context))
                                                 : as_size(value);
  };
  if (name == "eye") return arithmetic.identity(size(0));
  if (name == "zeros") return arithmetic.zeros(size(0), size(1));
  if (name == "unit") return arithmetic.unit(size(0), place_of(call.argument(1), call.context));
  if (name == "abs") {
    const Value value = call.value(0);
    if (const auto is_negative = cases.compares(value, Operator::less, Integer(0), arithmetic))
      return *is_negative ? negated(value, arithmetic) : value;
    const Matrix x = as_scalar(value, arithmetic, "for a proof, the argument of abs");
    return sqrt(x * x);
  }
  if ((name == "min" || name == "max") && count > 1) {
    Value best = call.value(0);
    for (std::size_t k = 1; k < count; ++k) {
      const Value next = call.value(k);
      const auto is_better =
          cases.compares(next, name == "min" ? Operator::less : Operator::greater, best, arithmetic);
      if (!is_better) return std::nullopt;
      if (*is_better) best = next;
    }
    return best;
  }
  if (count != 1 || call.argument(0).kind != Kind::generator || call.argument(0).loops.size() != 1)
    return std::nullopt;
  if (name == "sum" || name == "prod") return fold(call, name == "sum" ? Operator::plus : Operator::times);
  if (name == "hcat" || name == "vcat") return joined_columns(call);
  return name == "first" ? first_index(call) : std::nullopt;
}

}  // namespace parseval
