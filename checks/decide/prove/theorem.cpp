#include "checks/decide/prove/theorem.hpp"

#include "checks/decide/prove/givens.hpp"
#include "checks/decide/prove/open_session.hpp"
#include "checks/evaluate/call.hpp"
#include "checks/evaluate/expansion.hpp"
#include "checks/evaluate/instances.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "checks/evaluate/operators.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

void require_plain(const Matrix& x) {
  for_each_part(x, [](const Matrix& part) {
    const Term::Kind kind = term_of(part).kind;
    if (kind == Term::Kind::index || kind == Term::Kind::root || kind == Term::Kind::trace)
      throw Undecided("completion knows no size as a number, no trace and no square root");
  });
}

class Reader {
 public:
  Reader(Theorem& theorem, std::vector<std::string>& unrolled) : theorem_(theorem), unrolled_(unrolled) {}

  void read(const Expr& expr, const Context& context, bool assumed, int depth = 0) {
    if (depth > limits::nesting) throw Fault(expr.where, "this claim unfolds too deeply");
    const Expr& inner = calls(expr, "all") ? *expr.operands.front() : expr;
    if (inner.kind == Expr::Kind::conjunction) {
      for (const ExprPtr& part : inner.operands) read(*part, context, assumed, depth + 1);
    } else if (inner.kind == Expr::Kind::generator) {
      for (const Loop& loop : inner.loops) {
        const std::string text = loop.variable + " in " + compact_text(loop.values->where);
        if (!assumed && loop.values->kind != Expr::Kind::matrix &&
            std::count(unrolled_.begin(), unrolled_.end(), text) == 0)
          unrolled_.push_back(text);
      }
      attempt_part(inner, assumed, [&] {
        for_each_instance(inner, context, [&](const Context& instance) {
          read(*inner.operands.front(), instance, assumed, depth + 1);
          return true;
        });
      });
    } else {
      attempt_part(inner, assumed, [&] {
        // A function's arguments are evaluated first, so a claim handed to one is beyond the prover.
        const auto expanded = expansion(inner, context);
        expanded ? read(*expanded->first, expanded->second, assumed, depth + 1)
                 : read_simple(inner, context, assumed);
      });
    }
  }

 private:
  template <class Part>
  static void attempt_part(const Expr& expr, bool assumed, Part part) {
    try {
      located(expr.where, part);
    } catch (const Fault&) {
      if (!assumed) throw;
    }
  }

  void read_simple(const Expr& expr, const Context& context, bool assumed) {
    auto& equations = assumed ? theorem_.hypotheses : theorem_.equations;
    const bool definite = calls(expr, "ispossemidef") || (assumed && calls(expr, "isposdef"));
    if (definite || calls(expr, "issymmetric")) {
      const Matrix x = Call(expr, context).matrix(0).formed();
      require_square(x, "the argument");
      require_plain(x);
      if (definite && !assumed) {
        theorem_.semidefinite.push_back(x);
      } else {
        equations.push_back({transpose(x), x});
      }
      return;
    }
    if (expr.kind != Expr::Kind::comparison ||
        expr.operators != std::vector(expr.operators.size(), Operator::equal)) {
      throw Undecided("prove takes equations, issymmetric and ispossemidef, joined by and");
    }
    for (std::size_t k = 0; k < expr.operators.size(); ++k) {
      const Value left = evaluate(*expr.operands[k], context);
      const auto [x, y] = aligned(left, evaluate(*expr.operands[k + 1], context), context.arithmetic());
      require_same_shape(x, y, "compare");
      require_plain(x - y);
      equations.push_back({x.formed(), y.formed()});
    }
  }

  Theorem& theorem_;
  std::vector<std::string>& unrolled_;
};

}  // namespace

Theorem theorem_of(const Claim& claim, const Program& program, Files& files,
                   const SymbolicArithmetic& arithmetic, std::vector<std::string>& unrolled) {
  Session session(program, files, interpret);
  session.vet_builtin = require_known_to_prover;
  session.namer = [&](const Value& value, const std::string& name) -> Value {
    const auto* matrix = std::get_if<Matrix>(&value);
    return matrix != nullptr && &matrix->arithmetic() == &arithmetic ? arithmetic.named(*matrix, name)
                                                                     : value;
  };
  const Context context = session.root(arithmetic);
  Theorem theorem;
  theorem.label = claim.statement.name;
  theorem.letters = open_givens(claim, session, arithmetic);
  for (const Assertion& fact : facts_of_families(claim, context)) {
    if (fact.relation == Relation::equal) theorem.hypotheses.push_back({fact.left, fact.right});
  }
  Reader reader(theorem, unrolled);
  for (const Expr* condition : claim.conditions()) reader.read(*condition, context, true);
  reader.read(*claim.statement.body, context, false);
  return theorem;
}

}  // namespace parseval
