#include "checks/evaluate/compare.hpp"

#include "checks/evaluate/evaluate.hpp"
#include "checks/evaluate/logic.hpp"
#include "checks/evaluate/operand_scale.hpp"
#include "checks/evaluate/operators.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

struct Side {
  const Expr& expr;
  const Value& value;
};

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

Truth exactly_equal(const Matrix& x, const Matrix& y, Location where) {
  if (const auto at = first_difference(x, y)) return with_failure(evidence_at(x, y, *at, where));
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

/// A zero that is exact, and not merely what rounding left of something else.
bool is_true_zero(const Matrix& x, Side side, const Context& context) {
  return is_zero(x) && (!std::holds_alternative<Matrix>(side.value) || is_written_zero(side.expr, context));
}

/// The larger side; or, against a zero, the operands of the outermost sum or product. Nothing against a
/// written zero that has no such operands.
std::optional<Rational> scale_of(const Matrix& x, const Matrix& y, Side left, Side right,
                                 const Context& context) {
  const Rational larger = std::max(size_of(x), size_of(y));
  if (!is_true_zero(x, left, context) && !is_true_zero(y, right, context)) return larger;
  const auto left_operands = operand_scale(left.expr, context);
  const auto right_operands = operand_scale(right.expr, context);
  if (left_operands || right_operands)
    return std::max({larger, left_operands.value_or(0), right_operands.value_or(0)});
  if (!is_written_zero(left.expr, context) && !is_written_zero(right.expr, context)) return larger;
  return std::nullopt;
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

Truth in_order(Operator op, const Matrix& x, const Matrix& y, Side left, Side right, Location where,
               const Context& context) {
  if (!x.is_scalar() || !y.is_scalar()) {
    throw Invalid(
        "languages read X < Y differently for matrices; write isposdef(Y - X), or compare entries with for");
  }
  const int order = sign(x - y);
  Truth truth = ordered(op, order) ? Truth{true, false, 1} : with_failure(evidence_at(x, y, {}, where));
  if (!context.arithmetic().rounds()) return truth;

  const Rational gap = size_of(x - y);
  const Rational scale = scale_of(x, y, left, right, context).value_or(gap);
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

Truth compare(Operator op, Side left, Side right, Location where, const Context& context) {
  const auto* whole_left = std::get_if<Integer>(&left.value);
  const auto* whole_right = std::get_if<Integer>(&right.value);
  if (whole_left != nullptr && whole_right != nullptr) {
    if (ordered(op, (*whole_left - *whole_right).sign())) return {true, false, 1};
    return with_failure({.where = where,
                         .left = constant(exact_arithmetic(), Rational(*whole_left)),
                         .right = constant(exact_arithmetic(), Rational(*whole_right))});
  }
  const bool equality = op == Operator::equal || op == Operator::unequal;
  if (equality && std::holds_alternative<Truth>(left.value) && std::holds_alternative<Truth>(right.value)) {
    const Truth first = negation_of(as_truth(left.value), where, context);
    const Truth second = negation_of(as_truth(right.value), where, context);
    Truth result = decided((first.holds == second.holds) == (op == Operator::equal), where,
                           first.holds ? "the left side is false" : "the left side is true");
    result.comparisons = first.comparisons + second.comparisons;
    return result;
  }
  for (const Value* side : {&left.value, &right.value}) {
    const auto* multiple = std::get_if<Identity>(side);
    if (!equality && multiple != nullptr && multiple->alone == Identity::Alone::refused)
      throw Invalid("I has no order; write isposdef(X - I)");
  }
  const auto [x, y] = aligned(left.value, right.value, context.arithmetic());
  if (!equality) return in_order(op, x, y, left, right, where, context);
  require_same_shape(x, y, "compare");
  if (!context.arithmetic().rounds()) {
    const Truth equal = exactly_equal(x, y, where);
    return op == Operator::equal ? equal : negation_of(equal, where, context);
  }
  if (op == Operator::unequal) throw Undecided("floating point cannot decide !=");
  const auto scale = scale_of(x, y, left, right, context);
  if (!scale && !context.session().absolute_allowed) {
    throw Invalid(
        "in floating point, nothing here says what is small beside 0; end the claim with within, such as "
        "within 1e-12, which is then absolute");
  }
  return nearly_equal(x, y, scale, where, context);
}

/// Definite: a Cholesky factor exists even with the diagonal lowered by the rounding in that factor.
/// Semidefinite: it exists with the diagonal raised by the tolerance.
Truth nearly_positive(const Matrix& x, Definiteness wanted, Location where, const Context& context) {
  const Arithmetic& arithmetic = context.arithmetic();
  Truth truth = equal_beside(x, transpose(x), x, where, context);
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

}  // namespace

Truth compare_chain(const Expr& comparison, const Context& context) {
  Truth total{true};
  Value left = evaluate(*comparison.operands.front(), context);
  for (std::size_t k = 0; k < comparison.operators.size() && total.holds; ++k) {
    Value right = evaluate(*comparison.operands[k + 1], context);
    conjoin(total, compare(comparison.operators[k], {*comparison.operands[k], left},
                           {*comparison.operands[k + 1], right}, comparison.where, context));
    left = std::move(right);
  }
  return total;
}

Truth equal_beside(const Matrix& x, const Matrix& y, const Matrix& scale_from, Location where,
                   const Context& context) {
  return context.arithmetic().rounds() ? nearly_equal(x, y, size_of(scale_from), where, context)
                                       : exactly_equal(x, y, where);
}

Truth positive(const Matrix& x, Definiteness wanted, Location where, const Context& context) {
  if (x.rows() != x.cols()) return decided(false, where, "the matrix is not square");
  const Matrix formed = x.formed();
  if (context.arithmetic().rounds()) return nearly_positive(formed, wanted, where, context);
  if (!context.arithmetic().is_symmetric(formed)) {
    const Matrix mirror = transpose(formed);
    Evidence evidence = evidence_at(formed, mirror, first_difference(formed, mirror).value(), where);
    evidence.remark = "the matrix is not symmetric";
    return with_failure(std::move(evidence));
  }
  const bool answer = context.arithmetic().is_positive(formed, wanted);
  if (const auto& tell = context.session().on_definiteness) tell({formed, wanted, where});
  return decided(answer, where);
}

}  // namespace parseval
