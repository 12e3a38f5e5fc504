#include "parseval/kernels/ordering.hpp"

#include "parseval/kernels/own_eigen.hpp"
// After the settings:
#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>

namespace parseval {

std::vector<Index> fill_reducing_order(const std::vector<std::int32_t>& starts,
                                       const std::vector<std::int32_t>& columns) {
  using Pattern = Eigen::SparseMatrix<float, Eigen::ColMajor, std::int32_t>;
  const auto size = static_cast<Index>(starts.size()) - 1;
  const std::vector<float> ones(columns.size(), 1);
  Pattern diagonal(size, size);  // Eigen's AMD takes a row without a diagonal entry for a dense one.
  diagonal.setIdentity();
  const Pattern pattern = diagonal + Eigen::Map<const Pattern>(size, size, static_cast<Index>(columns.size()),
                                                               starts.data(), columns.data(), ones.data());
  Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, std::int32_t> order;
  Eigen::AMDOrdering<std::int32_t>()(pattern, order);
  return {order.indices().data(), order.indices().data() + size};
}

}  // namespace parseval
