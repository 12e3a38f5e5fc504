#include "checks/evaluate/expansion.hpp"

namespace parseval {

const Definition& definition_of(const Expr& expr, const Context& context) {
  return context.scope->program.definitions()[expr.binding.index];
}

Context with_arguments(const Expr& call, const Context& context) {
  Context inside{context.scope};
  for (const ExprPtr& argument : call.operands) {
    inside.locals = std::make_shared<const Local>(
        Local{evaluate(*argument, context), argument.get(), context, inside.locals});
  }
  return inside;
}

std::optional<std::pair<const Expr*, Context>> expansion(const Expr& expr, const Context& context) {
  const Expr& head = expr.kind == Expr::Kind::index ? *expr.operands.front() : expr;
  if (expr.binding.kind == Binding::Kind::local) {
    const Local& local = context.local(expr.binding.index);
    if (local.origin != nullptr) return std::pair(local.origin, local.origin_context);
  }
  if (head.binding.kind != Binding::Kind::definition) return std::nullopt;
  const Definition& definition = definition_of(head, context);
  if (definition.references.fault) throw Fault(*definition.references.fault);
  const Context top{context.scope};
  if (expr.kind == Expr::Kind::call)
    return std::pair(definition.main->body.get(), with_arguments(expr, context));
  if (expr.kind == Expr::Kind::name && definition.kind == Definition::Kind::value)
    return std::pair(definition.main->body.get(), top);
  if (expr.kind != Expr::Kind::index || definition.kind != Definition::Kind::sequence) return std::nullopt;
  const Index term = as_index(evaluate(*expr.operands.back(), context), "the index of a term");
  if (const auto first = definition.first_terms.find(term); first != definition.first_terms.end())
    return std::pair(first->second->body.get(), top);
  if (definition.main == nullptr) return std::nullopt;
  return std::pair(definition.main->body.get(), top.with(Integer(term - definition.main->offset)));
}

}  // namespace parseval
