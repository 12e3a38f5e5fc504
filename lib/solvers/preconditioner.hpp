// K⁻¹, for a preconditioner K that may be absent.
#pragma once

#include "parseval/matrix/algebra.hpp"

namespace parseval {

class Preconditioner {
 public:
  /// These check the shape of K, if there is one.
  static Preconditioner general(const Matrix& k, Extent size);
  static Preconditioner symmetric(const Matrix& k, Extent size);

  explicit operator bool() const { return static_cast<bool>(inverse_); }
  const Matrix& inverse() const { return inverse_; }
  /// K⁻¹r
  Matrix operator()(const Matrix& r) const { return inverse_ ? inverse_ * r : r; }
  /// Sets z = K⁻¹r and returns it. Without K it returns r, which is then held once, and so can be updated in
  /// place.
  const Matrix& apply(const Matrix& r, Matrix& z) const { return inverse_ ? z = inverse_ * r : r; }

 private:
  Matrix inverse_;
};

}  // namespace parseval
