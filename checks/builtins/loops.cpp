#include <fmt/format.h>

#include "checks/builtins/groups.hpp"
#include "checks/evaluate/instances.hpp"
#include "checks/evaluate/operators.hpp"
#include "checks/evaluate/quantifiers.hpp"
#include "checks/evaluate/zero.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

enum class Single { entries, whole };

/// Hands `take` the values of a `for` clause, or the arguments, or the entries of a single vector, until it
/// returns false.
void each_value(const Call& call, Single single, const std::function<bool(Value)>& take) {
  const Expr& first = call.argument(0);
  const std::size_t count = call.expr.operands.size();
  if (count == 1 && first.kind == Expr::Kind::generator) {
    return for_each_instance(first, call.context, [&](const Context& instance) {
      return take(evaluate(*first.operands.front(), instance));
    });
  }
  if (count > 1 || single == Single::whole) {
    for (std::size_t k = 0; k < count; ++k) take(call.value(k));
    return;
  }
  const Matrix x = call.vector(0).formed();
  if (x.height() != 1 && x.width() != 1) {
    throw Invalid(fmt::format(
        "languages read {0}(X) differently for a matrix; write {0}(vec(X)) for all entries", call.expr.name));
  }
  if (x.height().is_open() || x.width().is_open())
    throw Undecided("the prover does not know the entries of a vector");
  for (Index k = 1; k <= x.rows() * x.cols() && take(indexed(x, {Integer(k)}));) ++k;
}

/// The result means nothing if the count is zero.
std::pair<Value, Index> fold(const Call& call, Operator op) {
  Value total;
  Index count = 0;
  each_value(call, Single::entries, [&](Value value) {
    if (!std::holds_alternative<Identity>(value) && !std::holds_alternative<Integer>(value))
      as_matrix_or_zero(value, call.arithmetic, "each term");
    total = count++ == 0 ? std::move(value) : apply(op, total, value, call.arithmetic);
    return true;
  });
  return {std::move(total), count};
}

Zero shape_of_terms(const Call& call) {
  const Expr& values = call.argument(0);
  return values.kind == Expr::Kind::generator ? shape_of_term(values, call.context) : Zero{1, 1};
}

Value sum(const Call& call) {
  const auto [total, count] = fold(call, Operator::plus);
  return count > 0 ? total : zero_of(shape_of_terms(call));
}

Value prod(const Call& call) {
  const auto [total, count] = fold(call, Operator::times);
  if (count > 0) return total;
  const Zero shape = shape_of_terms(call);
  const auto size = shape.rows ? shape.rows : shape.cols;
  if (!size || shape.cols.value_or(*size) != *size)
    return Identity{constant(call.arithmetic, 1), Identity::Alone::number};
  return *size == 1 ? Value(Integer(1)) : Value(identity(call.arithmetic, *size));
}

[[noreturn]] void nothing_to_take(const Call& call) { throw Undefined(call.expr.name + " of no values"); }

Value mean(const Call& call) {
  const auto [total, count] = fold(call, Operator::plus);
  if (count == 0) nothing_to_take(call);
  return apply(Operator::over, total, Integer(count), call.arithmetic);
}

/// At a tie that cannot be settled, it is (a + b ± |a − b|) / 2 all the same.
Value better_of(const Value& a, const Value& b, int direction, const Arithmetic& arithmetic) {
  const Value gap = apply(Operator::minus, b, a, arithmetic);
  if (const auto* whole = std::get_if<Integer>(&gap)) return whole->sign() == direction ? b : a;
  try {
    return sign(std::get<Matrix>(gap)) == direction ? b : a;
  } catch (const Undecided&) {
    const Matrix& step = std::get<Matrix>(gap);
    return apply(Operator::plus, a, Rational(1, 2) * (step + Rational(direction) * arithmetic.absolute(step)),
                 arithmetic);
  }
}

/// The least for −1, the greatest for 1.
template <int direction>
Value extreme(const Call& call) {
  std::optional<Value> best;
  bool rounded = false;
  each_value(call, Single::entries, [&](Value value) {
    if (!std::holds_alternative<Integer>(value)) {
      value = as_scalar(value, call.arithmetic, "each value");
      rounded = call.arithmetic.takes_tolerance();
    }
    best = best ? better_of(*best, value, direction, call.arithmetic) : value;
    return true;
  });
  if (!best) nothing_to_take(call);
  // A whole number that has beaten rounded ones is no more certain than they are.
  return rounded ? as_scalar(*best, call.arithmetic, "each value") : *best;
}

Value first(const Call& call) {
  std::optional<Value> found;
  each_value(call, Single::entries, [&](Value value) {
    found = std::move(value);
    return false;
  });
  if (!found) nothing_to_take(call);
  return *found;
}

template <Direction direction>
Value concatenate(const Call& call) {
  std::vector<Matrix> parts;
  each_value(call, Single::whole, [&](const Value& value) {
    parts.push_back(as_matrix(value, call.arithmetic, "each block"));
    return true;
  });
  if (parts.empty()) nothing_to_take(call);
  return join(parts, direction);
}

template <Quantifier quantifier>
Value quantify(const Call& call) {
  if (call.argument(0).kind != Expr::Kind::generator)
    throw Invalid(fmt::format("write {}(CLAIM for k in 1..n)", call.expr.name));
  return quantified(quantifier, call.argument(0), call.context);
}

}  // namespace

std::vector<Builtin> loop_builtins() {
  return {
      {"sum(values)",
       "The sum over a for clause, or of a vector's entries. An empty sum is the zero of its term's shape.",
       "sum(k for k in 1..4) == 10", sum},
      {"prod(values)",
       "The product, from left to right. An empty product is the identity of its term's size.",
       "prod(k for k in 1..4) == 24", prod},
      {"mean(values)", "The sum over the count.", "mean([1; 2]) == 3/2", mean},
      needing_reals({"min(values, …)", "The least of a for clause, a vector or several numbers.",
                     "min(3, 1/2) == 1/2", extreme<-1>}),
      needing_reals({"max(values, …)", "The greatest of a for clause, a vector or several numbers.",
                     "max(k * (4 - k) for k in 0..4) == 4", extreme<1>}),
      {"first(values)", "The first value; those after it are not computed. Undefined if there is none.",
       "first(k for k in 1..9 if k^2 > 10) == 4", first},
      {"hcat(values, …)", "Blocks side by side.", "hcat(unit(2, k) for k in 1..2) == I",
       concatenate<Direction::across>},
      {"vcat(values, …)", "Blocks each below the last.", "vcat([1, 2], [3, 4]) == [1, 2; 3, 4]",
       concatenate<Direction::down>},
      {"all(claims)", "Every instance holds.", "all(k > 0 for k in 1..3)", quantify<Quantifier::all>},
      {"any(claims)", "Some instance holds.", "any(k == 2 for k in 1..3)", quantify<Quantifier::any>},
  };
}

}  // namespace parseval
