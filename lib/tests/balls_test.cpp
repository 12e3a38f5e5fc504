// The certified kernels, against exact numbers.
#include "parseval/arithmetics/ball/derivation.hpp"
#include "parseval/arithmetics/characteristic.hpp"
#include "parseval/kernels/ball/definite.hpp"
#include "parseval/kernels/ball/least_eigenvalue.hpp"
#include "parseval/kernels/ball/solver.hpp"
#include "parseval/matrix/spectral.hpp"
#include "parseval/solvers/cg.hpp"
#include "support.hpp"

namespace parseval {
namespace {

Balls around(const Matrix& x, Index bits) {
  return map_nonzeros(exact_entries(x.formed()),
                      [&](Index, Index, const Surd& value) { return value.enclosure({bits}); });
}

bool holds(const Ball& ball, const Surd& value) {
  return arb_contains(ball.raw(), value.enclosure({8192, 2048}).raw()) != 0;
}

constexpr Index outside = std::numeric_limits<Index>::min();

/// The least accuracy, beside the greatest entry, or `outside` if an entry lies outside its ball.
Index accuracy_around(const Balls& balls, const Matrix& exact) {
  Ball widest;
  for (Index at = 0; at < exact.rows() * exact.cols(); ++at) {
    const Ball ball = balls.at(at / exact.cols(), at % exact.cols());
    if (!holds(ball, exact_entry(exact, at / exact.cols(), at % exact.cols()))) return outside;
    widest = larger(widest, (ball - ball.midpoint()).bound());
  }
  return widest.is_finite() ? greatest_exponent(balls) - std::max<Index>(widest.exponent(), -10'000) : 0;
}

/// Definite, indefinite, with equal and with nearly equal eigenvalues, singular, graded, and sparse.
Matrix symmetric_example(Random& random, Index style) {
  const Index size = random.between(2, 7);
  const Matrix unit = identity(exact_arithmetic(), size);
  const Matrix x = random_integers(size, size, -9, 9, random);
  const Matrix v = random_integers(size, 1, 1, 9, random);
  switch (style % 7) {
    case 0: return Rational(1, 3) * random_spd(random, size);
    case 1: return x + transpose(x);
    case 2: return unit + v * transpose(v);
    case 3: return unit + Rational(1, power(10, random.between(5, 40))) * (x + transpose(x));
    case 4: return v * transpose(v);
    case 5: return Rational(power(10, random.between(0, 400))) * hilbert(size);
    default: return Rational(random.between(-1, 1) * 2 + 1, 7) * poisson2d(5);
  }
}

/// The same matrix as balls, by way of numbers that are too long to stay exact.
Matrix in_balls(const Matrix& exact) {
  const Arithmetic& balls = ball_arithmetic({});
  const Matrix factor = constant(balls, Rational(power(3, 400)));
  return (factor / (factor + factor)) * convert(Rational(2) * exact, balls);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(balls)

BOOST_AUTO_TEST_CASE(each_way_to_solve_encloses_the_solution) {
  Random random(1);
  const BallPrecision precision(400);
  const Matrix x = random_integers(14, 14, -9, 9, random);
  for (const Matrix& a : {Rational(1, 3) * random_spd(random, 14), x, x + transpose(x), hilbert(18),
                          poisson2d(9), tridiagonal(40, 1, 0, 2), tridiagonal(30, -1, 2, -1),
                          poisson2d(9) - Rational(7, 2) * identity(exact_arithmetic(), 81)}) {
    const Balls matrix = around(a, 400);
    const Matrix b = Rational(1, 7) * random_integers(a.rows(), 2, -9, 9, random);
    BOOST_CHECK_GT(accuracy_around(ball_solver(matrix)(around(b, 400)), solve(a, b)), 200);
    BOOST_CHECK_GT(accuracy_around(ball_solver(matrix)(around(b, 150)), solve(a, b)), 30);
  }
  const Matrix thin = Rational(1, 3) * random_integers(14, 13, -9, 9, random);
  BOOST_CHECK_THROW(ball_solver(around(thin * transpose(thin), 400)), Undecided);
}

BOOST_AUTO_TEST_CASE(eigenvalues_lie_inside_their_balls) {
  Random random(2);
  for (Index trial = 0; trial < 140; ++trial) {
    const Matrix a = symmetric_example(random, trial);
    const Matrix b =
        trial % 3 == 0 && a.rows() < 8 ? Rational(1, 5) * random_spd(random, a.rows()) : Matrix();
    const std::vector<Surd> exact = characteristic_roots(a, b);
    const Surd size = larger(abs(exact.front()), abs(exact.back()));
    for (const Index bits : {53, 200}) {
      const BallPencil pencil{around(a, bits + 64), b ? std::optional(around(b, bits + 64)) : std::nullopt};
      std::vector<Ball> found = enclose_eigenvalues(pencil, bits);
      found.push_back(enclose_least_eigenvalue(pencil, bits, bits == 53 ? Ball::unknown() : found.front()));
      for (std::size_t k = 0; k < found.size(); ++k) {
        BOOST_CHECK_MESSAGE(holds(found[k], exact[k % exact.size()]),
                            trial << ", " << bits << " bits, " << k);
        BOOST_CHECK_LT((found[k] - found[k].midpoint()).bound().exponent(),
                       size.enclosure({}).exponent() - bits + 28);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(roots_and_logarithms_of_matrices_lie_inside_their_balls) {
  Random random(3);
  for (Index trial = 0; trial < 42; ++trial) {
    const Matrix a = symmetric_example(random, trial);
    for (const RealFunction function : {RealFunction::sqrt, RealFunction::log}) {
      if (a.rows() > 5 || !is_positive(a, function == RealFunction::sqrt ? Definiteness::semidefinite
                                                                         : Definiteness::definite))
        continue;
      const Matrix exact = interpolated_function(function, a, characteristic_roots(a));
      BOOST_CHECK_NE(accuracy_around(enclose_function(function, around(a, 117), 53), exact), outside);
      BOOST_CHECK_GT(accuracy_around(enclose_function(function, around(a, 400), 336), exact), 150);
    }
  }
}

BOOST_AUTO_TEST_CASE(definiteness_is_right_or_undecided) {
  Random random(4);
  const BallPrecision precision(300);
  int decided = 0;
  for (Index trial = 0; trial < 140; ++trial) {
    const Matrix a = symmetric_example(random, trial);
    const Surd least = characteristic_roots(a).front();
    if (const auto floor = eigenvalue_floor(around(a, 300))) BOOST_CHECK(Surd(floor->fraction()) < least);
    // Shifted to just either side of singular.
    const Rational gap = Rational(trial % 2 * 2 - 1, power(10, random.between(1, 120))) * size_of(a);
    const Matrix near =
        a + exact_scalar(gap - least.approximation(600)) * identity(exact_arithmetic(), a.rows());
    try {
      BOOST_CHECK_EQUAL(balls_are_positive(around(near, 300), Definiteness::definite), gap.sign() > 0);
      ++decided;
    } catch (const Undecided&) {
      BOOST_CHECK(abs(gap) < dyadic(1, -60) * size_of(a));
    }
  }
  BOOST_CHECK_GT(decided, 70);
  BOOST_CHECK_LT(decided, 140);
}

BOOST_AUTO_TEST_CASE(a_kernel_matrix_has_a_floor_in_double_precision) {
  const BallPrecision precision(128);
  auto kernel = Balls::unset(300, 300);
  for (Index i = 0; i < 300; ++i) {
    for (Index j = 0; j < 300; ++j)
      kernel(i, j) = apply(RealFunction::exp, Ball(Rational(-(i - j) * (i - j), 20'000))) +
                     Ball(Rational(i == j ? 1 : 0, 1'000'000));
  }
  BOOST_CHECK(eigenvalue_floor(kernel).value().fraction() < Rational(1, 1'000'000));
}

BOOST_AUTO_TEST_CASE(overlapping_balls_are_equal_only_if_exact_numbers_say_so) {
  const Matrix a = hilbert(20);
  const Matrix b = filled(20, 1, 1);
  const Matrix solution = solve(in_balls(a), in_balls(b));
  const Matrix image = in_balls(a) * solution;
  const Matrix nearly = in_balls(b + dyadic(1, -2000) * unit_vector(20, 3));
  BOOST_CHECK_THROW(first_difference(image, in_balls(b)), Undecided);
  BOOST_CHECK_THROW(first_difference(image, nearly), Undecided);
  const ExactAllowance allowance(1e9);
  BOOST_CHECK(image == in_balls(b));
  BOOST_CHECK_EQUAL(first_difference(image, nearly).value().row, 3);
  BOOST_CHECK_EQUAL(sign((image - nearly)(3, 0)), -1);
  BOOST_CHECK_THROW(image / (image - in_balls(b))(0, 0), Undefined);
}

BOOST_AUTO_TEST_CASE(a_quasi_newton_update_is_symmetric_only_as_it_is_written) {
  Random random(6);
  const Matrix m = in_balls(Rational(1, 3) * random_spd(random, 30));
  const Matrix a = m * block(m, {0, 30}, {0, 1});
  const Matrix b = m * a;
  const Matrix tiny = constant(m.arithmetic(), dyadic(1, -1000));
  const Matrix near = b + tiny * a;
  const Matrix c = dot(a, b);
  const auto answer = [&](const Matrix& base, const Matrix& left, const Matrix& right) {
    return m.arithmetic().is_symmetric(base + a * transpose(b) + left * transpose(right));
  };
  BOOST_CHECK(answer(m, b, a - c * b) == Answer::yes);
  BOOST_CHECK(answer(m + tiny * (a * transpose(b)), b, a - c * b) != Answer::yes);
  BOOST_CHECK(answer(m, near, a - c * near) != Answer::yes);
  BOOST_CHECK(answer(m, b, a - c * near) != Answer::yes);
  BOOST_CHECK(answer(m, b, a + tiny * a - c * b) != Answer::yes);
}

BOOST_AUTO_TEST_CASE(a_form_shows_symmetry_only_where_there_is_some) {
  Random random(5);
  const Matrix a = in_balls(Rational(1, 3) * random_spd(random, 30));
  const Matrix p = in_balls(Rational(1, 7) * random_integers(30, 30, -9, 9, random));
  const Matrix b = convert(random_integers(30, 30, -9, 9, random), a.arithmetic());
  const Matrix u = p * block(p, {0, 30}, {0, 1});
  const auto answer = [](const Matrix& x) { return x.arithmetic().is_symmetric(x.formed()); };
  for (const Matrix& x :
       {transpose(p) * a * p, p * transpose(p), p + transpose(p), transpose(b) * (a * b),
        a - u * transpose(u) / dot(u, u), inverse(a), dot(p, solve(a, p)), block(a * a, {1, 3}, {1, 3}),
        diag(u), join({hcat({u(0, 0), u(1, 0)}), hcat({u(1, 0), u(2, 0)})}, Direction::down)})
    BOOST_CHECK(answer(x) == Answer::yes);
  // These differ from a symmetric matrix by less than their balls show.
  const Matrix tiny = constant(a.arithmetic(), dyadic(1, -1000));
  const Matrix q = p + tiny * b;
  const Matrix c = a + tiny * b;
  for (const Matrix& x : {transpose(p) * a * q, transpose(p) * c * p, p + transpose(q), c * c, inverse(c),
                          c * a * c, block(c, {1, 3}, {1, 3}), a + tiny * (p * p), a + tiny * (b * a * b),
                          a + tiny * (solve(p, a) * transpose(p)), a + tiny * (p - transpose(p)),
                          block(a, {0, 3}, {0, 3}) + tiny * block(a, {0, 3}, {1, 3}),
                          join({hcat({u(0, 0), u(1, 0)}), hcat({u(1, 0) + tiny, u(2, 0)})}, Direction::down)})
    BOOST_CHECK(answer(x) != Answer::yes);
}

BOOST_AUTO_TEST_CASE(a_run_in_balls_encloses_the_exact_one_or_says_how_far_it_got) {
  Random random(6);
  const Matrix a = Rational(1, 10) * random_spd(random, 30);
  const Matrix b = random_integers(30, 1, -9, 9, random);
  const auto exact = cg(a, b);
  const auto run_at = [&](Index bits) {
    return cg(convert(a, ball_arithmetic({bits})), convert(b, ball_arithmetic({bits})));
  };
  const auto balls = run_at(600);
  for (Index k = 1; k <= 30; ++k)
    BOOST_CHECK_GT(accuracy_around(around(convert(balls.x(k), exact_arithmetic()), 600), exact.x(k)), 100);
  BOOST_CHECK_EXCEPTION(run_at(64), Unfinished, [](const Unfinished& doubt) {
    return doubt.step > 5 && doubt.step < 30 && doubt.steps == 30;
  });
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
