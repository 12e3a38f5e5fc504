// The solvers against their textbook forms, in Eigen matrices of plain fractions.
#include "parseval/matrix/eigen.hpp"
#include "parseval/solvers/cg.hpp"
#include "parseval/solvers/condition.hpp"
#include "parseval/solvers/gaussian.hpp"
#include "parseval/solvers/matrix_solver.hpp"
#include "support.hpp"

namespace parseval {
namespace {

using Plain = FractionMatrix;

Plain times(const Plain& x, const Plain& y) { return x.lazyProduct(y); }
Plain flipped(const Plain& x) { return x.transpose(); }
Fraction inner(const Plain& x, const Plain& y) { return times(flipped(x), y)(0, 0); }
bool same(const Matrix& fast, const Plain& plain) { return to_eigen(fast) == plain; }

/// Gauss–Jordan, for a matrix that is known to be invertible.
Plain inverted(Plain x) {
  Plain result = Plain::Identity(x.rows(), x.rows());
  for (Index k = 0; k < x.rows(); ++k) {
    Index pivot = k;
    while (x(pivot, k) == 0) ++pivot;
    for (Plain* side : {&result, &x}) side->row(k).swap(side->row(pivot));
    for (Index i = 0; i < x.rows(); ++i) {
      const Fraction factor = (x(i, k) - (i == k ? 1 : 0)) / x(k, k);
      for (Plain* side : {&result, &x}) side->row(i) -= Plain(side->row(k) * factor);
    }
  }
  return result;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solvers)

BOOST_AUTO_TEST_CASE(cg_is_the_textbook_recurrence) {
  Random random(1);
  for (const Index n : {1, 2, 5, 16}) {
    const Matrix a = Rational(1, 7) * random_spd(random, n);
    const Matrix b = random_integers(n, 1, 1, 9, random);
    const Matrix precond = n < 10 ? random_spd(random, n) : tridiagonal(n, 0, 2, 0);
    const Matrix start = Rational(1, 3) * random_integers(n, 1, -9, 9, random);
    const DescentRun run = cg(a, b, {start, precond});
    const Plain matrix = to_eigen(a);
    const Plain k_inverse = inverted(to_eigen(precond));
    Plain x = to_eigen(start);
    Plain r = to_eigen(b) - times(matrix, x);
    Plain p = times(k_inverse, r);
    BOOST_REQUIRE_EQUAL(run.steps(), n);
    for (Index k = 1; k <= n; ++k) {
      const Fraction rho = inner(r, times(k_inverse, r));
      const Fraction alpha = rho / inner(p, times(matrix, p));
      x += p * alpha;
      r -= times(matrix, p) * alpha;
      const Fraction beta = inner(r, times(k_inverse, r)) / rho;
      BOOST_CHECK(same(run.x(k), x) && same(run.r(k), r) && same(run.p(k), p));
      BOOST_CHECK(to_eigen(run.alpha(k))(0, 0) == alpha && to_eigen(run.beta(k))(0, 0) == beta);
      p = times(k_inverse, r) + p * beta;
    }
    BOOST_CHECK(run.stop() == Stop::solved);
  }
}

BOOST_AUTO_TEST_CASE(conditioning_is_the_dense_update) {
  Random random(2);
  constexpr Index n = 7;
  const Matrix a = random_integers(n, n, -9, 9, random);
  const Matrix b = random_integers(n, 1, -9, 9, random);
  for (const Policy& policy :
       {greedy_policy(), coordinate_policy(exact_arithmetic(), n), random_policy(exact_arithmetic(), n, 1)}) {
    for (const bool forget : {false, true}) {
      const Matrix prior = inverse(random_spd(random, n));
      const ConditionRun run = condition(a, b, prior, policy, {.forget = forget, .steps = forget ? 3 : n});
      Plain mu = Plain::Zero(n, 1);
      Plain sigma = to_eigen(prior);
      BOOST_REQUIRE_EQUAL(run.steps(), forget ? 3 : n);
      for (Index k = 1; k <= run.steps(); ++k) {
        if (forget) sigma = to_eigen(prior);
        const Plain s =
            policy.count ? to_eigen(run.observations[k - 1].s) : Plain(to_eigen(b) - times(to_eigen(a), mu));
        const Plain y = times(flipped(to_eigen(a)), s);
        const Plain u = times(sigma, y);
        mu += u * ((inner(s, to_eigen(b)) - inner(y, mu)) / inner(y, u));
        sigma -= times(u, flipped(u)) / inner(y, u);
        BOOST_CHECK(same(run.mu[k], mu) && same(run.sigma[k] * b, times(sigma, to_eigen(b))) &&
                    same(transpose(b) * run.sigma[k], times(flipped(to_eigen(b)), sigma)));
        BOOST_CHECK(to_eigen(trace_of_product(a, run.sigma[k]))(0, 0) == times(to_eigen(a), sigma).trace());
        BOOST_CHECK(same(run.sigma[k], sigma));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_matrix_solver_holds_the_belief_given_all_pairs) {
  Random random(3);
  constexpr Index n = 4;
  for (int model = 0; model < 4; ++model) {
    const bool of_inverse = model % 2 == 1;
    const bool symmetric = model >= 2;
    const Matrix a = random_spd(random, n);
    const Matrix mean = random_spd(random, n);
    const Matrix w = random_spd(random, n);
    const auto run = matrix_solver(a, filled(n, 1, 1), of_inverse ? Model::inverse : Model::matrix, mean, w,
                                   {symmetric ? Symmetry::symmetric : Symmetry::asymmetric});
    BOOST_REQUIRE_EQUAL(run.steps(), n);
    for (Index k = 1; k <= n; ++k) {
      Plain s = to_eigen(hcat({run.s.begin(), run.s.begin() + k}));
      Plain y = times(to_eigen(a), s);
      if (of_inverse) s.swap(y);
      const Plain delta = y - times(to_eigen(mean), s);
      const Plain ws = times(to_eigen(w), s);
      const Plain u = times(ws, inverted(times(flipped(s), ws)));
      Plain expected = to_eigen(mean) + times(delta, flipped(u));
      if (symmetric)
        expected += times(u, flipped(delta)) - times(times(u, times(flipped(s), delta)), flipped(u));
      BOOST_CHECK(same(run.mean[k], expected) && same(run.w[k], to_eigen(w) - times(u, flipped(ws))));
      BOOST_CHECK(same(run.h(k), of_inverse ? expected : inverted(expected)));
    }
  }
}

BOOST_AUTO_TEST_CASE(runs_stop_for_a_named_reason) {
  const Matrix a = matrix_of({{3, 2}, {2, 6}});
  const Matrix b = matrix_of({{2}, {-8}});
  BOOST_CHECK(cg(a, b, {.steps = 1}).stop() == Stop::step_limit);
  BOOST_CHECK(steepest(a, b).stop() == Stop::step_limit);
  BOOST_CHECK(condition(a, b, a, fixed_policy(b)).stop == Stop::actions_used);
  BOOST_CHECK(mentions(complaint<Undefined>([&] { cg(filled(2, 2, 1), unit_vector(2, 0)); }),
                       "breaks down at step 2"));
  BOOST_CHECK(mentions(complaint<Undefined>([&] { condition(a, b, filled(2, 2, 0), greedy_policy()); }),
                       "breaks down at step 1"));
  BOOST_CHECK(mentions(complaint<Invalid>([&] {
                         cg(matrix_of({{1, 2}, {3, 4}}), b);
                       }),
                       "[1, 2] is 2 and [2, 1] is 3"));
  BOOST_CHECK_THROW(gaussian(b, a, filled(2, 2, 1), b), Undefined);
  const ConditionRun repeated = condition(a, b, a, fixed_policy(hcat({b, b})));
  BOOST_CHECK(repeated.mu[2] == repeated.mu[1] && repeated.sigma[2] == repeated.sigma[1]);
  BOOST_CHECK_THROW(repeated.observations[1].xi(), Undefined);
}

BOOST_AUTO_TEST_CASE(updates_in_place_change_nothing_that_is_held) {
  for (const Arithmetic* arithmetic : {&float64_arithmetic(), &modular_arithmetic(1'000'000'007)}) {
    const Matrix x = convert(matrix_of({{1}, {2}}), *arithmetic);
    const Matrix y = convert(matrix_of({{5}, {7}}), *arithmetic);
    const Matrix three = constant(*arithmetic, 3);
    const Matrix expected = x + three * y;
    BOOST_CHECK(add_multiple(x, three, y) == expected && add_multiple(-(-x), three, y) == expected &&
                add_multiple(x, three, -(-y)) == expected);
    BOOST_CHECK(x == convert(matrix_of({{1}, {2}}), *arithmetic) &&
                y == convert(matrix_of({{5}, {7}}), *arithmetic));
    // This run is past the budget of its history, so it updates in place and computes step 7 again.
    const Matrix a = convert(poisson2d(400), *arithmetic);
    const Matrix b = convert(filled(a.rows(), 1, 1), *arithmetic);
    BOOST_CHECK(cg(a, b, {.steps = 40}).x(7) == cg(a, b, {.steps = 7}).x(7));
    BOOST_CHECK(cg(a, b, {.steps = 40}).x(40) == cg(a, b, {.steps = 41}).x(40));
  }
}

BOOST_AUTO_TEST_CASE(scaling_and_a_wider_range_change_no_digit) {
  Random random(4);
  const Matrix a = random_spd(random, 20);
  const Matrix b = random_integers(20, 1, -9, 9, random);
  const auto run = [&](const Arithmetic& arithmetic, Index exponent) {
    return cg(convert(a, arithmetic), convert(shifted(b, exponent), arithmetic), {.steps = 200});
  };
  const auto exact = [](const Matrix& x) { return convert(x, exact_arithmetic()); };
  const DescentRun plain = run(float64_arithmetic(), 0);
  BOOST_CHECK(plain.stop() == Stop::solved);
  for (const auto& [arithmetic, exponent] : {std::pair(&float64_arithmetic(), -700),
                                             {&float64_arithmetic(), 700},
                                             {&wide_float_arithmetic(53), 0}}) {
    const DescentRun other = run(*arithmetic, exponent);
    BOOST_REQUIRE_EQUAL(other.steps(), plain.steps());
    for (Index k = 1; k <= plain.steps(); ++k) {
      BOOST_CHECK(exact(other.x(k)) == shifted(exact(plain.x(k)), exponent) &&
                  exact(other.r(k)) == shifted(exact(plain.r(k)), exponent));
      BOOST_CHECK(plain.beta(k) == dot(plain.r(k), plain.r(k)) / dot(plain.r(k - 1), plain.r(k - 1)));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_long_chain_of_updates_is_freed_without_recursion) {
  const Matrix one = convert(unit_vector(2, 0), float64_arithmetic());
  Matrix sum = identity(float64_arithmetic(), 2);
  for (int k = 0; k < 300'000; ++k) sum = low_rank_update(sum, one, one);
  BOOST_CHECK(value_of(dot(one, sum * one)) == 300'001);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
