// Proofs of matrix identities for every size.
#pragma once

#include "parseval/proof/terms.hpp"

namespace parseval {

struct Equation {
  Matrix left;
  Matrix right;
};

/// All matrices are terms of one SymbolicArithmetic.
struct Theorem {
  std::string label;
  std::vector<Matrix> letters;
  std::vector<Equation> hypotheses;
  std::vector<Equation> equations;
  std::vector<Matrix> semidefinite;
};

struct Proof {
  std::string certificate;            ///< docs/certificates.md gives the format.
  std::vector<std::string> inverted;  ///< The proof holds wherever these are invertible.
  std::vector<std::string> premises;  ///< The equations that its lines start from.
};

/// Throws Undecided, with the reason, if it finds none; that says nothing against the theorem. The budgets
/// count work, so the result is the same on every machine. A brief search has a small budget.
Proof find_proof(const Theorem& theorem, bool is_brief = false);

}  // namespace parseval
