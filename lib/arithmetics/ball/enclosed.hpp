// A matrix of ball_arithmetic(): exact for as long as that is cheap, and else balls with their derivation.
#pragma once

#include "parseval/arithmetics/ball/derivation.hpp"

namespace parseval {

class EnclosedStorage final : public Storage {
 public:
  /// The matrix is balls · numerator / denominator. A decimal has no end in binary, but the integers that it
  /// is a multiple of are short, and so are cheap factors.
  struct Factored {
    Matrix balls;
    Matrix numerator{};  ///< No matrix for 1.
    Matrix denominator{};

    Matrix scaled(Matrix x, bool inversely = false) const;
  };

  /// `plain` is the arithmetic of its balls.
  EnclosedStorage(const Arithmetic& arithmetic, const Arithmetic& plain, const Matrix& exact);
  EnclosedStorage(const Arithmetic& arithmetic, Factored factored, DerivationPtr derivation);

  static const EnclosedStorage& of(const Matrix& x) {
    return static_cast<const EnclosedStorage&>(x.storage());
  }

  const DerivationPtr derivation;

  bool is_exact() const { return derivation && derivation->is_given(); }
  const Matrix& exact() const { return derivation->exact; }
  /// Whether it is exact, in numbers that cost no more than balls.
  bool is_short() const;
  const Matrix& balls() const;
  /// Exact numbers, which are lazy where only their balls are known.
  Matrix as_exact() const;

  const Factored& factored() const;

  /// Of factored().balls. A case often solves one system again and again, inside a function.
  mutable std::shared_ptr<const Factorization> factors;
  mutable std::pair<DerivationPtr, Matrix> last_solve;

 private:
  const Arithmetic& plain_;
  mutable Matrix balls_;
  mutable std::optional<Factored> factored_;
  mutable std::optional<bool> short_;
};

}  // namespace parseval
