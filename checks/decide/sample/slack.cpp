#include "checks/decide/sample/slack.hpp"

#include <cmath>

#include "checks/decide/sample/spectrum.hpp"
#include "checks/evaluate/call.hpp"
#include "checks/evaluate/compare.hpp"
#include "checks/evaluate/operand_scale.hpp"
#include "checks/evaluate/operators.hpp"
#include "parseval/numbers/wide_float.hpp"

namespace parseval {
namespace {

constexpr int times_told_apart = 4;
/// Of a matrix with a diagonal near 1, an eigenvalue this small is rounding.
constexpr double eigenvalue_noise = 1e-13;

struct Measure {
  Tightness tightness{};
  bool relative = true;
};

bool is_small(const Matrix& x) { return x.rows() > 0 && x.rows() <= most_for_steering; }

/// What each diagonal entry of x would be if no terms of its outermost sum cancelled, over `unit`. Dividing
/// by these keeps a mere change of scale in one coordinate from looking like less slack.
std::vector<double> diagonal_weights(const Matrix& x, const Expr& written, const Context& context,
                                     const Rational& unit) {
  std::vector<double> weights(x.rows());
  const auto include = [&](const Matrix& term) {
    if (term.shape() != x.shape()) return;
    const Doubles diagonal = to_doubles(diag(term), unit);
    for (Index i = 0; i < x.rows(); ++i) weights[i] = std::max(weights[i], std::abs(diagonal.values[i]));
  };
  include(x);
  if (const auto [outer, inside] = outermost(written, context); outer->kind == Expr::Kind::sum) {
    for (const ExprPtr& term : outer->operands)
      include(fitted(evaluate(*term, inside), context.arithmetic(), x.rows(), x.cols(), "a term"));
  }
  std::replace(weights.begin(), weights.end(), 0.0, 1.0);
  return weights;
}

/// The least eigenvalue of W^(−1/2) X W^(−1/2), for those weights W.
Measure of_definiteness(const Comparison& comparison) {
  const Matrix& x = comparison.left;
  const Rational unit = is_small(x) ? size_of(x) : Rational();
  if (is_zero(unit)) return {};
  const auto weights = diagonal_weights(x, *comparison.expr.operands.front(), comparison.context, unit);
  Doubles balanced = to_doubles(x, unit);
  for (Index i = 0; i < x.rows(); ++i) {
    for (Index j = 0; j < x.cols(); ++j) balanced(i, j) /= std::sqrt(weights[i]) * std::sqrt(weights[j]);
  }
  Measure measure;
  for (const double value : spectrum_of(balanced).values) {
    if (std::abs(value) > eigenvalue_noise) {
      measure.tightness.above_zero = std::abs(value);
      break;
    }
    measure.tightness.attained = true;
  }
  return measure;
}

/// A sum or a product with every sign turned to plus.
Value without_cancellation(const Expr& expr, const Context& context) {
  const Arithmetic& arithmetic = context.arithmetic();
  const bool solves = std::count(expr.operators.begin(), expr.operators.end(), Operator::under) != 0;
  if ((expr.kind != Expr::Kind::sum && expr.kind != Expr::Kind::product) || solves)
    return magnitude(evaluate(expr, context), arithmetic);
  Value total = without_cancellation(*expr.operands.front(), context);
  for (std::size_t k = 0; k < expr.operators.size(); ++k) {
    const Operator op = expr.kind == Expr::Kind::sum ? Operator::plus : expr.operators[k];
    const Expr& next = *expr.operands[k + 1];
    total = apply(op, total,
                  op == Operator::over ? magnitude(evaluate(next, context), arithmetic)
                                       : without_cancellation(next, context),
                  arithmetic);
  }
  return total;
}

/// For a side that is compared with zero, a scale that no change of units in one coordinate can blow up: of
/// x'My it is |x|'|M||y|, and of a determinant the product of those weights.
std::optional<Rational> balanced_scale(const Expr& side, const Context& context) {
  const auto [outer, inside] = outermost(side, context);
  if (outer->kind == Expr::Kind::product)
    return size_of(fitted(without_cancellation(*outer, inside), inside.arithmetic(), 1, 1, "a product"));
  if (!calls(*outer, "det")) return std::nullopt;
  const Matrix x = Call(*outer, inside).matrix_or_zero(0);
  const Rational unit = is_small(x) ? size_of(x) : Rational();
  if (is_zero(unit)) return std::nullopt;
  Rational scale = 1;
  for (const double weight : diagonal_weights(x, *outer->operands.front(), inside, unit))
    scale = scale * unit * exact_value(std::min(weight, std::numeric_limits<double>::max()));
  return scale;
}

Measure of_order(const Comparison& comparison) {
  std::optional<Rational> scale;
  if (is_zero(comparison.left) != is_zero(comparison.right))
    scale = balanced_scale(*comparison.expr.operands[comparison.link + (is_zero(comparison.left) ? 1 : 0)],
                           comparison.context);
  if (const auto plain = scale ? std::nullopt : comparison.scale()) scale = plain->size;
  const Rational gap = size_of(comparison.left - comparison.right);
  const Rational size = scale.value_or(1);
  if (is_zero(gap))
    return {{.attained = !is_zero(size)}, scale.has_value()};  // 0 <= 0 says nothing of a bound.
  const auto slack =
      nearest<double>(gap.numerator() * size.denominator(), gap.denominator() * size.numerator());
  return {{.above_zero = std::max(slack, std::numeric_limits<double>::min())}, scale.has_value()};
}

void measure(const Comparison& comparison, std::map<std::size_t, int>& times_met, Slacks& slacks) {
  Session& session = comparison.context.session();
  const bool is_order = comparison.kind == Comparison::Kind::order;
  const Session::Role role = session.role;
  if (role == Session::Role::condition || (!is_order && comparison.kind != Comparison::Kind::definiteness) ||
      !comparison.context.arithmetic().shows_values())
    return;
  const std::size_t place = comparison.site()->where.begin;
  const Target target{place, std::min(times_met[place]++, times_told_apart)};

  // Measuring evaluates parts of the claim again, and must leave no trace on its verdict.
  const Restore no_review(session.review, {});
  Measure found;
  try {
    found = is_order ? of_order(comparison) : of_definiteness(comparison);
  } catch (const Fault&) {
  } catch (const std::runtime_error&) {
  }

  if (const auto slack = found.tightness.above_zero) {
    double& least = slacks.by_target.emplace(target, *slack).first->second;
    least = std::min(least, *slack);
  }
  if (role == Session::Role::asserted && found.relative) slacks.tightness.include(found.tightness);
}

}  // namespace

void Tightness::include(const Tightness& other) {
  attained = attained || other.attained;
  if (other.above_zero) above_zero = std::min(*other.above_zero, above_zero.value_or(*other.above_zero));
}

std::pair<Attempt, Slacks> measured_attempt(const Claim& claim, const ArithmeticChoice& choice,
                                            Session& session) {
  Slacks slacks;
  std::map<std::size_t, int> times_met;
  const Restore meter(session.review, [&](const Comparison& comparison, Truth truth) {
    measure(comparison, times_met, slacks);
    return truth;
  });
  Attempt result = attempt(claim, choice, session);
  return {std::move(result), std::move(slacks)};
}

}  // namespace parseval
