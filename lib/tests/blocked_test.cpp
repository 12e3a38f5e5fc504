// The kernels on blocks and slices, each against a plain one.
#include "parseval/kernels/integer/flint_matrix.hpp"
#include "parseval/kernels/integer/solve.hpp"
#include "parseval/kernels/product.hpp"
#include "parseval/kernels/residue_product.hpp"
#include "parseval/kernels/sliced.hpp"
#include "support.hpp"

namespace parseval {
namespace {

template <class T>
Grid<T> product_by_rows(const Grid<T>& x, const Grid<T>& y) {
  auto result = Grid<T>::zeros(x.rows, y.cols);
  for (Index i = 0; i < x.rows; ++i) product_row(x, y, i, result);
  return result;
}

template <class T>
Grid<T> sevenths(const Grid<Integer>& x) {
  return map_nonzeros(x,
                      [](Index, Index, const Integer& value) { return static_cast<T>(*value.small()) / 7; });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(blocked_paths, *boost::unit_test::precondition(at_the_level_asked_for))

BOOST_AUTO_TEST_CASE(tiles_give_the_same_bits) {
  Random random(1);
  for (const auto& [rows, depth, cols] : {std::array<Index, 3>{4, 4, 4}, {13, 401, 37}, {25, 9, 417}}) {
    const auto x = random_grid(random, rows, depth, 20);
    const auto y = random_grid(random, depth, cols, 20);
    BOOST_CHECK(product(sevenths<double>(x), sevenths<double>(y)).values ==
                product_by_rows(sevenths<double>(x), sevenths<double>(y)).values);
    BOOST_CHECK(product(sevenths<float>(x), sevenths<float>(y)).values ==
                product_by_rows(sevenths<float>(x), sevenths<float>(y)).values);
  }
}

BOOST_AUTO_TEST_CASE(whole_products_at_the_edge_of_a_double) {
  for (const Index bits : {23, 24, 25}) {
    const Integer entry = (Integer(1) << bits) - 1;
    const auto x = Grid<Integer>::filled(31, 31, entry);
    BOOST_CHECK(integer_product(x, x).values == Grid<Integer>::filled(31, 31, 31 * entry * entry).values);
  }
}

BOOST_AUTO_TEST_CASE(products_of_residues) {
  Random random(2);
  const auto blocked = [](const Grid<Residue>& x, const Grid<Residue>& y) {
    auto sum = Grid<Residue>::zeros(x.rows, y.cols);
    accumulate_product(window_on(sum), Accumulate::add, window_on(x), window_on(y));
    return sum;
  };
  for (const Index depth : {1, 40, 4500}) {
    Residue::use_prime(random_prime(random, depth == 40 ? 20 : 62));
    const auto residues = [&](Index rows, Index cols) {
      return map_nonzeros(random_grid(random, rows, cols, 70),
                          [](Index, Index, const Integer& value) { return Residue(value); });
    };
    const auto x = residues(25, depth);
    const auto y = residues(depth, 27);
    BOOST_CHECK(blocked(x, y).values == product_by_rows(x, y).values);
    // Its two low pieces are as large as can be, and odd.
    const auto worst = Grid<Residue>::filled(24, depth, ((Index{1} << 20) - 1) * ((Index{1} << 21) + 1));
    const auto mirror = Grid<Residue>::filled(depth, 24, worst(0, 0));
    BOOST_CHECK(blocked(worst, mirror).values == product_by_rows(worst, mirror).values);
  }
}

BOOST_AUTO_TEST_CASE(slices_give_the_same_bits) {
  Random random(3);
  const Index size = 1089;
  GridBuilder<Integer> scattered(size, size, 5.0 * size);
  for (Index at = 0; at < size * size; ++at) {
    if (random.one_in(200)) scattered.put(at / size, at % size, random.between(1, 9));
  }
  const auto x = sevenths<double>(random_grid(random, size, 1, 50));
  for (const Matrix& exact : {poisson2d(33), poisson2d(33) + diag(random_integers(size, 1, 0, 9, random)),
                              exact_matrix(scattered.finish())}) {
    const auto a = sevenths<double>(*integer_form(exact)->integers);
    const auto thrice = [](double value) { return 3 * value; };
    BOOST_CHECK(Sliced<double>::of(a).value().times(x, thrice).values ==
                weighted_product(a, x, thrice).values);
  }
}

BOOST_AUTO_TEST_CASE(lu_gives_the_bits_that_software_does) {
  Random random(4);
  for (const Index size : {2, 8, 9, 43}) {
    const Matrix a = Rational(1, 3) * random_integers(size, size, -99, 99, random);
    const Matrix b = random_integers(size, 3, -9, 9, random);
    const auto results_in = [&](const Arithmetic& arithmetic) {
      const Matrix near = convert(a, arithmetic);
      const Matrix right = convert(b, arithmetic);
      return convert(
          hcat({solve(near, right), solve(near, block(right, {0, size}, {0, 1})), determinant(near) * right}),
          exact_arithmetic());
    };
    const Matrix truth = results_in(exact_arithmetic());
    const Matrix found = results_in(float64_arithmetic());
    BOOST_CHECK(found == results_in(wide_float_arithmetic(53)));
    for (Index j = 0; j < truth.cols(); ++j) {
      const Span all{0, size};
      const Surd error = relative_error(block(found, all, {j, 1}), block(truth, all, {j, 1}));
      BOOST_CHECK_MESSAGE(error < Surd(dyadic(1, -34)), size << ": " << describe(exact_scalar(error)));
    }
  }
}

BOOST_AUTO_TEST_CASE(blocks_of_residues_agree_with_exact_numbers) {
  Random random(6);
  const Arithmetic& modular = modular_arithmetic(random_prime(random));
  const Index size = 70;
  const Matrix b = random_integers(size, 50, -9, 9, random);
  const Matrix spd = random_spd(random, size);
  const Matrix hollow = spd - diag(diag(spd));  // Its rows must be exchanged.
  for (const Matrix& a : {spd, hollow}) {
    const Matrix image = convert(a, modular);
    BOOST_CHECK(solve(image, convert(b, modular)) == convert(solve(a, b), modular));
    BOOST_CHECK(determinant(image) == convert(determinant(a), modular));
  }
  BOOST_CHECK(ldl(convert(spd, modular)).L == convert(ldl(spd).L, modular));
  BOOST_CHECK(ldl(convert(spd, modular)).pivots == convert(ldl(spd).pivots, modular));
  BOOST_CHECK_THROW(ldl(convert(hollow, modular)), Undefined);
  BOOST_CHECK_EQUAL(rank(convert(transpose(b), modular)), 50);
  BOOST_CHECK_EQUAL(rank(convert(b * transpose(b), modular)), 50);
  BOOST_CHECK_THROW(inverse(convert(b * transpose(b), modular)), Undefined);
}

BOOST_AUTO_TEST_CASE(short_primes_agree_with_flint) {
  Random random(5);
  for (Index trial = 0; trial < 24; ++trial) {
    const Index size = random.between(32, 75);
    auto x = random_grid(random, size, size, std::array{1, 4, 12, 23}[trial % 4]);
    // Equal rows; and even entries, which leave most of the determinant out of any denominator.
    if (trial % 5 == 1) std::copy_n(&x(0, 0), size, &x(size - 1, 0));
    if (trial % 5 == 2) x = combination(2, x, 0, x);
    FlintMatrix theirs(x);
    BOOST_CHECK(integer_determinant(x) == Integer::from(fmpz_mat_det, theirs.raw()));
    BOOST_CHECK_EQUAL(integer_rank(x), fmpz_mat_rank(theirs.raw()));
    BOOST_CHECK_EQUAL(rank(block(exact_matrix(x), {0, size - 3}, {0, size})), size - 3);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
