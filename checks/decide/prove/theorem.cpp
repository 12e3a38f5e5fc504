#include "checks/decide/prove/theorem.hpp"

#include "checks/evaluate/call.hpp"
#include "checks/evaluate/expansion.hpp"
#include "checks/evaluate/instances.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "checks/evaluate/operators.hpp"
#include "checks/evaluate/sized_family.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

Property property_of(Family::Kind kind) {
  switch (kind) {
    case Family::Kind::spd:
    case Family::Kind::positive: return Property::definite;
    case Family::Kind::psd: return Property::semidefinite;
    case Family::Kind::symmetric: return Property::symmetric;
    case Family::Kind::invertible: return Property::invertible;
    default: return Property::none;
  }
}

/// The others ask about particular numbers, which letters do not have.
void require_known_to_prover(const std::string& builtin) {
  const auto known = {"I",     "eye", "zeros",  "inv",  "pinv",  "trace", "rows", "cols",
                      "infer", "run", "ifelse", "true", "false", "sum",   "prod", "mean",
                      "min",   "max", "first",  "hcat", "vcat",  "all",   "any"};
  if (std::find(known.begin(), known.end(), builtin) == known.end())
    throw Undecided("the prover does not know " + builtin);
}

class Reader {
 public:
  explicit Reader(Theorem& theorem) : theorem_(theorem) {}

  void read(const Expr& expr, const Context& context, bool assumed, int depth = 0) {
    if (depth > limits::nesting) throw Fault(expr.where, "this claim unfolds too deeply");
    const Expr& inner = calls(expr, "all") ? *expr.operands.front() : expr;
    if (inner.kind == Expr::Kind::conjunction) {
      for (const ExprPtr& part : inner.operands) read(*part, context, assumed, depth + 1);
    } else if (inner.kind == Expr::Kind::generator) {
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
      equations.push_back({x.formed(), y.formed()});
    }
  }

  Theorem& theorem_;
};

}  // namespace

Theorem theorem_of(const Claim& claim, const Program& program, Files& files,
                   const SymbolicArithmetic& arithmetic) {
  Session session(program, files, interpret);
  session.vet_builtin = require_known_to_prover;
  session.namer = [&](const Value& value, std::string name) -> Value {
    const auto* matrix = std::get_if<Matrix>(&value);
    return matrix != nullptr && &matrix->arithmetic() == &arithmetic
               ? arithmetic.named(*matrix, std::move(name))
               : value;
  };
  const Context context = session.root(arithmetic);
  Theorem theorem;
  theorem.label = claim.statement.name;

  // A given that --set has fixed is read as a letter too: the proof covers its value among the others.
  for (const bool sizes : {true, false}) {
    for (const std::size_t slot : claim.dependencies.definitions) {
      const Definition& definition = program.definitions()[slot];
      if (!definition.family || (definition.family->kind == Family::Kind::range) != sizes) continue;
      if (sizes) {
        session.givens[slot] = OpenSize{arithmetic.open_size(definition.name)};
        continue;
      }
      const Family& family = *definition.family;
      const Extent rows = extent_in(family.rows, context);
      const Extent cols = extent_in(family.cols, context);
      if (rows.parts().size() + cols.parts().size() > 2) {
        throw Fault(family.statement->where, "a given's size is that of a block matrix");
      }
      session.givens[slot] = theorem.letters.emplace_back(
          arithmetic.letter(definition.name, rows, cols, property_of(family.kind)));
    }
  }
  Reader reader(theorem);
  for (const Expr* condition : claim.conditions()) reader.read(*condition, context, true);
  reader.read(*claim.statement.body, context, false);
  return theorem;
}

}  // namespace parseval
