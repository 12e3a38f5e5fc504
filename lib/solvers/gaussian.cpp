#include "parseval/solvers/gaussian.hpp"

#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

Gaussian gaussian(const Matrix& mean, const Matrix& cov, const Matrix& l, const Matrix& z) {
  require_symmetric(cov, "the covariance");
  require_shape(mean, cov.height(), 1, "the mean");
  require_shape(l, l.height(), cov.height(), "L");
  require_shape(z, l.height(), 1, "z");

  // With G = L C L': mean = m + C L' G⁺ (z − L m), and cov = C − C L' G⁺ L C.
  const Matrix cross = (cov * transpose(l)).formed();
  const Matrix gram = l * cross;
  const Matrix gram_inverse = pseudoinverse(gram);
  const Matrix predicted = l * mean;
  const Matrix weights = gram_inverse * (z - predicted);
  const Matrix unexplained = z - predicted - gram * weights;
  const Arithmetic& arithmetic = z.arithmetic();
  if (!arithmetic.settle(arithmetic.is_negligible(unexplained, {z, predicted}),
                         "whether the data are possible"))
    throw Undefined("the data are impossible under this belief");
  return {mean + cross * weights, low_rank_update(cov, -(cross * gram_inverse), cross)};
}

}  // namespace parseval
