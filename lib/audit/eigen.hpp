// An audit of Eigen's matrices. This header is slow to compile; no source of the library includes it.
#pragma once

#include "parseval/arithmetics/floating/float64.hpp"
#include "parseval/audit/audit.hpp"
#include "parseval/matrix/eigen.hpp"

namespace parseval {

/// A and b are any expressions, and the iterates are the columns of a dense one. The format is by default
/// that of their scalars.
template <class A, class B, class X>
Audit audit(std::string_view method, const Eigen::EigenBase<A>& a, const Eigen::EigenBase<B>& b,
            const Eigen::DenseBase<X>& iterates, AuditOptions options = {}) {
  if (options.format.empty())
    options.format = format_with_bits(std::numeric_limits<typename X::Scalar>::digits);
  // Not by from_eigen: that would be slow for so many numbers, and refuse a NaN, which is a finding here.
  auto grid = Grid<double>::unset(iterates.rows(), iterates.cols());
  Eigen::Map<Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>(
      grid.values.data(), grid.rows, grid.cols) = iterates.derived().template cast<double>();
  return audit(method, from_eigen(a), from_eigen(b), float64_matrix(std::move(grid)), options);
}

template <class A, class B, class Vector>
Audit audit(std::string_view method, const Eigen::EigenBase<A>& a, const Eigen::EigenBase<B>& b,
            const std::vector<Vector>& iterates, const AuditOptions& options = {}) {
  Eigen::Matrix<typename Vector::Scalar, Eigen::Dynamic, Eigen::Dynamic> columns(a.cols(), iterates.size());
  for (Index k = 0; k < columns.cols(); ++k) {
    if (iterates[k].size() != columns.rows())
      throw Invalid("each iterate must have an entry for each column of A");
    columns.col(k) = iterates[k];
  }
  return audit(method, a, b, columns, options);
}

}  // namespace parseval
