#include "parseval/kernels/ball/least_eigenvalue.hpp"

#include <limits>

#include "parseval/kernels/elimination.hpp"
#include "parseval/kernels/integer/definiteness.hpp"
#include "parseval/kernels/product.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/numbers/random.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

/// P A P' and P B P', for an order that keeps the factors sparse.
std::pair<Balls, Balls> reordered(const BallPencil& pencil) {
  const Index size = pencil.a.rows;
  const Balls b = pencil.b ? *pencil.b : ball_identity(size);
  const Balls pattern = zip(pencil.a, b, [](const Ball&, const Ball&) { return Ball(1); });
  if (!pattern.is_sparse()) return {pencil.a, b};
  GridBuilder<Ball> rows(size, size, static_cast<double>(size));
  Index at = 0;
  for (const Index source : fill_reducing_order(pattern.starts, pattern.columns)) rows.put(at++, source, 1);
  const Balls p = rows.finish();
  const auto permuted = [&](const Balls& x) { return ball_product(ball_product(p, x), transposed(p)); };
  return {permuted(pencil.a), permuted(b)};
}

/// Inverse iteration from a shift below the spectrum. Each Rayleigh quotient suggests a nearer shift, and a
/// factorization with positive pivots confirms that it is still below. The entries of A and B are at most 1.
template <class Float>
class Approach {
 public:
  Approach(Grid<Float> a, Grid<Float> b, Index bits)
      : a_(std::move(a)),
        b_(std::move(b)),
        bits_(bits),
        cost_(std::floating_point<Float> ? 2 : 60 + product_cost(bits, bits)) {
    Random random(1);
    vector = Grid<Float>::unset(a_.rows, 1);
    for (Float& value : vector.values) value = Float(1 + random.signed_fraction());
  }

  /// False if no shift was found.
  bool run(const Float& start) {
    Float step(Index{1});
    for (Float trial = start; !try_shift(trial); step = step * Float(Index{4})) {
      trial = trial - step;
      if (Float(1e100) < step) return false;
    }
    iterate();
    Float above = quotient_;
    Float caution(Index{8});
    for (Index round = 0; round < bits_ + 100 && Float(Index{4}) * noise_ < above - shift; ++round) {
      const Float margin = std::min(std::max(noise_, caution * change_), (above - shift) / Float(Index{2}));
      if (try_shift(above - margin)) {
        iterate();
        above = std::min(above, quotient_);
      } else {
        above = above - margin;
        change_ = std::max(change_, noise_);
        caution = caution * Float(Index{16});
      }
    }
    return true;
  }

  Float shift{};
  std::optional<Elimination<Float>> factors;  ///< Of A − shift · B.
  Grid<Float> vector;

 private:
  bool try_shift(const Float& trial) {
    Elimination<Float> attempt(zip(a_, b_, [&](const Float& x, const Float& y) { return x - trial * y; }),
                               Pivoting::diagonal, cost_);
    if (!attempt.shows(Definiteness::definite, [](const Float& pivot) { return Float() < pivot; }))
      return false;
    factors.emplace(std::move(attempt));
    shift = trial;
    return true;
  }

  static Float form(const Grid<Float>& x, const Grid<Float>& v) {
    return dot_product(v.values.data(), product(x, v).values.data(), v.rows);
  }
  static Grid<Float> magnitudes(const Grid<Float>& x) {
    using std::abs;
    return map_nonzeros(x, [](Index, Index, const Float& value) { return abs(value); });
  }

  void iterate() {
    using std::abs;
    using std::scalbln;
    const Grid<Float> sizes = magnitudes(a_);
    for (Index step = 0; step < 12 + bits_ / 16 && (step < 2 || noise_ < change_); ++step) {
      vector = factors->solve(product(b_, vector));
      const Grid<Float> lengths = magnitudes(vector);
      const Float longest = *std::max_element(lengths.values.begin(), lengths.values.end());
      for (Float& value : vector.values) value = value / longest;
      const Float weight = form(b_, vector);
      const Float before = std::exchange(quotient_, form(a_, vector) / weight);
      change_ = abs(before - quotient_);
      noise_ =
          scalbln(form(sizes, magnitudes(vector)) / weight + scalbln(Float(Index{1}), -bits_), 4 - bits_);
    }
  }

  Grid<Float> a_;
  Grid<Float> b_;
  Index bits_;
  double cost_;
  Float quotient_{};
  Float change_{};  ///< Of the quotient in the last step.
  Float noise_{};   ///< What rounding makes of it.
};

/// A semidefinite matrix near U'DU · 2^exponent, for positive pivots D.
Balls rebuilt(const Elimination<WideFloat>& factors, Index exponent) {
  const Balls upper = balls_of(factors.unit_upper());
  return ball_product(transposed(upper),
                      ball_product(diagonal_matrix(balls_of(factors.pivots(), exponent)), upper));
}

/// F'F for any F is one, and for whole numbers near √D U it is exact and ten times as cheap.
Balls rebuilt(const Elimination<double>& factors, Index exponent) {
  const Grid<double> pivots = factors.pivots();
  const Grid<double> root = map_nonzeros(factors.unit_upper(), [&](Index i, Index, double value) {
    return std::sqrt(pivots.values[i]) * value;
  });
  std::vector<double> squares(root.cols);
  root.for_each([&](Index, Index j, double value) { squares[j] += value * value; });
  if (!std::all_of(squares.begin(), squares.end(),
                   [](double square) { return square > 0x1p-900 && square < 0x1p900; }))
    return diagonal_matrix(Balls::zeros(root.rows, 1));
  const int places = 60 - std::ilogb(std::sqrt(*std::max_element(squares.begin(), squares.end())));
  const auto whole = map_nonzeros(
      root, [&](Index, Index, double value) { return Index{std::llround(std::ldexp(value, places))}; });
  return map_nonzeros(gram_of(whole), [&](Index, Index, SignedDoubleWord value) {
    return scalbln(
        Ball(Integer::from(fmpz_set_signed_uiui, static_cast<ulong>(value >> 64), static_cast<ulong>(value))),
        exponent - 2 * places);
  });
}

// A − σB = S + E with a semidefinite S, so A − σB ≥ −‖E‖ I, and no eigenvalue is below σ − ‖E‖ / λmin(B).
template <class Float>
Ball enclose_in(const BallPencil& pencil, Index bits, const Ball& earlier) {
  const auto [a, b] = reordered(pencil);
  const Index a_exponent = greatest_exponent(a);
  const Index b_exponent = greatest_exponent(b);
  Approach<Float> approach(floats_of<Float>(a, -a_exponent), floats_of<Float>(b, -b_exponent), bits);
  // Zero is a good start for a definite matrix, and minus its norm is a safe one for any.
  const bool looks_definite = a.at(0, 0).sign() == 1;
  const Ball start = earlier.is_finite()          ? earlier.lower()
                     : looks_definite || pencil.b ? Ball()
                                                  : -norm_bound(a) * Ball(1.001);
  if (!approach.run(scalbln(start, b_exponent - a_exponent).template rounded<Float>()))
    return Ball::unknown();

  const Ball shift = scalbln(Ball(approach.shift), a_exponent - b_exponent);
  const Balls rest =
      ball_combination(ball_combination(a, -shift, b), -1, rebuilt(*approach.factors, a_exponent));
  const Ball least_of_b = pencil.b ? enclose_least_eigenvalue({*pencil.b}, bits, Ball::unknown()) : 1;
  const Ball low = shift - norm_bound(rest) / least_of_b;
  const Balls v = balls_of(approach.vector);
  const Ball high = ball_dot(v, ball_product(a, v)) / ball_dot(v, ball_product(b, v));
  return low.is_finite() && high.is_finite() ? Ball::from(arb_union, low.raw(), high.raw()) : Ball::unknown();
}

}  // namespace

Ball enclose_least_eigenvalue(const BallPencil& pencil, Index bits, const Ball& earlier) {
  const BallPrecision precision(bits + 64);
  if (bits <= std::numeric_limits<double>::digits) return enclose_in<double>(pencil, bits, earlier);
  const WidePrecision wide(bits);
  return enclose_in<WideFloat>(pencil, bits, earlier);
}

}  // namespace parseval
