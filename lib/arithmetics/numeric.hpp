// What follows from the other operations, in every arithmetic whose matrices hold numbers.
#pragma once

#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

Contrast contrast_at(const Matrix& x, const Matrix& y, Position at);

class NumericArithmetic : public Arithmetic {
 public:
  using Arithmetic::Arithmetic;

  Matrix zeros(Extent rows, Extent cols) const override;
  Matrix identity(Extent size) const override;
  Matrix shift(const Matrix& x, Index exponent) const override;

  Judgement equal(const Matrix& x, const Matrix& y) const override;
  Judgement ordered(const Matrix& x, Order order, const Matrix& y, const Leeway& leeway) const override;
  Judgement positive(const Matrix& square, Definiteness wanted, const Leeway& leeway) const override;
  void require_symmetric(const Matrix& x, std::string_view name) const override;

  Matrix pseudoinverse(const Matrix& x) const override;
  Matrix cholesky(const Matrix& a) const override;
  Matrix sqrt(const Matrix& scalar) const override;
  Matrix root_of_nonnegative(const Matrix& scalar) const override;

  // These go by way of exact numbers.
  Matrix singular_values(const Matrix& x) const override;
  Matrix eigenvalues(const Matrix& a, const Matrix& b) const override;
  std::pair<Surd, Surd> ends_of_spectrum(const Matrix& a) const override;
  Matrix matrix_function(RealFunction function, const Matrix& a) const override;
  Matrix log_determinant(const Matrix& a) const override;

 protected:
  static Undefined not_real(RealFunction function);
  /// Where a matrix differs from its transpose by enough to be refused.
  virtual std::optional<Position> asymmetry(const Matrix& x, const Matrix& mirror) const {
    return first_difference(x, mirror);
  }
};

}  // namespace parseval
