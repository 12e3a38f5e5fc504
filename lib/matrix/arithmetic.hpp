// What an arithmetic must do for every solver and built-in to run in it.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "parseval/matrix/judgement.hpp"
#include "parseval/numbers/effort.hpp"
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
/// matrices before they come here. What an arithmetic does not override, it cannot tell, or is Undecided in
/// it. Nobody asks which arithmetic this is: a caller asks the question that it has.
class Arithmetic {
 public:
  static constexpr Index unlimited = std::numeric_limits<Index>::max();

  explicit Arithmetic(std::string name, Index precision = unlimited)
      : name_(std::move(name)), precision_(precision) {}
  Arithmetic(const Arithmetic&) = delete;
  Arithmetic& operator=(const Arithmetic&) = delete;
  virtual ~Arithmetic() = default;

  const std::string& name() const { return name_; }
  /// The bits of the longest whole numbers that are all held as they are.
  Index precision() const { return precision_; }
  /// Of floating point: the gap between 1 and the next number, and LAPACK's threshold of 30·n·ε.
  Rational epsilon() const { return dyadic(1, 1 - precision_); }
  Rational default_tolerance(Index dimension) const {
    return Rational(30 * std::max<Index>(dimension, 1)) * epsilon();
  }
  /// The same precision with a far wider range of exponents, if there is one.
  virtual const Arithmetic* with_wider_range() const { return nullptr; }
  /// Whether a value may have underflowed or overflowed: see range_exceptions().
  virtual bool has_finite_range() const { return false; }
  /// Whether judgements read their Leeway, and so hold only for the claim that asked.
  virtual bool takes_tolerance() const { return false; }
  /// Whether zeros fall where the mathematics has them, so that a breakdown or the end of a run is a fact.
  virtual bool zeros_are_true() const { return true; }
  /// Whether to_exact() gives the numbers themselves, and not representatives.
  virtual bool shows_values() const { return true; }
  /// Whether all its answers are about the true numbers.
  bool is_certain() const { return zeros_are_true() && shows_values(); }
  /// One of its numbers, for a message.
  virtual std::string brief(const Surd& value) const;

  virtual Matrix from_exact(const Matrix& x) const = 0;
  virtual Matrix to_exact(const Matrix& x) const;
  virtual Matrix zeros(Extent rows, Extent cols) const = 0;
  virtual Matrix identity(Extent size) const = 0;
  /// The value of a function that only floating point has; `compute` is told how many bits are wanted.
  virtual Matrix approximation(std::string_view function,
                               const std::function<Rational(Index bits)>& compute) const;
  /// Of a formed matrix: memory that is worth spending again to save, as it is cheap to recompute.
  virtual Index recomputable_bytes(const Matrix& /*x*/) const { return 0; }
  /// About the length of its longest number, where numbers grow without bound.
  virtual Index growing_bits(const Matrix& /*x*/) const { return 0; }

  virtual Matrix add(const Matrix& x, const Matrix& y) const = 0;
  virtual Matrix negate(const Matrix& x) const = 0;
  virtual Matrix scale(const Matrix& scalar, const Matrix& x) const = 0;
  virtual Matrix divide(const Matrix& x, const Matrix& scalar) const = 0;
  virtual Matrix multiply(const Matrix& x, const Matrix& y) const = 0;
  virtual Matrix add_multiple(Matrix&& x, const Matrix& scalar, Matrix&& y) const {
    return add(x, scale(scalar, y));
  }
  /// (scalar · A) x and (x'A)' for a column x. An override saves passes, and changes no digit.
  virtual Matrix multiple_times(const Matrix& scalar, const Matrix& a, const Matrix& x) const {
    return multiply(scale(scalar, a), x);
  }
  virtual Matrix row_times(const Matrix& x, const Matrix& a) const {
    return rearrange(multiply(rearrange(x, Layout::transpose), a), Layout::transpose);
  }
  virtual Matrix dot(const Matrix& x, const Matrix& y) const {
    return multiply(rearrange(x, Layout::transpose), y);
  }

  /// Of a square matrix.
  virtual Matrix trace(const Matrix& x) const;
  /// The same value. A proof prints it under this name.
  virtual Matrix named(const Matrix& x, std::string_view /*name*/) const { return x; }
  virtual Matrix size_as_number(Extent size) const;

  virtual Matrix rearrange(const Matrix& x, Layout layout) const = 0;
  virtual Matrix join(const std::vector<Matrix>& parts, Direction direction) const = 0;
  virtual Matrix block(const Matrix& x, Span rows, Span cols) const;
  virtual Matrix restrict_to(const Matrix& x, Region region) const;
  virtual Matrix kron(const Matrix& x, const Matrix& y) const;

  /// These are about the numbers as they are held.
  virtual std::optional<Position> first_difference(const Matrix& x, const Matrix& y) const;
  virtual Answer is_zero(const Matrix& /*x*/) const { return Answer::cannot_tell; }
  virtual Answer is_symmetric(const Matrix& /*square*/) const { return Answer::cannot_tell; }
  virtual Answer is_positive(const Matrix& /*symmetric*/, Definiteness /*wanted*/) const {
    return Answer::cannot_tell;
  }
  virtual Sign sign(const Matrix& /*scalar*/) const { return Sign::cannot_tell; }

  /// These decide claims, about the numbers that are meant. Their matrices have fitting shapes.
  virtual Judgement equal(const Matrix& x, const Matrix& y) const;
  /// Equal, or as nearly as the leeway asks.
  virtual Judgement close(const Matrix& x, const Matrix& y, const Leeway& /*leeway*/) const {
    return equal(x, y);
  }
  virtual Judgement ordered(const Matrix& x, Order order, const Matrix& y, const Leeway& leeway) const;
  virtual Judgement positive(const Matrix& square, Definiteness wanted, const Leeway& leeway) const;

  /// Whether `gap` is zero, or is no more than an ill-conditioned step may leave of `terms` by rounding.
  virtual Answer is_negligible(const Matrix& gap, const std::vector<Matrix>& /*terms*/) const {
    return is_zero(gap);
  }
  /// x, or zero if it is no more than rounding leaves of a difference of terms like `beside`.
  virtual Matrix unless_rounding(const Matrix& x, const Matrix& /*beside*/) const { return x; }
  /// How far a solver's residual must fall: so that no step could gain, or so that rounding may fake a
  /// breakdown. Where nothing is rounded, both mean zero.
  enum class Fall { complete, into_rounding };
  /// Whether a residual, times 2^exponent, has fallen so far beside the first one.
  using StoppingTest = std::function<Answer(const Matrix& residual, Index exponent, Fall fall)>;
  virtual StoppingTest stopping_test(const Matrix& first_residual) const;
  /// See excess_exponent() and shifted(). Only an arithmetic whose range has ends needs them.
  virtual Index excess_exponent(const Matrix& /*x*/) const { return 0; }
  virtual Matrix shift(const Matrix& x, Index exponent) const;
  /// Throws Invalid with the two entries that differ.
  virtual void require_symmetric(const Matrix& x, std::string_view name) const = 0;
  /// Of the greatest magnitude; a NaN counts as greatest.
  virtual Position largest_entry(const Matrix& x) const;
  /// Of a matrix that has an entry.
  virtual Matrix greatest_magnitude(const Matrix& x) const;
  /// Entry by entry.
  virtual Matrix absolute(const Matrix& x) const;
  /// Throws Undefined below zero.
  virtual Matrix sqrt(const Matrix& scalar) const;
  /// For a sum of squares, whose sign need not be asked.
  virtual Matrix root_of_nonnegative(const Matrix& scalar) const { return sqrt(scalar); }
  /// exp, log, log10, sin or cos, inside its domain.
  virtual Matrix apply(RealFunction function, const Matrix& scalar) const;

  /// Throws Undefined for a singular matrix.
  virtual std::shared_ptr<const Factorization> factor(const Matrix& x) const = 0;
  /// Whether a product with the inverse is as accurate as a solve, and at this size as cheap.
  virtual bool prefers_inverse(Extent size) const { return size.is_open() || size.count() <= 8; }
  virtual Matrix determinant(const Matrix& x) const;
  /// The first rows that span the row space.
  virtual std::vector<Index> independent_rows(const Matrix& x) const;
  virtual Index rank(const Matrix& x) const { return static_cast<Index>(independent_rows(x).size()); }
  virtual Matrix pseudoinverse(const Matrix& x) const = 0;
  /// These two take a symmetric matrix.
  virtual Ldl ldl(const Matrix& x) const;
  virtual Matrix cholesky(const Matrix& x) const;

  /// See spectral.hpp. These take a matrix that has an entry, and all but the first a symmetric one.
  virtual Matrix singular_values(const Matrix& x) const;
  virtual Matrix eigenvalues(const Matrix& a, const Matrix& b) const;
  /// The least eigenvalue and the greatest.
  virtual std::pair<Surd, Surd> ends_of_spectrum(const Matrix& a) const;
  /// sqrt or log. Throws Undefined where that is not real.
  virtual Matrix matrix_function(RealFunction function, const Matrix& a) const;
  virtual Matrix log_determinant(const Matrix& a) const;

  /// Whether the answer is yes. If it cannot tell, this throws Undecided, naming `question`.
  bool settle(Answer answer, std::string_view question) const {
    if (answer == Answer::cannot_tell) cannot(question);
    return answer == Answer::yes;
  }
  [[noreturn]] void cannot(std::string_view question) const;

 protected:
  Judgement cannot_tell(std::string_view question) const;

 private:
  std::string name_;
  Index precision_;
};

/// Real numbers as they are: see Surd.
const Arithmetic& exact_arithmetic();
/// The same numbers entry by entry, with no tuning: what exact_arithmetic() is tested against.
const Arithmetic& textbook_arithmetic();
const Arithmetic& modular_arithmetic(std::uint64_t prime);
/// The answers of exact_arithmetic(), from certified balls, or else Undecided.
const Arithmetic& ball_arithmetic(Effort effort);
const Arithmetic& float32_arithmetic();
const Arithmetic& float64_arithmetic();
const Arithmetic& wide_float_arithmetic(Index bits);

/// How often modular arithmetic on this thread has taken a zero residue for a true zero: the end of a
/// run, or a lost rank. While this does not rise, each residue is the image of the exact value.
Index zero_residues_believed();

}  // namespace parseval
