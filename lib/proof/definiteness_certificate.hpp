#pragma once

#include "parseval/matrix/matrix.hpp"

namespace parseval {

/// Evidence for exact decisions of definiteness: a factorization for yes, and a vector for no.
class DefinitenessCertificate {
 public:
  explicit DefinitenessCertificate(std::string label) : label_(std::move(label)) {}

  /// For a symmetric exact matrix. It adds nothing, and returns false, if the text would pass `most_bytes`
  /// or the matrix holds a square root.
  bool add(const std::string& name, const Matrix& x, Definiteness wanted, Index most_bytes);
  std::string text() const;

 private:
  std::string label_;
  std::vector<std::string> decisions_;
  Index bytes_ = 0;
};

}  // namespace parseval
