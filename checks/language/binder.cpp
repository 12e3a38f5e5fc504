#include "checks/language/binder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace parseval {
namespace {

/// What other languages call things that have another name, or none, here.
std::string_view foreign_hint(std::string_view name) {
  static const std::map<std::string_view, std::string_view> hints{
      {"end", "write rows(X) or cols(X)"},
      {"size", "write rows(X) or cols(X)"},
      {"length", "write rows(v)"},
      {"len", "write rows(v)"},
      {"transpose", "write X'"},
      {"dot", "write x' * y"},
      {"tr", "write trace"},
      {"eig", "write eigvals(A); there are no eigenvectors"},
      {"eigh", "write eigvals(A); there are no eigenvectors"},
      {"eigvalsh", "write eigvals"},
      {"svd", "write svdvals(X); there are no singular vectors"},
      {"ln", "write log"},
      {"π", "write pi"},
      {"im", "there are no complex numbers"},
      {"solve", "write A \\ b"},
      {"cholesky", "write chol"}};
  const auto hint = hints.find(name);
  return hint == hints.end() ? "" : hint->second;
}

bool has_plain_arguments(const Expr& call, std::size_t count) {
  return call.keywords.size() == count &&
         std::all_of(call.keywords.begin(), call.keywords.end(),
                     [](const std::string& keyword) { return keyword.empty(); });
}

/// Of this node alone.
Demands demands_of(const Expr& expr) {
  const auto& operators = expr.operators;
  return {.orders = calls(expr, "isposdef") || calls(expr, "ispossemidef") ||
                    std::any_of(operators.begin(), operators.end(),
                                [](Operator op) { return op >= Operator::less; }),
          .inequations = expr.kind == Expr::Kind::negation ||
                         std::count(operators.begin(), operators.end(), Operator::unequal) != 0,
          .reals = expr.kind == Expr::Kind::field && (expr.name == "v" || expr.name == "xi")};
}

class Binder {
 public:
  explicit Binder(const Names& names) : names_(names) {}

  References bind(Statement& statement) {
    if (statement.fault) return {{}, {}, false, statement.fault};
    for (const std::string& parameter : statement.parameters) locals_.push_back(parameter);
    if (statement.kind == Statement::Kind::rule && names_.defined.contains(statement.parameters.front())) {
      note(statement.where, fmt::format("the rule's variable {} is also a defined name; choose another",
                                        statement.parameters.front()));
    }
    found_.costly = !statement.parameters.empty();
    const bool names_family =
        statement.kind == Statement::Kind::given && statement.body->kind != Expr::Kind::range;
    if (names_family) {
      for (ExprPtr& size : statement.body->operands) visit(*size);
    } else if (statement.body && statement.kind != Statement::Kind::arithmetic) {
      visit(*statement.body);
    }
    for (ExprPtr& condition : statement.conditions) visit(*condition);
    if (statement.within) visit(*statement.within);
    return std::move(found_);
  }

 private:
  void note(Location where, std::string cause) {
    if (!found_.fault) found_.fault = Fault(where, std::move(cause));
  }

  /// One that chooses among instances or values mostly compares indices, which every arithmetic can.
  void visit_condition(Expr& condition) {
    const Demands before = found_.demands;
    visit(condition);
    found_.demands = {before.orders, before.inequations, found_.demands.reals};
  }

  void visit(Expr& expr) {
    for (Loop& loop : expr.loops) {
      visit(*loop.values);
      locals_.push_back(loop.variable);
      if (loop.filter) visit_condition(*loop.filter);
    }
    if (expr.kind == Expr::Kind::name || expr.kind == Expr::Kind::call) bind_name(expr);
    const bool solves = std::count(expr.operators.begin(), expr.operators.end(), Operator::under) != 0;
    found_.costly = found_.costly || solves || !expr.loops.empty();
    found_.demands.include(demands_of(expr));
    for (ExprPtr& operand : expr.operands)
      calls(expr, "ifelse") && operand == expr.operands.front() ? visit_condition(*operand) : visit(*operand);
    locals_.resize(locals_.size() - expr.loops.size());
  }

  void bind_name(Expr& expr) {
    if (expr.binding.kind != Binding::Kind::unknown) return;
    const bool called = expr.kind == Expr::Kind::call;
    const auto local = std::find(locals_.rbegin(), locals_.rend(), expr.name);
    if (local != locals_.rend()) {
      if (called) return not_a_function(expr);
      expr.binding = {Binding::Kind::local, static_cast<std::size_t>(local - locals_.rbegin())};
    } else if (const auto slot = names_.slot_of(expr.name)) {
      found_.definitions.push_back(*slot);
      const Definition& definition = names_.definitions[*slot];
      if (definition.kind != Definition::Kind::function) {
        if (called) return not_a_function(expr);
      } else if (!has_plain_arguments(expr, definition.main->parameters.size())) {
        return note(expr.where, fmt::format("call it as {}({}), with its arguments in order", expr.name,
                                            fmt::join(definition.main->parameters, ", ")));
      }
      expr.binding = {Binding::Kind::definition, *slot};
    } else if (const auto index = find_builtin(names_.builtins, expr.name)) {
      bind_builtin(expr, *index);
    } else {
      unknown(expr);
    }
  }

  void not_a_function(const Expr& call) {
    const char* const hiding = find_builtin(names_.builtins, call.name)
                                   ? ", and it hides the built-in of that name"
                                   : "; index with [ ], and multiply with *";
    note(call.where, fmt::format("{} is not a function{}", call.name, hiding));
  }

  void unknown(const Expr& expr) {
    if (found_.fault) return;
    std::vector<std::string_view> candidates(locals_.begin(), locals_.end());
    if (names_.suggestions_left-- > 0) {
      for (const Definition& definition : names_.definitions) candidates.push_back(definition.name);
      for (const Signature* builtin : names_.builtins) candidates.push_back(builtin->name);
    }
    const std::string_view hint = foreign_hint(expr.name);
    note({expr.where.source, expr.where.begin, expr.where.begin + expr.name.size()},
         fmt::format("{} is not defined{}", expr.name,
                     hint.empty() ? did_you_mean(expr.name, candidates) : "; " + std::string(hint)));
  }

  void bind_builtin(Expr& expr, std::size_t index) {
    const Signature& builtin = *names_.builtins[index];
    if (const auto complaint = builtin.complaint_about(expr)) return note(expr.where, *complaint);
    expr.binding = {Binding::Kind::builtin, index};
    found_.costly = found_.costly || !builtin.is_light;
    found_.demands.include({.reals = builtin.needs_reals});
    if (builtin.takes_a_file()) {
      if (expr.operands.front()->kind != Expr::Kind::text) {
        expr.binding = {};
        return note(expr.operands.front()->where, "write the file's name here, in double quotes");
      }
      found_.paths.push_back(&expr);
    }
    for (std::size_t k = 0; k < expr.operands.size(); ++k) {
      Expr& argument = *expr.operands[k];
      if (argument.kind != Expr::Kind::name || expr.keywords[k].empty()) continue;
      const auto word = find_builtin(names_.builtins, argument.name);
      if (word && names_.builtins[*word]->word_for == expr.keywords[k])
        argument.binding = {Binding::Kind::builtin, *word};
    }
  }

  const Names& names_;
  std::vector<std::string> locals_;
  References found_;
};

}  // namespace

References bind_names(Statement& statement, const Names& names) { return Binder(names).bind(statement); }

}  // namespace parseval
