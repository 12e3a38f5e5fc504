#include "parseval/kernels/dense_float.hpp"

#include "parseval/kernels/own_eigen.hpp"
// After the settings:
#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

#include "parseval/kernels/rearrange.hpp"
#include "parseval/numbers/float_range.hpp"
#include "parseval/numbers/wide_float.hpp"

template <>
struct std::numeric_limits<parseval::WideFloat> : std::numeric_limits<double> {
  using Wide = parseval::WideFloat;
  static Wide min() { return scalbln(Wide(1), mpfr_get_emin() - 1); }
  static Wide max() { return scalbln(Wide(1), mpfr_get_emax() - 1); }
  static Wide epsilon() { return scalbln(Wide(1), 1 - Wide::precision()); }
};

template <>
struct Eigen::NumTraits<parseval::WideFloat> : Eigen::GenericNumTraits<parseval::WideFloat> {
  static parseval::WideFloat epsilon() { return std::numeric_limits<parseval::WideFloat>::epsilon(); }
};

namespace parseval {
namespace {

template <class T>
using Dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

template <class T>
Dense<T> dense_of(const Grid<T>& grid) {
  require_within_limits(grid.rows, grid.cols,
                        static_cast<double>(grid.rows) * static_cast<double>(grid.cols));
  Dense<T> result = Dense<T>::Zero(grid.rows, grid.cols);
  grid.for_each([&](Index i, Index j, const T& value) { result(i, j) = value; });
  return result;
}

template <class T>
Grid<T> grid_of(Dense<T> dense) {
  auto grid = Grid<T>::unset(dense.rows(), dense.cols());
  for (Index i = 0; i < grid.rows; ++i) {
    for (Index j = 0; j < grid.cols; ++j) grid(i, j) = std::move(dense(i, j));
  }
  return grid;
}

/// From so many rows and columns on, Jacobi's sweeps take ten times as long as other ways.
constexpr Index too_many_for_jacobi = 64;

/// With X P = Q R, X⁺ = P R⁻¹ Q' for a tall X. Nothing unless |X||X⁺| shows that no singular value is near
/// the share `cutoff` of the largest.
template <class T>
std::optional<Dense<T>> pseudoinverse_at_full_rank(const Dense<T>& x, const T& cutoff) {
  const Eigen::ColPivHouseholderQR<Dense<T>> qr(x);
  if (qr.nonzeroPivots() < x.cols()) return std::nullopt;
  Dense<T> result = Dense<T>::Identity(x.rows(), x.cols());
  result.applyOnTheLeft(qr.householderQ());
  result.transposeInPlace();
  const Dense<T> r = qr.matrixQR().topRows(x.cols());
  r.template triangularView<Eigen::Upper>().solveInPlace(result);
  if (!(T(16) * cutoff * cutoff * x.squaredNorm() * result.squaredNorm() < T(1))) return std::nullopt;
  return qr.colsPermutation() * result;
}

}  // namespace

template <class T>
std::optional<Grid<T>> DenseFloat<T>::cholesky(const Grid<T>& a) {
  const Eigen::LLT<Dense<T>> factors(dense_of(a));
  if (factors.info() != Eigen::Success) return std::nullopt;
  return grid_of<T>(factors.matrixL());
}

// With B = L L', the eigenvalues are those of L⁻¹ A L⁻ᵀ.
template <class T>
typename DenseFloat<T>::Eigensystem DenseFloat<T>::eigensystem(const Grid<T>& a, const Grid<T>* b,
                                                               bool with_vectors) {
  const auto failure = [&] {
    return Eigensystem{Grid<T>::filled(a.rows, 1, T(std::numeric_limits<float>::quiet_NaN())),
                       Grid<T>::zeros(a.rows, a.rows)};
  };
  Dense<T> reduced = dense_of(a);
  Eigen::LLT<Dense<T>> factors;
  if (b != nullptr) {
    if (factors.compute(dense_of(*b)).info() != Eigen::Success) return failure();
    factors.matrixL().solveInPlace(reduced);
    reduced.transposeInPlace();
    factors.matrixL().solveInPlace(reduced);
  }
  const UnderflowWatch watch;  // What deflation loses lies far below the rounding of the largest entry.
  const Eigen::SelfAdjointEigenSolver<Dense<T>> solver(
      reduced, with_vectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  watch.forgive();
  if (solver.info() != Eigen::Success) return failure();
  Dense<T> vectors = with_vectors ? solver.eigenvectors() : Dense<T>();
  if (b != nullptr && with_vectors) factors.matrixU().solveInPlace(vectors);
  return {grid_of<T>(solver.eigenvalues()), grid_of<T>(std::move(vectors))};
}

template <class T>
Grid<T> DenseFloat<T>::singular_values(const Grid<T>& x) {
  const auto [least, most] = std::minmax(x.rows, x.cols);
  if (least < too_many_for_jacobi || most > 3 * least)
    return grid_of<T>(Eigen::JacobiSVD<Dense<T>>(dense_of(x)).singularValues());
  // They are the greatest eigenvalues of [0, X'; X, 0], of which Eigen reads the lower half.
  auto both = Grid<T>::zeros(least + most, least + most);
  x.for_each([&](Index i, Index j, const T& value) { both(x.cols + i, j) = value; });
  const Grid<T> ascending = eigensystem(both, nullptr, false).values;
  auto values = Grid<T>::unset(least, 1);
  std::transform(ascending.values.rbegin(), ascending.values.rbegin() + least, values.values.begin(),
                 [](const T& value) { return std::max(value, T()); });
  return values;
}

// X⁺ = V Σ⁺ U'
template <class T>
Grid<T> DenseFloat<T>::pseudoinverse(const Grid<T>& x) {
  const T share = std::numeric_limits<T>::epsilon() * T(std::max(x.rows, x.cols));
  if (std::min(x.rows, x.cols) >= too_many_for_jacobi) {
    const bool is_wide = x.rows < x.cols;
    if (auto found = pseudoinverse_at_full_rank<T>(dense_of(is_wide ? transposed(x) : x), share))
      return is_wide ? transposed(grid_of<T>(std::move(*found))) : grid_of<T>(std::move(*found));
  }
  const Eigen::JacobiSVD<Dense<T>> svd(dense_of(x), Eigen::ComputeThinU | Eigen::ComputeThinV);
  const auto& sigma = svd.singularValues();
  const T cutoff = sigma(0) * share;
  Dense<T> right = svd.matrixU().transpose();
  for (Index k = 0; k < sigma.size(); ++k) right.row(k) *= cutoff < sigma(k) ? T(1) / sigma(k) : T(0);
  return grid_of<T>(svd.matrixV() * right);
}

template struct DenseFloat<float>;
template struct DenseFloat<double>;
template struct DenseFloat<WideFloat>;

}  // namespace parseval
