// A Gaussian belief about a matrix X, given X S = Y.
#pragma once

#include "parseval/matrix/matrix.hpp"

namespace parseval {

enum class Symmetry { asymmetric, symmetric };

/// With Δ = Y − A₀S and U = W₀S (S'W₀S)⁻¹. Both matrices are kept as low-rank updates.
class MatrixBelief {
 public:
  /// A₀ + ΔU', or, when symmetric, A₀ + ΔU' + UΔ' − U S'Δ U'.
  const Matrix& mean() const { return mean_; }
  /// W₀ − U S'W₀
  const Matrix& w() const { return w_; }
  /// Of the mean. Throws Undefined if that is singular.
  Matrix inverse() const;
  /// The same by the matrix inversion lemma alone, from A₀⁻¹.
  Matrix inverse(const Matrix& prior_inverse) const;

  /// From S and Y. Takes on trust that W₀, and when symmetric also A₀ and S'Y, are symmetric.
  MatrixBelief(const Matrix& inputs, const Matrix& outputs, const Matrix& prior_mean, const Matrix& prior_w,
               Symmetry symmetry);

 private:
  Matrix prior_mean_;
  Matrix left_;  ///< mean = A₀ + left · right'
  Matrix right_;
  Matrix mean_;
  Matrix w_;
};

/// Checks its arguments first. For a belief about the inverse, swap `s` and `y`.
MatrixBelief infer(const Matrix& s, const Matrix& y, const Matrix& mean, const Matrix& w, Symmetry symmetry);

/// Checks the shapes and the symmetry of a prior over size × size matrices.
void require_matrix_prior(Extent size, const Matrix& mean, const Matrix& w, Symmetry symmetry);

}  // namespace parseval
