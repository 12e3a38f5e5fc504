// Members of the families, each built directly.
#pragma once

#include <functional>

#include "checks/evaluate/sized_family.hpp"
#include "parseval/numbers/random.hpp"

namespace parseval {

/// Cayley's transform of S = X − X', which is (I + S)⁻¹(I − S): orthogonal, and I for a symmetric X.
Matrix rotation_by(const Matrix& square);

/// The member that these whole numbers choose. As they run through all values, it runs through every
/// small integer member, the degenerate ones among them.
Matrix small_member(const SizedFamily& family, const std::function<Index()>& next_number);

/// Large unrelated entries times a fraction, so that no polynomial vanishes by chance.
Matrix generic_member(const SizedFamily& family, Random& random);

/// The members with special structure of one trial. They share eigenvectors, and repeat one another.
class StructuredMembers {
 public:
  explicit StructuredMembers(Random& random) : random_(random), basis_seed_(random.next()) {}
  Matrix next(const SizedFamily& family);

 private:
  Matrix candidate(const SizedFamily& family);
  Matrix special_real(const SizedFamily& family);
  Matrix spectrum(const SizedFamily& family);
  Matrix clustered(const SizedFamily& family);
  Matrix nearly_rank_one(const SizedFamily& family);
  Matrix along_extremes(const SizedFamily& family);
  Matrix basis(Index size) const;

  Random& random_;
  std::uint64_t basis_seed_;
  std::vector<Matrix> earlier_;
};

}  // namespace parseval
