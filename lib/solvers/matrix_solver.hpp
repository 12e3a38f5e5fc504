// A solver that learns A, or its inverse, from the products that it takes.
#pragma once

#include "parseval/solvers/infer.hpp"
#include "parseval/solvers/series.hpp"

namespace parseval {

enum class Model { matrix, inverse };

struct MatrixSolverOptions {
  Symmetry symmetry = Symmetry::symmetric;
  Matrix x0{};  ///< H[0]·b by default.
  std::optional<Index> steps{};
};

struct MatrixSolverRun {
  Series<Matrix> x, r, mean, w;  ///< From step 0.
  Series<Matrix> s, y;           ///< Step k is s[k − 1].
  Series<Matrix> estimates;      ///< H[k], or no matrix where the mean is singular.
  Stop stop = Stop::solved;

  Index steps() const { return static_cast<Index>(s.size()); }
  /// The estimate of A⁻¹ after step k. Throws Undefined where there is none.
  Matrix h(Index k) const;
};

std::shared_ptr<const Method> matrix_solver_method(const Matrix& a, const Matrix& b, Model model,
                                                   const Matrix& mean, const Matrix& w,
                                                   const MatrixSolverOptions& options = {});
MatrixSolverRun matrix_solver(const Matrix& a, const Matrix& b, Model model, const Matrix& mean,
                              const Matrix& w, const MatrixSolverOptions& options = {});

}  // namespace parseval
