// Eigen matrices of Boost.Multiprecision rationals, or of floats and integers, to and from Matrix.
// This header is slow to compile; no source of the library includes it.
#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>
#include <boost/multiprecision/eigen.hpp>
#include <boost/multiprecision/gmp.hpp>

#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/wide_float.hpp"

namespace parseval {

/// Expression templates are off: with them, `auto` would keep references to temporaries.
using Fraction =
    boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;
using FractionMatrix = Eigen::Matrix<Fraction, Eigen::Dynamic, Eigen::Dynamic>;
using SparseFractionMatrix = Eigen::SparseMatrix<Fraction, Eigen::RowMajor>;

namespace detail {

template <class Scalar>
Rational to_rational(const Scalar& value) {
  if constexpr (std::is_same_v<Scalar, float> || std::is_same_v<Scalar, double>) {
    return exact_value(value);
  } else if constexpr (std::is_same_v<Scalar, long double>) {
    WideFloat wide;
    mpfr_set_prec(wide.raw(), std::numeric_limits<Scalar>::digits);
    mpfr_set_ld(wide.raw(), value, MPFR_RNDN);
    return exact_value(wide);
  } else if constexpr (std::signed_integral<Scalar>) {
    return Index{value};
  } else if constexpr (std::unsigned_integral<Scalar>) {
    return Integer::from(fmpz_set_ui, ulong{value});
  } else {
    const mpq_t& fraction = value.backend().data();
    return {Integer::from(fmpz_set_mpz, mpq_numref(fraction)),
            Integer::from(fmpz_set_mpz, mpq_denref(fraction))};
  }
}

template <class Scalar>
Scalar from_surd(const Surd& value) {
  if constexpr (std::floating_point<Scalar>) {
    const Rational fraction = value.approximation(128);
    return nearest<Scalar>(fraction.numerator(), fraction.denominator());
  } else {
    const auto fraction = value.rational();
    if (!fraction) throw Invalid(value.str() + " is not a fraction");
    Scalar result;
    fmpz_get_mpz(mpq_numref(result.backend().data()), fraction->numerator().raw());
    fmpz_get_mpz(mpq_denref(result.backend().data()), fraction->denominator().raw());
    return result;
  }
}

/// A permutation has no scalars of its own.
template <class Expression>
struct ScalarOf : std::type_identity<typename Expression::Scalar> {};
template <class Expression>
requires std::same_as<typename Eigen::internal::traits<Expression>::StorageKind, Eigen::PermutationStorage>
struct ScalarOf<Expression> : std::type_identity<int> {
};

template <class Scalar>
Matrix from_sparse(const Eigen::SparseMatrix<Scalar, Eigen::RowMajor>& rows) {
  GridBuilder<Surd> grid(rows.rows(), rows.cols(), static_cast<double>(rows.nonZeros()));
  for (Index i = 0; i < rows.rows(); ++i) {
    for (typename Eigen::SparseMatrix<Scalar, Eigen::RowMajor>::InnerIterator entry(rows, i); entry; ++entry)
      grid.put(i, entry.col(), to_rational(entry.value()));
  }
  return exact_matrix(grid.finish());
}

}  // namespace detail

/// Of any Eigen expression, dense or sparse: a product, an array, a map, a view of a triangle, a diagonal or
/// a permutation. The result is exact; a float becomes the fraction that it is. Throws NotFinite for a NaN or
/// an infinity.
template <class Derived>
Matrix from_eigen(const Eigen::EigenBase<Derived>& x) {
  using Scalar = typename detail::ScalarOf<Derived>::type;
  const Derived& expression = x.derived();
  if constexpr (std::is_same_v<typename Eigen::internal::traits<Derived>::StorageKind, Eigen::Sparse>) {
    // The change of order sorts each row, which a view of a triangle may leave unsorted.
    Eigen::SparseMatrix<Scalar, Eigen::ColMajor> columns;
    columns = expression;
    return detail::from_sparse<Scalar>(columns);
  } else if constexpr (std::derived_from<Derived, Eigen::DiagonalBase<Derived>>) {
    return diag(from_eigen(expression.diagonal()));
  } else {
    Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic> entries;
    entries = expression;
    auto grid = Grid<Surd>::unset(entries.rows(), entries.cols());
    for (Index i = 0; i < grid.rows; ++i) {
      for (Index j = 0; j < grid.cols; ++j) grid(i, j) = detail::to_rational(entries(i, j));
    }
    return exact_matrix(std::move(grid));
  }
}

/// to_eigen(x) is exact, and throws Invalid for a square root; to_eigen<double>(x) rounds to nearest.
template <class Scalar = Fraction>
Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic> to_eigen(const Matrix& x) {
  using Dense = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;
  Dense result = Dense::Zero(x.rows(), x.cols());
  const Matrix exact = convert(x, exact_arithmetic());
  exact_entries(exact).for_each(
      [&](Index i, Index j, const Surd& value) { result(i, j) = detail::from_surd<Scalar>(value); });
  return result;
}

template <class Scalar = Fraction>
Eigen::SparseMatrix<Scalar, Eigen::RowMajor> to_sparse_eigen(const Matrix& x) {
  std::vector<Eigen::Triplet<Scalar, Index>> triplets;
  const Matrix exact = convert(x, exact_arithmetic());
  exact_entries(exact).for_each([&](Index i, Index j, const Surd& value) {
    triplets.emplace_back(i, j, detail::from_surd<Scalar>(value));
  });
  Eigen::SparseMatrix<Scalar, Eigen::RowMajor> result(x.rows(), x.cols());
  result.setFromTriplets(triplets.begin(), triplets.end());
  return result;
}

/// max|computed − exact| / max|exact|, with no rounding before the last step.
template <class Derived>
double relative_error(const Eigen::EigenBase<Derived>& computed, const Matrix& exact) {
  return detail::from_surd<double>(relative_error(from_eigen(computed), convert(exact, exact_arithmetic())));
}

}  // namespace parseval
