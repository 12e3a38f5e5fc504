#include "checks/evaluate/evaluate.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <sys/resource.h>

#include "checks/evaluate/builtins.hpp"
#include "checks/evaluate/compare.hpp"
#include "checks/evaluate/instances.hpp"
#include "checks/evaluate/logic.hpp"
#include "checks/evaluate/operators.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

using Kind = Expr::Kind;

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

Value named(const Expr& expr, const Context& context, const Value& value) {
  const auto& namer = context.session().namer;
  return namer ? namer(value, expr.where.compact_text()) : value;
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
      if (context.arithmetic().kind() == Arithmetic::Kind::symbolic && !holds_at_every_size(expr.name))
        throw Undecided("the prover does not know " + expr.name);
      return builtins()[expr.binding.index].compute(Call(expr, context));
    default: throw Invalid(expr.name + " cannot be used like this");
  }
}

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

[[gnu::noinline]] Value chain(const Expr& expr, const Context& context) {
  Value result = evaluate(*expr.operands.front(), context);
  for (std::size_t k = 0; k < expr.operators.size(); ++k)
    result = chain_step(expr, k, result, evaluate(*expr.operands[k + 1], context), context);
  return result;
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

Value dispatch(const Expr& expr, const Context& context) {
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
    case Kind::sum: return chain(expr, context);
    case Kind::comparison: return compare_chain(expr, context);
    case Kind::negation: return negated_claim(expr, context);
    case Kind::conjunction:
    case Kind::disjunction: return connected(expr, context);
    case Kind::everything:
    case Kind::row: throw Invalid("this cannot stand here");
    default: return unary_or_binary(expr, context);
  }
}

class Deeper {
 public:
  Deeper(Session& session, Location where) : depth_(session.depth) {
    if (depth_ >= limits::evaluation_depth) {
      throw Fault(where, fmt::format("this recursion is deeper than the limit of {} levels; does it lack a "
                                     "first term or a base case?",
                                     limits::evaluation_depth));
    }
    ++depth_;
  }
  Deeper(const Deeper&) = delete;
  Deeper& operator=(const Deeper&) = delete;
  ~Deeper() { --depth_; }

 private:
  int& depth_;
};

}  // namespace

void reserve_stacks() {
  rlimit own{};
  getrlimit(RLIMIT_STACK, &own);
  own.rlim_cur = std::clamp<rlim_t>(limits::stack_bytes, own.rlim_cur, own.rlim_max);
  setrlimit(RLIMIT_STACK, &own);
  pthread_attr_t others;
  pthread_attr_init(&others);
  pthread_attr_setstacksize(&others, limits::stack_bytes);
  pthread_setattr_default_np(&others);
  pthread_attr_destroy(&others);
}

void rethrow_at(Location where) {
  try {
    throw;
  } catch (const Undefined& error) {
    throw Fault(where, error.what(), Fault::Kind::undefined);
  } catch (const Undecided& error) {
    throw Fault(where, error.what(), Fault::Kind::undecided);
  } catch (const NotFinite& error) {
    throw Fault(where, error.what(), Fault::Kind::rounding);
  } catch (const EndedEarly& error) {
    throw Fault(where, error.what(), Fault::Kind::rounding);
  } catch (const Invalid& error) {
    throw Fault(where, error.what());
  }
}

Value evaluate(const Expr& expr, const Context& context) {
  Session& session = context.session();
  const Deeper deeper(session, expr.where);
  charge(30);
  Value result = located(expr.where, [&] { return dispatch(expr, context); });
  if (const auto* matrix = std::get_if<Matrix>(&result))
    session.dimension = std::max({session.dimension, matrix->rows(), matrix->cols()});
  return result;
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

std::optional<std::pair<const Expr*, Context>> expansion(const Expr& expr, const Context& context) {
  const Expr& head = expr.kind == Kind::index ? *expr.operands.front() : expr;
  if (expr.binding.kind == Binding::Kind::local) {
    const Local& local = context.local(expr.binding.index);
    if (local.origin != nullptr) return std::pair(local.origin, local.origin_context);
  }
  if (head.binding.kind != Binding::Kind::definition) return std::nullopt;
  const Definition& definition = definition_of(head, context);
  if (definition.references.fault) throw Fault(*definition.references.fault);
  const Context top{context.scope};
  if (expr.kind == Kind::call) return std::pair(definition.main->body.get(), with_arguments(expr, context));
  if (expr.kind == Kind::name && definition.kind == Definition::Kind::value)
    return std::pair(definition.main->body.get(), top);
  if (expr.kind != Kind::index || definition.kind != Definition::Kind::sequence) return std::nullopt;
  const Index term = as_index(evaluate(*expr.operands.back(), context), "the index of a term");
  if (const auto first = definition.first_terms.find(term); first != definition.first_terms.end())
    return std::pair(first->second->body.get(), top);
  if (definition.main == nullptr) return std::nullopt;
  return std::pair(definition.main->body.get(), top.with(Integer(term - definition.main->offset)));
}

SizedFamily sized(const Family& family, const Context& context) {
  const auto size = [&](const Expr* written) {
    return written == nullptr ? 1
                              : located(written->where, [&] { return as_size(evaluate(*written, context)); });
  };
  SizedFamily result{family.kind, size(family.rows), size(family.cols), std::nullopt};
  if (family.rank != nullptr) result.rank = size(family.rank);
  return result;
}

}  // namespace parseval
