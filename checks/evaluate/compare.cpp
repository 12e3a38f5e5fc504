#include "checks/evaluate/compare.hpp"

#include "checks/evaluate/logic.hpp"
#include "checks/evaluate/operand_scale.hpp"
#include "checks/evaluate/operators.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

constexpr std::string_view larger_side = "the larger side";
constexpr std::string_view whole_matrix = "the matrix";

Leeway leeway_of(const Context& context, std::function<std::optional<Rational>()> scale) {
  return {context.session().tolerance, context.session().dimension, std::move(scale)};
}

/// For the link of a chain, which knows what its scale is the size of only once that has been asked for.
struct Gauge {
  const Comparison& sides;
  std::string_view scale_of = larger_side;

  std::optional<Rational> scale() {
    std::optional<Scale> found = sides.scale();
    if (!found) return std::nullopt;
    scale_of = found->of;
    return std::move(found->size);
  }
};

/// The arithmetic's judgement as a truth at its place in the text.
Truth truth_from(Judgement judgement, const Comparison& comparison, std::string_view scale_of = larger_side) {
  if (judgement.answer == Answer::cannot_tell) throw Undecided(judgement.reason);
  using Kind = Comparison::Kind;
  const Matrix& x = comparison.left;
  const bool has_no_entry = comparison.kind == Kind::equation && (x.height() == 0 || x.width() == 0);
  Truth truth{judgement.answer == Answer::yes, judgement.basis, has_no_entry ? 0 : 1};
  const auto evidence = [&](Contrast contrast, std::string remark) {
    const bool of_equation = comparison.kind == Kind::equation || comparison.kind == Kind::definiteness;
    return std::make_shared<const Evidence>(Evidence{
        std::move(contrast), comparison.expr.where, std::move(remark), of_equation, {}, {}, scale_of});
  };
  if (judgement.contrast && judgement.contrast->residual) {
    truth.worst = evidence(*std::exchange(judgement.contrast, std::nullopt), "");
    if (*truth.worst->residual > truth.worst->tolerance) truth.failure = truth.worst;
  }
  if (!truth.holds && !truth.failure)
    truth.failure = evidence(judgement.contrast.value_or(Contrast()), std::move(judgement.reason));
  return truth;
}

Truth reviewed(const Comparison& comparison, Truth truth) {
  const Session& session = comparison.context.session();
  return session.review && !session.repeats_itself ? session.review(comparison, std::move(truth)) : truth;
}

Order order_of(Operator op) {
  switch (op) {
    case Operator::less: return Order::less;
    case Operator::at_most: return Order::at_most;
    case Operator::greater: return Order::greater;
    default: return Order::at_least;
  }
}

Truth in_order(Operator op, const Comparison& sides) {
  if (!sides.left.is_scalar() || !sides.right.is_scalar()) {
    throw Invalid(
        "languages read X < Y differently for matrices; write isposdef(Y - X), or compare entries with for");
  }
  Gauge gauge{sides};
  const Leeway leeway = leeway_of(sides.context, [&] { return gauge.scale(); });
  Judgement judgement = sides.context.arithmetic().ordered(sides.left, order_of(op), sides.right, leeway);
  return truth_from(std::move(judgement), sides, gauge.scale_of);
}

Truth in_equality(Operator op, const Comparison& sides) {
  const Context& context = sides.context;
  require_same_shape(sides.left, sides.right, "compare");
  if (op == Operator::unequal)
    return negation_of(truth_from(context.arithmetic().equal(sides.left, sides.right), sides),
                       sides.expr.where, context);
  Gauge gauge{sides};
  const Leeway leeway = leeway_of(context, [&] {
    auto scale = gauge.scale();
    if (scale || context.session().absolute_allowed) return scale;
    throw Invalid(
        "in floating point, nothing here says what is small beside 0; end the claim with within, such as "
        "within 1e-12, which is then absolute");
  });
  Judgement judgement = context.arithmetic().close(sides.left, sides.right, leeway);
  return truth_from(std::move(judgement), sides, gauge.scale_of);
}

Truth compare_whole(const Expr& chain, std::size_t link, const Integer& left, const Integer& right,
                    const Context& context) {
  const Operator op = chain.operators[link];
  const bool holds = op == Operator::equal || op == Operator::unequal
                         ? (left == right) == (op == Operator::equal)
                         : has_order(sign_of((left - right).sign()), order_of(op)) == Answer::yes;
  if (holds && !context.session().review) return decided(true, chain.where);
  const Comparison sides{Comparison::Kind::whole_numbers,
                         chain,
                         link,
                         context,
                         constant(exact_arithmetic(), Rational(left)),
                         constant(exact_arithmetic(), Rational(right))};
  if (holds) return reviewed(sides, decided(true, chain.where));
  const Contrast contrast{std::nullopt, sides.left(0, 0), sides.right(0, 0)};
  return reviewed(sides, truth_from({Answer::no, Basis::certain, contrast}, sides));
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

}  // namespace

Truth Comparison::decide_in(const Arithmetic& other) const {
  const Context there = context.in(other);
  if (expr.kind != Expr::Kind::comparison) return as_truth(evaluate(expr, there));
  const Value first = evaluate(*expr.operands[link], there);
  return located(expr.where, [&] {
    return compare(expr, link, first, evaluate(*expr.operands[link + 1], there), there);
  });
}

std::optional<Scale> Comparison::scale() const {
  const Expr& first = *expr.operands[link];
  const Expr& second = *expr.operands[link + 1];
  // A zero that is exact, and not merely what rounding left of something else.
  const auto is_true_zero = [&](const Matrix& x, bool is_uncomputed, const Expr& written) {
    return is_zero(x) && (is_uncomputed || is_written_zero(written, context));
  };
  const Scale larger{std::max(size_of(left), size_of(right)), larger_side};
  if (!is_true_zero(left, uncomputed[0], first) && !is_true_zero(right, uncomputed[1], second)) return larger;
  const auto left_operands = operand_scale(first, context);
  const auto right_operands = operand_scale(second, context);
  if (left_operands || right_operands) {
    const Rational operands = std::max(left_operands.value_or(0), right_operands.value_or(0));
    return operands > larger.size ? Scale{operands, "the operands"} : larger;
  }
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
  const Comparison sides{Comparison::Kind::equation, call, 0, context, x, y};
  const Leeway leeway = leeway_of(context, [&] { return size_of(scale_from); });
  return reviewed(sides, truth_from(context.arithmetic().close(x, y, leeway), sides, whole_matrix));
}

Truth positive(const Matrix& x, Definiteness wanted, const Expr& call, const Context& context) {
  if (!x.is_square()) return decided(false, call.where, "the matrix is not square");
  const Comparison sides{Comparison::Kind::definiteness, call, 0, context, x.formed()};
  const Leeway leeway = leeway_of(context, [&] { return size_of(sides.left); });
  Judgement judgement = context.arithmetic().positive(sides.left, wanted, leeway);
  // Two entries that differ need no certificate.
  const bool certifiable = judgement.basis == Basis::certain && !judgement.contrast;
  Truth truth = truth_from(std::move(judgement), sides, whole_matrix);
  if (DefinitenessLog* const log = context.session().definiteness_log; log != nullptr && certifiable)
    log->add({sides.left, wanted, call.where});
  return reviewed(sides, std::move(truth));
}

}  // namespace parseval
