#include "parseval/kernels/ball/eigenvalues.hpp"

#include <limits>

#include "parseval/kernels/dense_float.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

constexpr Index double_bits = std::numeric_limits<double>::digits;

/// Nearly X'AX = diag(values) and X'BX = I. Its balls are single numbers.
struct Guess {
  Balls values;
  Balls x;
};

template <class Float>
Guess guess_in(const BallPencil& pencil) {
  const Index a_exponent = greatest_exponent(pencil.a);
  const Index b_exponent = pencil.b ? greatest_exponent(*pencil.b) / 2 * 2 : 0;
  const auto b = pencil.b ? std::optional(floats_of<Float>(*pencil.b, -b_exponent)) : std::nullopt;
  const auto found =
      DenseFloat<Float>::eigensystem(floats_of<Float>(pencil.a, -a_exponent), b ? &*b : nullptr, true);
  return {balls_of(found.values, a_exponent - b_exponent), balls_of(found.vectors, -b_exponent / 2)};
}

Guess guess(const BallPencil& pencil, Index bits) {
  charge(cost_of_eigensystem(pencil.a.rows, bits));
  if (bits <= double_bits) return guess_in<double>(pencil);
  const WidePrecision wide(bits);
  return guess_in<WideFloat>(pencil);
}

Ball distance(const Balls& x, const Balls& y) { return norm_bound(ball_combination(x, -1, y)); }

/// ‖X'BX − I‖
Ball skewness(const Balls& x, const std::optional<Balls>& b) {
  return distance(ball_product(transposed(x), b ? ball_product(*b, x) : x), ball_identity(x.rows));
}

Ball around(Ball centre, const Ball& error) {
  centre.widen(error);
  return centre;
}

}  // namespace

double cost_of_eigensystem(Index size, Index bits) {
  const double operation = bits <= double_bits ? 1 : 150 + product_cost(bits, bits);
  return 8 * operation * static_cast<double>(size * size) * static_cast<double>(size + 10);
}

// With H = X'AX, and ‖H − diag(d)‖ ≤ η, eigenvalue i of H is within η of dᵢ (Weyl). If Hᵢᵢ is a gap away from
// every other dⱼ ± η, it is within η² / gap of Hᵢᵢ (Mathias). That of the pencil is it divided by a number
// within ‖X'BX − I‖ of 1 (Ostrowski).
std::vector<Ball> enclose_eigenvalues(const BallPencil& pencil, Index bits) {
  const BallPrecision precision(bits + 64);
  const Guess near = guess(pencil, bits);
  const auto& d = near.values.values;
  const Index size = near.values.rows;
  std::vector<Ball> result(size, Ball::unknown());
  for (Index i = 0; i + 1 < size; ++i) {
    if ((d[i + 1] - d[i]).sign().value_or(-1) < 0) return result;
  }
  const Balls h = ball_product(transposed(near.x), ball_product(pencil.a, near.x));
  const Ball eta = distance(h, diagonal_matrix(near.values));
  const Ball stretch = around(1, skewness(near.x, pencil.b));
  for (Index i = 0; i < size; ++i) {
    const Ball own = h.at(i, i);
    const Ball below = i > 0 ? own - d[i - 1] : d[std::min<Index>(1, size - 1)] - own;
    const Ball above = i + 1 < size ? d[i + 1] - own : below;
    const Ball gap = -larger(-below, -above) - eta;
    const bool stands_alone = (gap - eta).sign() == 1;
    result[i] = (stands_alone ? around(own, eta * eta / gap) : around(d[i], eta)) / stretch;
  }
  return result;
}

// With ‖X'X − I‖ ≤ ε < 1, an orthogonal Q lies within ε of X, so ‖Q E Q' − X E X'‖ ≤ 3ε‖E‖ for any E. Let
// ‖A − Q D Q'‖ ≤ η. If both are at least m, then f(A) and f(Q D Q') differ by at most f'(m) η, as f is
// operator monotone; and square roots differ by at most √η in any case.
Balls enclose_function(RealFunction function, const Balls& a, Index bits) {
  const BallPrecision precision(bits + 64);
  Guess near = guess({a}, bits);
  Balls images = near.values;
  Ball least = larger(near.values.values.front(), 0).midpoint();
  for (Index i = 0; i < a.rows; ++i) {
    Ball& value = near.values.values[i];
    if ((value - least).sign() != 1) value = least;
    images.values[i] = apply(function, value);
  }
  const Ball epsilon = skewness(near.x, std::nullopt);
  const auto rebuilt = [&](const Balls& diagonal) {
    return ball_product(ball_product(near.x, diagonal_matrix(diagonal)), transposed(near.x));
  };
  const Ball eta = distance(a, rebuilt(near.values)) + 3 * epsilon * norm_bound(near.values);
  least = least - eta;
  const bool is_root = function == RealFunction::sqrt;
  Ball error = is_root ? apply(function, eta) : Ball::unknown();
  if ((least - eta).sign() == 1) error = eta / (is_root ? 2 * apply(function, least) : least);
  if ((1 - epsilon).sign() != 1) error = Ball::unknown();
  error = error + 3 * epsilon * norm_bound(images);

  auto result = Balls::filled(a.rows, a.rows, around(0, error));
  rebuilt(images).for_each([&](Index i, Index j, const Ball& value) { result(i, j) = around(value, error); });
  return result;
}

}  // namespace parseval
