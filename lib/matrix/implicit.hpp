// Square matrices that are kept as a recipe, and formed only where their entries are needed.
// Their caches make them unsafe to share between threads.
#pragma once

#include "parseval/matrix/arithmetic.hpp"

namespace parseval {

class Implicit : public Storage {
 public:
  using Storage::Storage;
  const Implicit* implicit() const final { return this; }

  const Matrix& formed() const;
  /// Whether reading one entry should form them all, in place of one column.
  bool cheap_to_form() const { return rows <= 400; }

  /// this · y and x · this, for formed x and y.
  virtual Matrix times(const Matrix& y) const = 0;
  virtual Matrix after(const Matrix& x) const = 0;
  /// `self` is a handle to this object.
  virtual Matrix transposed(const Matrix& self) const = 0;
  /// trace(x · this)
  virtual Matrix trace_after(const Matrix& x) const;
  /// A matrix that is symmetric exactly when this one is, and is no dearer to look at.
  virtual Matrix symmetry_witness() const { return formed(); }

  /// How many multiples lie between this and a formed matrix or an inverse. Each is a level of recursion.
  int nesting = 0;

 protected:
  virtual Matrix form() const = 0;
  mutable Matrix formed_;
};

/// Multiplying by it is a solve. Throws Undefined at once if `x` is singular.
Matrix inverse(const Matrix& x);

/// base + left · right'
Matrix low_rank_update(const Matrix& base, const Matrix& left, const Matrix& right);

Matrix implicit_multiple(const Matrix& scalar, const Matrix& x);

}  // namespace parseval
