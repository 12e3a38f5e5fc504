#include "parseval/solvers/preconditioner.hpp"

namespace parseval {

Preconditioner Preconditioner::general(const Matrix& k, Extent size) {
  Preconditioner result;
  if (!k) return result;
  require_shape(k, size, size, "the preconditioner");
  // For K = inv(M), a product with M is what the user means, and spares two inversions.
  if (const Implicit* recipe = k.storage().implicit()) result.inverse_ = recipe->inverse_if_held();
  if (!result.inverse_) result.inverse_ = parseval::inverse(k);
  return result;
}

Preconditioner Preconditioner::symmetric(const Matrix& k, Extent size) {
  if (k && k.is_square()) require_symmetric(k, "the preconditioner");
  return general(k, size);
}

}  // namespace parseval
