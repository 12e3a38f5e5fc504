#include "parseval/solvers/infer.hpp"

#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

Matrix inverse_or(const Matrix& x, const char* message) {
  try {
    return inverse(x);
  } catch (const Undefined&) {
    throw Undefined(message);
  }
}

}  // namespace

MatrixBelief::MatrixBelief(const Matrix& inputs, const Matrix& outputs, const Matrix& prior_mean,
                           const Matrix& prior_w, Symmetry symmetry)
    : prior_mean_(prior_mean) {
  // A common factor of S and Y changes nothing, and keeps S'WS inside a floating-point range.
  const Index exponent = excess_exponent(inputs);
  const Matrix s = shifted(inputs, -exponent);
  const Matrix y = shifted(outputs, -exponent);
  const Matrix delta = named(y - prior_mean * s, "Δ");
  const Matrix ws = prior_w * s;
  const Matrix u = named(ws * inverse_or(dot(s, ws), "S'WS is singular"), "U");
  if (symmetry == Symmetry::symmetric) {
    // ΔU' + UΔ' − U S'Δ U' = [Δ, U] · [U, Δ − UΔ'S]'
    const Matrix rest = named(delta - u * dot(delta, s), "D");
    left_ = hcat({delta, u});
    right_ = hcat({u, rest});
    mean_ = low_rank_update(low_rank_update(prior_mean, delta, u), u, rest);
  } else {
    left_ = delta;
    right_ = u;
    mean_ = low_rank_update(prior_mean, delta, u);
  }
  w_ = low_rank_update(prior_w, -u, ws);
}

Matrix MatrixBelief::inverse() const {
  Matrix prior_inverse;
  try {
    prior_inverse = parseval::inverse(prior_mean_);
  } catch (const Undefined&) {  // The lemma does not apply, yet the mean may well be invertible.
    return inverse_or(mean_, "the posterior mean is singular");
  }
  return inverse(prior_inverse);
}

// (A₀ + L R')⁻¹ = H₀ − H₀L (I + R'H₀L)⁻¹ R'H₀
Matrix MatrixBelief::inverse(const Matrix& prior_inverse) const {
  const Matrix hl = named(prior_inverse * left_, "HL");
  const Matrix capacitance = named(identity(hl.arithmetic(), left_.width()) + dot(right_, hl), "C");
  return low_rank_update(prior_inverse, -(hl * inverse_or(capacitance, "the posterior mean is singular")),
                         transpose(prior_inverse) * right_);
}

void require_matrix_prior(Extent size, const Matrix& mean, const Matrix& w, Symmetry symmetry) {
  require_shape(mean, size, size, "the prior mean");
  require_shape(w, size, size, "W");
  require_symmetric(w, "W");
  if (symmetry == Symmetry::symmetric) require_symmetric(mean, "the prior mean of a symmetric model");
}

MatrixBelief infer(const Matrix& s, const Matrix& y, const Matrix& mean, const Matrix& w, Symmetry symmetry) {
  require_shape(y, s.height(), s.width(), "Y");
  require_matrix_prior(s.height(), mean, w, symmetry);
  // No symmetric X has X S = Y otherwise. Cancellation in S'Y leaves floating point no scale to judge by.
  if (symmetry == Symmetry::symmetric && s.arithmetic().zeros_are_true())
    require_symmetric(dot(s, y), "S'Y of a symmetric model");
  return {s, y, mean, w, symmetry};
}

}  // namespace parseval
