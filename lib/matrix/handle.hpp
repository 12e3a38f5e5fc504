// The matrix that solvers are written against. It belongs to one arithmetic, and never changes.
#pragma once

#include <memory>
#include <string>

#include "parseval/kernels/shape.hpp"
#include "parseval/matrix/extent.hpp"

namespace parseval {

class Arithmetic;
class Implicit;

/// What a Matrix points at. Each arithmetic derives its own.
struct Storage {
  Storage(const Arithmetic& arithmetic, Extent rows, Extent cols)
      : arithmetic(arithmetic), rows(rows), cols(cols) {}
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  virtual ~Storage() = default;
  virtual const Implicit* implicit() const { return nullptr; }

  const Arithmetic& arithmetic;
  Extent rows;
  Extent cols;
};

/// A cheap handle to an immutable matrix. A 1×1 matrix is a scalar.
class Matrix {
 public:
  /// No matrix; false when tested.
  Matrix() = default;
  explicit Matrix(std::shared_ptr<const Storage> storage) : storage_(std::move(storage)) {}

  explicit operator bool() const { return storage_ != nullptr; }
  /// These throw Undecided for an open size. Code that a proof may see through uses height() and width().
  Index rows() const { return height().count(); }
  Index cols() const { return width().count(); }
  Extent height() const { return storage_->rows; }
  Extent width() const { return storage_->cols; }
  bool is_scalar() const { return height() == 1 && width() == 1; }
  bool is_square() const { return height() == width(); }
  const Arithmetic& arithmetic() const { return storage_->arithmetic; }
  const Storage& storage() const { return *storage_; }
  /// Whether both handles point at one object.
  bool same_object(const Matrix& other) const { return storage_ == other.storage_; }
  bool is_only_handle() const { return storage_.use_count() == 1; }
  /// "3×2"
  std::string shape() const { return height().text() + "×" + width().text(); }

  /// The same matrix with its entries computed, if it is an inverse or a low-rank update.
  Matrix formed() const;
  /// Counted from zero.
  Matrix operator()(Index row, Index col) const;

 private:
  std::shared_ptr<const Storage> storage_;
};

/// A square matrix that is kept as a recipe, and formed only where its entries are needed. Its caches make it
/// unsafe to share between threads.
class Implicit : public Storage {
 public:
  using Storage::Storage;
  const Implicit* implicit() const final { return this; }

  const Matrix& formed() const {
    if (!formed_) formed_ = form();
    return formed_;
  }
  /// Whether reading one entry should form them all, in place of one column.
  bool cheap_to_form() const { return rows.is_open() || rows.count() <= 400; }

  /// this · y and x · this, for formed x and y.
  virtual Matrix times(const Matrix& y) const = 0;
  virtual Matrix after(const Matrix& x) const = 0;
  /// `self` is a handle to this object.
  virtual Matrix transposed(const Matrix& self) const = 0;
  /// trace(x · this)
  virtual Matrix trace_after(const Matrix& x) const = 0;
  virtual Matrix multiple(const Matrix& scalar, const Matrix& self) const = 0;
  /// A matrix that is symmetric exactly when this one is, and is no dearer to look at.
  virtual Matrix symmetry_witness() const { return formed(); }
  /// Its inverse where the recipe holds that, and else no matrix.
  virtual Matrix inverse_if_held() const { return {}; }

 protected:
  virtual Matrix form() const = 0;
  mutable Matrix formed_;
};

inline Matrix Matrix::formed() const {
  const Implicit* implicit = storage_->implicit();
  return implicit != nullptr ? implicit->formed() : *this;
}

}  // namespace parseval
