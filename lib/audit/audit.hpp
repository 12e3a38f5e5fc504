// Tells whether another program's iterates are a method's, up to rounding. docs/audit.md explains how.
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

struct Audit {
  enum class Outcome { consistent, deviates, undecided };
  /// A step's distance from the right one, and how far it may be, over the length of the right one.
  struct Measure {
    double miss;
    double allowance;
  };

  Outcome outcome = Outcome::undecided;
  std::optional<Index> step{};  ///< The first iterate that deviates.
  Index checked_through = 0;    ///< Each step up to this one could be told, and is right.
  Index steps = 0;              ///< The iterates, without a leading x₀.
  std::string summary{};
  std::vector<std::string> remarks{};  ///< How a step is wrong, or why the audit ended where it did.
  std::vector<Measure> measures{};     ///< From step 1, for as long as there is a prediction.

  /// The summary and the remarks, in one line.
  std::string reason() const;
};

/// The method is cg, pipelined-cg, steepest, minres, gmres, lsqr or bicgstab. The iterates x₁, x₂, … are
/// columns, or rows. The matrices may be of any arithmetic that has values. Throws Invalid for a mistake in
/// the request.
Audit audit(std::string_view method, const Matrix& a, const Matrix& b, const Matrix& iterates,
            const AuditOptions& options = {});

/// The name of the format that has so many bits.
std::string format_with_bits(int bits);

}  // namespace parseval
