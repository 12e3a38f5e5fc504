#include "parseval/arithmetics/floating/tolerance.hpp"

#include "parseval/arithmetics/numeric.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

Rational tolerance_of(const Leeway& leeway, const Arithmetic& format) {
  if (leeway.tolerance) return *leeway.tolerance;
  Rational allowance = format.default_tolerance(leeway.dimension);
  if (allowance > Rational(1, 10))
    throw Undecided(
        "at this size the default tolerance, 30·n·ε, would let almost anything pass; state a tolerance");
  return allowance;
}

/// `scale` is nothing for an absolute residual.
Judgement within_tolerance(const Matrix& x, const Matrix& y, const std::optional<Rational>& scale,
                           const Leeway& leeway) {
  const Matrix difference = x - y;
  if (x.rows() == 0 || x.cols() == 0) return {Answer::yes};
  Contrast contrast = contrast_at(x, y, x.arithmetic().largest_entry(difference));
  const Rational gap = size_of(difference);
  contrast.residual = is_zero(gap) ? gap : gap / scale.value_or(1);
  contrast.tolerance = tolerance_of(leeway, x.arithmetic());
  contrast.scale = scale;
  return {answer_of(*contrast.residual <= contrast.tolerance), Basis::tolerance, std::move(contrast)};
}

}  // namespace

Judgement nearly_equal(const Matrix& x, const Matrix& y, const Leeway& leeway) {
  return within_tolerance(x, y, leeway.scale(), leeway);
}

Judgement nearly_ordered(const Matrix& x, Order order, const Matrix& y, const Leeway& leeway) {
  const Arithmetic& format = x.arithmetic();
  const Answer as_computed = has_order(format.sign(x - y), order);
  const Rational gap = size_of(x - y);
  const Rational scale = leeway.scale().value_or(gap);
  const bool within_rounding = !is_zero(scale) && gap <= format.default_tolerance(leeway.dimension) * scale;
  const Basis basis = within_rounding ? Basis::tolerance : Basis::certain;
  const bool strict = order == Order::less || order == Order::greater;
  if (strict && within_rounding)
    return {.reason = "the two sides differ by no more than rounding, so floating point cannot order them"};
  if (as_computed == Answer::yes) return {Answer::yes, basis};
  if (strict) return {Answer::no, basis, contrast_at(x, y, {})};
  Judgement judgement = within_tolerance(x, y, scale, leeway);
  if (judgement.answer == Answer::no) judgement.basis = basis;
  return judgement;
}

/// Definite: a Cholesky factor exists even with the diagonal lowered by the rounding in that factor.
/// Semidefinite: it exists with the diagonal raised by the tolerance.
Judgement nearly_positive(const Matrix& x, Definiteness wanted, const Leeway& leeway) {
  const Arithmetic& format = x.arithmetic();
  Judgement judgement = nearly_equal(x, transpose(x), leeway);
  judgement.basis = Basis::tolerance;
  if (judgement.answer == Answer::no) return judgement;
  const Matrix even = Rational(1, 2) * (x + transpose(x));
  const Matrix shift = wanted == Definiteness::definite
                           ? (Rational(-2 * x.rows()) * format.epsilon()) * diag(diag(even))
                           : (tolerance_of(leeway, format) * size_of(even)) * identity(format, x.rows());
  judgement.answer = format.is_positive(even + shift, wanted);
  if (judgement.answer == Answer::no)
    judgement.reason = "the Cholesky factorization meets a pivot that is not safely positive";
  return judgement;
}

}  // namespace parseval
