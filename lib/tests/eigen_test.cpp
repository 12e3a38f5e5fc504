// What users hand in as Eigen's types, and what Eigen computes for floating point.
#include "parseval/matrix/eigen.hpp"
#include "support.hpp"

namespace parseval {
namespace {

Matrix exact(const Matrix& x) { return convert(x, exact_arithmetic()); }

/// All that goes to Eigen, side by side.
Matrix factorizations(const Matrix& a, const Matrix& spd) {
  const Matrix b = block(a, {0, a.rows()}, {0, 1});
  const Matrix thin = block(a, {0, a.rows()}, {0, 2}) * block(a, {0, 2}, {0, 4});
  return exact(hcat({solve(spd, b), solve(a, spd), cholesky(spd), ldl(spd).L, ldl(spd).pivots,
                     transpose(pseudoinverse(thin))}));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(eigen)

BOOST_AUTO_TEST_CASE(eigen_matrices_go_in_and_out) {
  const Matrix a = Rational(1, 3) * poisson2d(6);
  BOOST_CHECK(from_eigen(to_sparse_eigen(a)) == a && from_eigen(to_eigen(a)) == a);
  BOOST_CHECK_EQUAL(relative_error(to_eigen<double>(a), a), 0x1p-54);
  BOOST_CHECK_THROW(to_eigen(cholesky(a)), Invalid);
}

BOOST_AUTO_TEST_CASE(any_expression_goes_in) {
  Eigen::Matrix2d m;
  m << 1, 2, 3, 4;
  const Eigen::SparseMatrix<double> sparse = m.sparseView();
  const Eigen::PermutationMatrix<2> swap(Eigen::Vector2i(1, 0));
  BOOST_CHECK(from_eigen(m.selfadjointView<Eigen::Lower>()) == matrix_of({{1, 3}, {3, 4}}));
  BOOST_CHECK(from_eigen(sparse.selfadjointView<Eigen::Upper>()) == matrix_of({{1, 2}, {2, 4}}));
  BOOST_CHECK(from_eigen(m.triangularView<Eigen::UnitLower>()) == matrix_of({{1, 0}, {3, 1}}));
  BOOST_CHECK(from_eigen(sparse.triangularView<Eigen::Upper>()) == matrix_of({{1, 2}, {0, 4}}));
  BOOST_CHECK(from_eigen(m.row(1).asDiagonal()) == matrix_of({{3, 0}, {0, 4}}));
  BOOST_CHECK(from_eigen(m.row(1).transpose().array().square()) == matrix_of({{9}, {16}}));
  BOOST_CHECK(from_eigen(swap) == matrix_of({{0, 1}, {1, 0}}) &&
              from_eigen(swap.inverse()) == from_eigen(swap));
  BOOST_CHECK(from_eigen(m * m) == from_eigen(sparse * sparse) &&
              from_eigen(sparse * m) == from_eigen(m * m));
  BOOST_CHECK(from_eigen(sparse.row(1)) == matrix_of({{3, 4}}) &&
              from_eigen(m.row(1)) == matrix_of({{3, 4}}));
  BOOST_CHECK(from_eigen(m.cast<long double>()) == from_eigen(m.cast<unsigned>()));
  BOOST_CHECK(from_eigen(m.array() > 2) == matrix_of({{0, 0}, {1, 1}}));
  BOOST_CHECK(from_eigen(to_eigen(hilbert(2)).selfadjointView<Eigen::Upper>()) == hilbert(2));
  // A long diagonal stays sparse.
  BOOST_CHECK(from_eigen(Eigen::VectorXd::Ones(100'000).asDiagonal()) == tridiagonal(100'000, 0, 1, 0));
}

BOOST_AUTO_TEST_CASE(dense_factorizations_are_accurate_and_the_same_in_a_wider_range) {
  Random random(1);
  for (const Index n : {4, 9, 37, 130}) {
    const Matrix a = random_integers(n, n, -9, 9, random);
    const Matrix spd = random_spd(random, n) + Rational(30 * n) * identity(exact_arithmetic(), n);
    const auto in = [&](const Arithmetic& format) {
      return factorizations(convert(a, format), convert(spd, format));
    };
    const Matrix in_double = in(float64_arithmetic());
    BOOST_CHECK(in_double == in(wide_float_arithmetic(53)));
    if (n > 100) {
      const Ldl factors = ldl(convert(spd, float64_arithmetic()));
      BOOST_CHECK(relative_error(exact(factors.L * diag(factors.pivots) * transpose(factors.L)), spd) <
                  Surd(dyadic(1, -48)));
      continue;
    }
    BOOST_CHECK(in(float32_arithmetic()) == in(wide_float_arithmetic(24)));
    BOOST_CHECK(relative_error(in_double, in(wide_float_arithmetic(200))) < Surd(dyadic(1, -38)));
    BOOST_CHECK(relative_error(exact(determinant(convert(a, float64_arithmetic()))), determinant(a)) <
                Surd(dyadic(1, -38)));
  }
}

BOOST_AUTO_TEST_CASE(a_singular_or_indefinite_matrix_is_not_taken_for_a_good_one) {
  Random random(2);
  for (const Arithmetic* format : {&float64_arithmetic(), &float32_arithmetic()}) {
    for (Index n = 2; n < 40; ++n) {
      const Matrix thin = random_integers(n, n - 1, -9, 9, random);
      const Matrix singular = convert(thin * random_integers(n - 1, n, -9, 9, random), *format);
      BOOST_CHECK_THROW(inverse(singular), Undefined);
      BOOST_CHECK(is_zero(determinant(singular)));
    }
    BOOST_CHECK(!is_zero(determinant(convert(hilbert(5), *format))));
    const Matrix graded = diag(matrix_of({{1, dyadic(1, -40), dyadic(1, 30)}}));
    BOOST_CHECK_THROW(
        inverse(convert(graded * matrix_of({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}) * graded, *format)), Undefined);
    BOOST_CHECK_NO_THROW(inverse(convert(matrix_of({{1, dyadic(1, 61)}, {1, 1}}), *format)));
    BOOST_CHECK_NO_THROW(inverse(convert(hilbert(14), *format)));
    const Matrix twos = convert(filled(2, 2, 2), *format);
    BOOST_CHECK(!is_positive(twos, Definiteness::definite) && is_positive(twos, Definiteness::semidefinite));
    BOOST_CHECK(mentions(complaint<Undefined>([&] { cholesky(twos); }), "pivot 2 is 0"));
    BOOST_CHECK(!is_positive(convert(matrix_of({{0, 1}, {1, 0}}), *format), Definiteness::semidefinite));
  }
}

BOOST_AUTO_TEST_CASE(singular_values_converge_at_the_least_precision) {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const Matrix x =
        vcat({random_integers(trial % 7, 4, -3, 3, random), Rational(9) * identity(exact_arithmetic(), 4)});
    const Matrix coarse = exact(pseudoinverse(convert(x, wide_float_arithmetic(limits::fewest_float_bits))));
    BOOST_CHECK(relative_error(coarse, pseudoinverse(x)) < Surd(Rational(1, 20)));
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
