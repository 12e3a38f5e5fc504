// The numbers of a file, as the file holds them. Binary floats become exact only for whoever asks.
#pragma once

#include "parseval/kernels/grid.hpp"
#include "parseval/matrix/matrix.hpp"

namespace parseval {

class Contents {
 public:
  explicit Contents(Matrix numbers) : matrix_(std::move(numbers)) {}
  /// `bits` is the precision in which they were stored.
  Contents(Grid<double> floats, int bits);

  /// Nothing for text and integers.
  std::optional<int> float_bits() const { return float_bits_; }
  /// Throws Invalid for a NaN or an infinity.
  Matrix in(const Arithmetic& arithmetic) const;
  /// With any NaN or infinity.
  Matrix as_float64() const { return convert(matrix_, float64_arithmetic()); }

 private:
  Matrix matrix_;
  std::optional<int> float_bits_;
  mutable Matrix exact_;
};

}  // namespace parseval
