// What an arithmetic must do for every solver and built-in to run in it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "parseval/matrix/handle.hpp"
#include "parseval/numbers/surd.hpp"

namespace parseval {

/// An invertible matrix, ready for solving.
class Factorization {
 public:
  virtual ~Factorization() = default;
  virtual Matrix solve(const Matrix& right_side) const = 0;
  virtual Matrix inverse() const = 0;
};

/// A = L · diag(pivots) · L', with L unit lower triangular.
struct Ldl {
  Matrix L;
  Matrix pivots;
};

/// Callers use the free functions of matrix.hpp and algebra.hpp, which check shapes and form implicit
/// matrices before they come here. What an arithmetic does not override is Undecided in it.
class Arithmetic {
 public:
  enum class Kind { exact, modular, floating, symbolic };

  Arithmetic(Kind kind, std::string name, Index precision = 0)
      : kind_(kind), name_(std::move(name)), precision_(precision) {}
  Arithmetic(const Arithmetic&) = delete;
  Arithmetic& operator=(const Arithmetic&) = delete;
  virtual ~Arithmetic() = default;

  Kind kind() const { return kind_; }
  const std::string& name() const { return name_; }
  bool rounds() const { return kind_ == Kind::floating; }
  /// Floating point: the bits of a mantissa, and the gap between 1 and the next number.
  Index precision() const { return precision_; }
  Rational epsilon() const { return dyadic(1, 1 - precision_); }
  /// The same precision with a far wider range of exponents, if there is one.
  virtual const Arithmetic* with_wider_range() const { return nullptr; }
  /// 30·n·ε, LAPACK's threshold.
  Rational default_tolerance(Index dimension) const {
    return Rational(30 * std::max<Index>(dimension, 1)) * epsilon();
  }

  virtual Matrix from_exact(const Matrix& x) const = 0;
  virtual Matrix to_exact(const Matrix& x) const;
  virtual Matrix zeros(Index rows, Index cols) const = 0;
  virtual Matrix identity(Index size) const = 0;
  /// Memory that is worth spending again to save, as it is cheap to recompute.
  virtual Index recomputable_bytes(const Matrix& /*x*/) const { return 0; }
  virtual std::string dimension_text(Index dimension) const { return std::to_string(dimension); }

  virtual Matrix add(const Matrix& x, const Matrix& y) const = 0;
  virtual Matrix negate(const Matrix& x) const = 0;
  virtual Matrix scale(const Matrix& scalar, const Matrix& x) const = 0;
  virtual Matrix divide(const Matrix& x, const Matrix& scalar) const = 0;
  virtual Matrix multiply(const Matrix& x, const Matrix& y) const = 0;
  virtual Matrix add_multiple(Matrix&& x, const Matrix& scalar, Matrix&& y) const {
    return add(x, scale(scalar, y));
  }
  virtual Matrix dot(const Matrix& x, const Matrix& y) const {
    return multiply(rearrange(x, Layout::transpose), y);
  }

  virtual Matrix rearrange(const Matrix& x, Layout layout) const = 0;
  virtual Matrix join(const std::vector<Matrix>& parts, Direction direction) const = 0;
  virtual Matrix block(const Matrix& x, Span rows, Span cols) const;
  virtual Matrix restrict_to(const Matrix& x, Region region) const;
  virtual Matrix kron(const Matrix& x, const Matrix& y) const;

  virtual std::optional<Position> first_difference(const Matrix& x, const Matrix& y) const;
  virtual bool is_zero(const Matrix& x) const;
  /// For a square matrix, entry for entry.
  virtual bool is_symmetric(const Matrix& x) const {
    return !first_difference(x, rearrange(x, Layout::transpose));
  }
  /// Whether a solver's residual, times 2^exponent, counts as zero beside the largest entry of its first one.
  using StoppingTest = std::function<bool(const Matrix& residual, Index exponent)>;
  virtual StoppingTest stopping_test(const Matrix& first_residual) const;
  /// See excess_exponent() and shifted(). Only an arithmetic whose range has ends needs them.
  virtual Index excess_exponent(const Matrix& /*x*/) const { return 0; }
  virtual Matrix shift(const Matrix& x, Index exponent) const;
  /// Throws Invalid with the two entries that differ.
  virtual void require_symmetric(const Matrix& x, std::string_view name) const = 0;
  /// Of the greatest magnitude; a NaN counts as greatest.
  virtual Position largest_entry(const Matrix& x) const;
  /// Entry by entry.
  virtual Matrix absolute(const Matrix& x) const;
  virtual int sign(const Matrix& scalar) const;
  virtual Matrix sqrt(const Matrix& scalar) const;

  /// Throws Undefined for a singular matrix.
  virtual std::shared_ptr<const Factorization> factor(const Matrix& x) const = 0;
  virtual Matrix determinant(const Matrix& x) const;
  /// The first rows that span the row space.
  virtual std::vector<Index> independent_rows(const Matrix& x) const;
  virtual Index rank(const Matrix& x) const { return static_cast<Index>(independent_rows(x).size()); }
  virtual Matrix pseudoinverse(const Matrix& x) const = 0;
  /// These two take a symmetric matrix.
  virtual Ldl ldl(const Matrix& x) const;
  virtual bool is_positive(const Matrix& x, Definiteness wanted) const;

 protected:
  [[noreturn]] void cannot(std::string_view what) const;

 private:
  Kind kind_;
  std::string name_;
  Index precision_;
};

/// Rationals and their square roots.
const Arithmetic& exact_arithmetic();
/// The same numbers entry by entry, with no tuning: what exact_arithmetic() is tested against.
const Arithmetic& textbook_arithmetic();
const Arithmetic& modular_arithmetic(std::uint64_t prime);
const Arithmetic& float32_arithmetic();
const Arithmetic& float64_arithmetic();
const Arithmetic& wide_float_arithmetic(Index bits);

/// How often modular arithmetic on this thread has taken a zero residue for a true zero: the end of a
/// run, or a lost rank. While this does not rise, each residue is the image of the exact value.
Index zero_residues_believed();

}  // namespace parseval
