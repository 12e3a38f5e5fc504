// Each tuned kernel against a plain one.
#include "parseval/kernels/integer/definiteness.hpp"
#include "parseval/kernels/integer/loops.hpp"
#include "parseval/kernels/integer/short_primes.hpp"
#include "parseval/kernels/integer/solve.hpp"
#include "parseval/kernels/product.hpp"
#include "parseval/runtime/activity.hpp"
#include "support.hpp"

namespace parseval {
namespace {

Grid<Integer> plain_product(const Grid<Integer>& x, const Grid<Integer>& y) {
  auto result = Grid<Integer>::zeros(x.rows, y.cols);
  for (Index at = 0; at < result.stored(); ++at) {
    for (Index k = 0; k < x.cols; ++k)
      result.values[at] = result.values[at] + x.at(at / y.cols, k) * y.at(k, at % y.cols);
  }
  return result;
}

Matrix textbook(const Matrix& x) { return convert(x, textbook_arithmetic()); }

Matrix random_sparse(Random& random, Index size) {
  return exact_matrix([&] {
    GridBuilder<Integer> grid(size, size, 3.0 * static_cast<double>(size));
    for (Index at = 0; at < size * size; ++at) {
      if (at % (size + 1) == 0 || at % size == (at / size + 1) % size || random.one_in(size))
        grid.put(at / size, at % size, random.between(-4, 4));
    }
    return grid.finish();
  }());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(kernel_paths, *boost::unit_test::precondition(at_the_level_asked_for))

BOOST_AUTO_TEST_CASE(products) {
  Random random(1);
  const std::vector<Index> lengths{3, 25, 55, 62, 64, 600, 3800, 9000};
  for (int trial = 0; trial < 250; ++trial) {
    activity().threads = 1 + trial % 3;
    const auto size = [&] { return random.one_in(3) ? 1 : random.between(1, 19); };
    const Index rows = size();
    const Index depth = size();
    const auto x = random_grid(random, rows, depth, lengths[random.between(0, 7)]);
    const Index cols = size();
    const auto y = random_grid(random, depth, cols, lengths[random.between(0, 7)]);
    BOOST_CHECK(integer_product(x, y).values == plain_product(x, y).values);
  }
  for (const auto& [size, bits] : {std::pair<Index, Index>(70, 9), {70, 20}, {67, 30}, {66, 56}, {40, 600}}) {
    const auto x = random_grid(random, size, size + 3, bits);
    const auto y = random_grid(random, size + 3, size + 1, bits);
    BOOST_CHECK(integer_product(x, y).values == plain_product(x, y).values);
  }
  const auto row = random_grid(random, 1, 2000, 1700);
  BOOST_CHECK(integer_dot(row, row) == plain_product(row, {2000, 1, row.values, {}, {}}).values[0]);
  activity().threads = 1;
}

BOOST_AUTO_TEST_CASE(combinations_lose_their_content) {
  Random random(2);
  for (int trial = 0; trial < 400; ++trial) {
    const auto length = [&] { return random.between(1, trial % 8 == 0 ? 30'000 : 4000); };
    const Index count = random.between(1, 21);
    // With x = content·u − b·w and y = a·w, a·x + b·y = a·content·u.
    const Integer content = (abs(random_integer(random, length())) + 1) << random.between(0, 70);
    const Integer a = abs(random_integer(random, length())) + 1;
    const Integer b = random_integer(random, length());
    const auto u = random_grid(random, count, 1, length());
    const auto w = random_grid(random, count, 1, length());
    const auto x = combination(content, u, -b, w);
    const auto y = combination(a, w, 0, w);
    Factored result = factored_combination(a, x, b, y, trial % 2 == 0 ? a * content : abs(b) + 1);
    for (Index k = 0; k < count; ++k)
      BOOST_CHECK(result.content * result.integers.values[k] == a * content * u.values[k]);
    BOOST_CHECK_LE(longest_bits(result.integers),
                   longest_bits(u) + std::max(longest_bits(x), longest_bits(y)) * 5 / 4 + 64);
    remove_content(result.integers);
    Integer shared;
    for (const Integer& value : result.integers.values) shared = gcd(shared, value);
    BOOST_CHECK(shared <= 1);
  }
}

BOOST_AUTO_TEST_CASE(solutions_ranks_and_determinants) {
  Random random(4);
  for (int trial = 0; trial < 45; ++trial) {
    const Index size = random.between(1, 24);
    const Index depth = trial % 3 == 1 ? random.between(1, size) : size;
    const Matrix left = random_integers(size, depth, -9, 9, random);
    const Matrix a = trial % 3 == 0
                         ? random_sparse(random, size)
                         : left * exact_matrix(random_grid(random, depth, size, trial % 5 == 0 ? 70 : 4));
    BOOST_CHECK(textbook(determinant(a)) == determinant(textbook(a)));
    BOOST_REQUIRE_EQUAL(rank(a), rank(textbook(a)));
    if (rank(a) < size) {
      BOOST_CHECK_THROW(inverse(a), Undefined);
      continue;
    }
    const Matrix b = exact_matrix(random_grid(random, size, 1, trial % 2 == 0 ? 4 : 900));
    BOOST_CHECK(a * solve(a, b) == b);
    BOOST_CHECK(solve(a, a * b) == b);
    BOOST_CHECK(a * inverse(a).formed() == identity(exact_arithmetic(), size));
  }
}

BOOST_AUTO_TEST_CASE(larger_dense_systems) {
  Random random(5);
  for (const Index size : {33, 70, 129}) {
    activity().threads = size == 70 ? 2 : 1;
    const Matrix l = restrict_to(random_integers(size, size, -3, 3, random), Region::below_diagonal) +
                     Rational(3) * identity(exact_arithmetic(), size);
    const Matrix a = l * random_integers(size, size, 0, 1, random) + tridiagonal(size, 1, 0, 1);
    const Matrix b = random_integers(size, 1, -9, 9, random);
    BOOST_CHECK(a * solve(a, b) == b);
    BOOST_CHECK(a * inverse(a).formed() == identity(exact_arithmetic(), size));
    BOOST_CHECK(determinant(l * a) == power(3, size) * determinant(a));
    const Arithmetic& modular = modular_arithmetic(1'000'000'007);
    BOOST_CHECK(convert(determinant(a), modular) == determinant(convert(a, modular)));
    BOOST_CHECK_EQUAL(rank(block(a, {0, size}, {0, 20}) * block(l, {0, 20}, {0, size})), 20);
  }
  activity().threads = 1;
}

BOOST_AUTO_TEST_CASE(larger_sparse_systems) {
  const Matrix a = tridiagonal(121, 1, 0, 2) - poisson2d(11);
  BOOST_CHECK(textbook(determinant(a)) == determinant(textbook(a)));
  const Ldl factors = ldl(tridiagonal(2500, -1, 2, -1));
  BOOST_CHECK(value_of(factors.pivots(2499, 0)) == Rational(2501, 2500));
  BOOST_CHECK(factors.L * diag(factors.pivots) * transpose(factors.L) == tridiagonal(2500, -1, 2, -1));
}

BOOST_AUTO_TEST_CASE(a_prime_that_divides_the_determinant_is_passed_over) {
  Integer primes = 1;
  for (const Integer& start :
       {Integer(1) << 59, Integer(ShortPrime::first_for(40).next()->next()->value() - 1)}) {
    Integer prime = start;
    for (int k = 0; k < 3; ++k) primes = primes * (prime = Integer::from(fmpz_nextprime, prime.raw(), 1));
  }
  Random random(6);
  for (const Matrix& base : {tridiagonal(40, -1, 2, -1), random_spd(random, 40)}) {
    const Matrix a = base + Rational(primes - 1) * base * unit_vector(40, 0) * transpose(unit_vector(40, 0));
    BOOST_CHECK_EQUAL(rank(a), 40);
    BOOST_CHECK(determinant(a) == Rational(primes) * determinant(base));
    BOOST_CHECK(a * solve(a, filled(40, 1, 1)) == filled(40, 1, 1));
    BOOST_CHECK(a * inverse(a).formed() == identity(exact_arithmetic(), 40));
  }
}

BOOST_AUTO_TEST_CASE(definiteness_at_the_edge) {
  Random random(7);
  for (const Index size : {2, 5, 30, 45}) {
    const Matrix b = random_integers(size - 1, size, -9, 9, random);
    const Matrix ring =
        tridiagonal(size, -1, 2, -1) - diag(unit_vector(size, 0) + unit_vector(size, size - 1));
    for (const Matrix& singular : {transpose(b) * b, ring}) {
      BOOST_CHECK(is_positive(singular, Definiteness::semidefinite) &&
                  !is_positive(singular, Definiteness::definite));
      for (const Index digits : {0, 8, 12, 14, 16, 60}) {
        const Matrix nudge = Rational(1, power(10, digits)) * identity(exact_arithmetic(), size);
        BOOST_CHECK(is_positive(singular + nudge, Definiteness::definite));
        BOOST_CHECK(!is_positive(singular - nudge, Definiteness::semidefinite));
        BOOST_CHECK(!is_positive(-(singular + nudge), Definiteness::semidefinite));
      }
    }
  }
  BOOST_CHECK(rounded_evidence(*integer_form(random_spd(random, 60))->integers).factor.has_value());
  BOOST_CHECK(rounded_evidence(*integer_form(poisson2d(20))->integers).factor.has_value());
  BOOST_CHECK(rounded_evidence(*integer_form(poisson2d(20) - tridiagonal(400, 0, 1, 0))->integers)
                  .witness.has_value());
}

BOOST_AUTO_TEST_CASE(the_vector_unit_gives_the_bits_that_software_does) {
  Random random(9);
  const Matrix dense = Rational(1, 3) * random_integers(81, 81, -99, 99, random);
  const Matrix u = Rational(1, 7) * random_integers(81, 1, -99, 99, random);
  const auto results_in = [&](const Arithmetic& arithmetic) {
    const Matrix a = convert(dense, arithmetic);
    const Matrix x = convert(u, arithmetic);
    const Matrix y = add_multiple(a * x, dot(x, x), convert(poisson2d(9), arithmetic) * x) / x(0, 0);
    return convert(hcat({y, add_multiple(-y, x(1, 0), x), a * a}), exact_arithmetic());
  };
  BOOST_CHECK(results_in(float64_arithmetic()) == results_in(wide_float_arithmetic(53)));
  BOOST_CHECK(results_in(float32_arithmetic()) == results_in(wide_float_arithmetic(24)));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
