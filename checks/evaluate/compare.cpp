#include "checks/evaluate/compare.hpp"

#include "checks/evaluate/logic.hpp"
#include "checks/evaluate/operand_scale.hpp"
#include "checks/evaluate/operators.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

Rational rounding_allowance(const Context& context) {
  return context.arithmetic().default_tolerance(context.session().dimension);
}

Rational tolerance_of(const Context& context) {
  if (const auto& stated = context.session().tolerance) return *stated;
  Rational allowance = rounding_allowance(context);
  if (allowance > Rational(1, 10))
    throw Undecided(
        "at this size the default tolerance, 30·n·ε, would let almost anything pass; state a tolerance");
  return allowance;
}

Evidence evidence_at(const Matrix& x, const Matrix& y, Position at, Location where) {
  return {.where = where,
          .entry = x.is_scalar() ? std::nullopt : std::optional(at),
          .left = x(at.row, at.col),
          .right = y(at.row, at.col)};
}

Truth with_failure(Evidence evidence) {
  return {false, false, 1, std::make_shared<const Evidence>(std::move(evidence))};
}

Truth with_equation_failure(Evidence evidence) {
  evidence.of_equation = true;
  return with_failure(std::move(evidence));
}

Truth reviewed(const Comparison& comparison, Truth truth) {
  const auto& review = comparison.context.session().review;
  return review ? review(comparison, std::move(truth)) : truth;
}

Truth exactly_equal(const Matrix& x, const Matrix& y, Location where) {
  if (const auto at = first_difference(x, y)) return with_equation_failure(evidence_at(x, y, *at, where));
  return {true, x.arithmetic().kind() == Arithmetic::Kind::modular, x.rows() == 0 || x.cols() == 0 ? 0 : 1};
}

/// `scale` is nothing for an absolute residual.
Truth nearly_equal(const Matrix& x, const Matrix& y, const std::optional<Rational>& scale, Location where,
                   const Context& context) {
  const Matrix difference = x - y;
  if (x.rows() == 0 || x.cols() == 0) return {true};
  Evidence evidence = evidence_at(x, y, context.arithmetic().largest_entry(difference), where);
  const Rational gap = size_of(difference);
  evidence.residual = is_zero(gap) ? gap : gap / scale.value_or(1);
  evidence.tolerance = tolerance_of(context);
  evidence.absolute = !scale;
  const bool holds = *evidence.residual <= evidence.tolerance;
  const auto shared = std::make_shared<const Evidence>(std::move(evidence));
  return {holds, true, 1, holds ? nullptr : shared, shared};
}

bool ordered(Operator op, int sign) {
  switch (op) {
    case Operator::equal: return sign == 0;
    case Operator::unequal: return sign != 0;
    case Operator::less: return sign < 0;
    case Operator::at_most: return sign <= 0;
    case Operator::greater: return sign > 0;
    default: return sign >= 0;
  }
}

Truth in_order(Operator op, const Comparison& sides) {
  const Matrix& x = sides.left;
  const Matrix& y = sides.right;
  const Context& context = sides.context;
  const Location where = sides.expr.where;
  if (!x.is_scalar() || !y.is_scalar()) {
    throw Invalid(
        "languages read X < Y differently for matrices; write isposdef(Y - X), or compare entries with for");
  }
  const int order = sign(x - y);
  Truth truth = ordered(op, order) ? Truth{true, false, 1} : with_failure(evidence_at(x, y, {}, where));
  if (!context.arithmetic().rounds()) return truth;

  const Rational gap = size_of(x - y);
  const Rational scale = sides.scale().value_or(gap);
  const bool within_rounding = !is_zero(scale) && gap <= rounding_allowance(context) * scale;
  if (op == Operator::less || op == Operator::greater) {
    if (within_rounding)
      throw Undecided("the two sides differ by no more than rounding, so floating point cannot order them");
    return truth;
  }
  if (!truth.holds) truth = nearly_equal(x, y, scale, where, context);
  truth.approximate = within_rounding || (truth.holds && truth.worst);
  return truth;
}

Truth in_equality(Operator op, const Comparison& sides) {
  const Context& context = sides.context;
  const Location where = sides.expr.where;
  require_same_shape(sides.left, sides.right, "compare");
  if (!context.arithmetic().rounds()) {
    const Truth equal = exactly_equal(sides.left, sides.right, where);
    return op == Operator::equal ? equal : negation_of(equal, where, context);
  }
  if (op == Operator::unequal) throw Undecided("floating point cannot decide !=");
  const auto scale = sides.scale();
  if (!scale && !context.session().absolute_allowed) {
    throw Invalid(
        "in floating point, nothing here says what is small beside 0; end the claim with within, such as "
        "within 1e-12, which is then absolute");
  }
  return nearly_equal(sides.left, sides.right, scale, where, context);
}

Truth compare_whole(const Expr& chain, std::size_t link, const Integer& left, const Integer& right,
                    const Context& context) {
  const bool holds = ordered(chain.operators[link], (left - right).sign());
  if (holds && !context.session().review) return {true, false, 1};
  const Comparison sides{Comparison::Kind::whole_numbers,
                         chain,
                         link,
                         context,
                         constant(exact_arithmetic(), Rational(left)),
                         constant(exact_arithmetic(), Rational(right))};
  return reviewed(sides, holds ? Truth{true, false, 1}
                               : with_failure(evidence_at(sides.left, sides.right, {}, chain.where)));
}

Truth compare(const Expr& chain, std::size_t link, const Value& left, const Value& right,
              const Context& context) {
  const Operator op = chain.operators[link];
  if (std::holds_alternative<Integer>(left) && std::holds_alternative<Integer>(right))
    return compare_whole(chain, link, std::get<Integer>(left), std::get<Integer>(right), context);
  const bool equality = op == Operator::equal || op == Operator::unequal;
  if (equality && std::holds_alternative<Truth>(left) && std::holds_alternative<Truth>(right)) {
    const Truth first = negation_of(as_truth(left), chain.where, context);
    const Truth second = negation_of(as_truth(right), chain.where, context);
    Truth result = decided((first.holds == second.holds) == (op == Operator::equal), chain.where,
                           first.holds ? "the left side is false" : "the left side is true");
    result.comparisons = first.comparisons + second.comparisons;
    return result;
  }
  for (const Value* side : {&left, &right}) {
    const auto* multiple = std::get_if<Identity>(side);
    if (!equality && multiple != nullptr && multiple->alone == Identity::Alone::refused)
      throw Invalid("I has no order; write isposdef(X - I)");
  }
  auto [x, y] = aligned(left, right, context.arithmetic());
  const Comparison sides{equality ? Comparison::Kind::equation : Comparison::Kind::order,
                         chain,
                         link,
                         context,
                         std::move(x),
                         std::move(y),
                         {!std::holds_alternative<Matrix>(left), !std::holds_alternative<Matrix>(right)}};
  return reviewed(sides, equality ? in_equality(op, sides) : in_order(op, sides));
}

/// Definite: a Cholesky factor exists even with the diagonal lowered by the rounding in that factor.
/// Semidefinite: it exists with the diagonal raised by the tolerance.
Truth nearly_positive(const Matrix& x, Definiteness wanted, Location where, const Context& context) {
  const Arithmetic& arithmetic = context.arithmetic();
  Truth truth = nearly_equal(x, transpose(x), size_of(x), where, context);
  if (!truth.holds) return truth;
  const Matrix even = Rational(1, 2) * (x + transpose(x));
  const bool strict = wanted == Definiteness::definite;
  const Matrix shift = strict ? (Rational(-2 * x.rows()) * arithmetic.epsilon()) * diag(diag(even))
                              : (tolerance_of(context) * size_of(even)) * identity(arithmetic, x.rows());
  truth.holds = arithmetic.is_positive(even + shift, wanted);
  if (!truth.holds)
    truth.failure =
        decided(false, where, "the Cholesky factorization meets a pivot that is not safely positive").failure;
  return truth;
}

Truth exactly_positive(const Matrix& x, Definiteness wanted, Location where, const Context& context) {
  if (!context.arithmetic().is_symmetric(x)) {
    const Matrix mirror = transpose(x);
    Evidence evidence = evidence_at(x, mirror, first_difference(x, mirror).value(), where);
    evidence.remark = "the matrix is not symmetric";
    return with_equation_failure(std::move(evidence));
  }
  const bool answer = context.arithmetic().is_positive(x, wanted);
  if (const auto& tell = context.session().on_definiteness) tell({x, wanted, where});
  return answer ? Truth{true, false, 1} : with_equation_failure({.where = where});
}

}  // namespace

Truth Comparison::decide_in(const Arithmetic& other) const {
  const Context there = context.in(other);
  if (expr.kind != Expr::Kind::comparison) return as_truth(evaluate(expr, there));
  const Value first = evaluate(*expr.operands[link], there);
  return located(expr.where, [&] {
    return compare(expr, link, first, evaluate(*expr.operands[link + 1], there), there);
  });
}

std::optional<Rational> Comparison::scale() const {
  const Expr& first = *expr.operands[link];
  const Expr& second = *expr.operands[link + 1];
  // A zero that is exact, and not merely what rounding left of something else.
  const auto is_true_zero = [&](const Matrix& x, bool is_uncomputed, const Expr& written) {
    return is_zero(x) && (is_uncomputed || is_written_zero(written, context));
  };
  const Rational larger = std::max(size_of(left), size_of(right));
  if (!is_true_zero(left, uncomputed[0], first) && !is_true_zero(right, uncomputed[1], second)) return larger;
  const auto left_operands = operand_scale(first, context);
  const auto right_operands = operand_scale(second, context);
  if (left_operands || right_operands)
    return std::max({larger, left_operands.value_or(0), right_operands.value_or(0)});
  if (!is_written_zero(first, context) && !is_written_zero(second, context)) return larger;
  return std::nullopt;
}

Truth compare_chain(const Expr& comparison, const Context& context) {
  Truth total{true};
  Value left = evaluate(*comparison.operands.front(), context);
  for (std::size_t k = 0; k < comparison.operators.size() && total.holds; ++k) {
    Value right = evaluate(*comparison.operands[k + 1], context);
    conjoin(total, compare(comparison, k, left, right, context));
    left = std::move(right);
  }
  return total;
}

Truth equal_beside(const Matrix& x, const Matrix& y, const Matrix& scale_from, const Expr& call,
                   const Context& context) {
  return reviewed({Comparison::Kind::equation, call, 0, context, x, y},
                  context.arithmetic().rounds() ? nearly_equal(x, y, size_of(scale_from), call.where, context)
                                                : exactly_equal(x, y, call.where));
}

Truth positive(const Matrix& x, Definiteness wanted, const Expr& call, const Context& context) {
  if (x.rows() != x.cols()) return decided(false, call.where, "the matrix is not square");
  const Matrix formed = x.formed();
  const auto decide = context.arithmetic().rounds() ? nearly_positive : exactly_positive;
  return reviewed({Comparison::Kind::definiteness, call, 0, context, formed},
                  decide(formed, wanted, call.where, context));
}

}  // namespace parseval
