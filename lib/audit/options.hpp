#pragma once

#include <string>

#include "parseval/matrix/matrix.hpp"

namespace parseval {

struct AuditOptions {
  Matrix x0{};               ///< Zero by default.
  Matrix precond{};          ///< K, which stands for A.
  Matrix precond_inverse{};  ///< Or K⁻¹, as SciPy's M.
  std::optional<Index> restart{};
  /// What the solver computed in: float16, float32 or float64. By default the iterates' digits tell.
  std::string format{};
};

/// The name of the format that has so many bits.
std::string format_with_bits(int bits);

}  // namespace parseval
