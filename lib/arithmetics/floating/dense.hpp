// Where floating point hands a dense matrix to Eigen, or to the blocked LU. A sparse one goes to the
// elimination that all fields share.
#pragma once

#include "parseval/arithmetics/field.hpp"
#include "parseval/arithmetics/lazy_spectrum.hpp"
#include "parseval/kernels/blocked_lu.hpp"
#include "parseval/kernels/dense_float.hpp"
#include "parseval/kernels/integer/solve.hpp"
#include "parseval/numbers/ball.hpp"

namespace parseval {

template <class T>
class DenseArithmetic : public OrderedArithmetic<T> {
  using Base = OrderedArithmetic<T>;
  using Lu = BlockedLu<T>;

 public:
  using Base::Base;

  std::shared_ptr<const Factorization> factor(const Matrix& x) const override {
    if (!suits_blocks(x)) return Base::factor(x);
    auto lu = regular_lu(x);
    if (!lu) throw Undefined("the matrix is singular");
    return this->factorization_by(std::move(*lu), x.rows());
  }

  Matrix determinant(const Matrix& x) const override {
    if (!suits_blocks(x)) return Base::determinant(x);
    const auto lu = regular_lu(finite(x));
    return this->wrap_number(lu ? lu->determinant() : T());
  }

  Matrix cholesky(const Matrix& x) const override {
    auto lower = safe_cholesky(x);
    return lower ? this->wrap(std::move(*lower)) : Base::cholesky(x);
  }

  Answer is_positive(const Matrix& x, Definiteness wanted) const override {
    if (!suits_blocks(x)) return Base::is_positive(x, wanted);
    const auto lower = any_cholesky(x);
    if (!lower && wanted == Definiteness::definite) return Answer::no;
    return lower && has_safe_pivots(*lower, x) ? Answer::yes : Base::is_positive(x, wanted);
  }

  /// With C C' = A: L = C / diag(C) and D = diag(C)². A small matrix gains no time by that, and keeps free of
  /// roots.
  Ldl ldl(const Matrix& x) const override {
    constexpr Index repays_blocks = 100;
    auto lower = x.rows() >= repays_blocks ? safe_cholesky(x) : std::nullopt;
    if (!lower) return Base::ldl(x);
    auto pivots = rearranged(*lower, Layout::diagonal_of);
    auto unit =
        map_nonzeros(*lower, [&](Index, Index j, const T& value) { return value / pivots.values[j]; });
    for (T& pivot : pivots.values) pivot = pivot * pivot;
    return {this->wrap(std::move(unit)), this->wrap(std::move(pivots))};
  }

  Matrix pseudoinverse(const Matrix& x) const override {
    if (this->is_zero(finite(x)) == Answer::yes) return this->zeros(x.cols(), x.rows());
    charge_for_sweeps(x);
    const Index exponent = exponent_of(x);
    const Matrix near_one = this->shift(x, -exponent);
    return this->shift(this->wrap(DenseFloat<T>::pseudoinverse(this->entries(near_one))), -exponent);
  }

  Matrix eigenvalues(const Matrix& a, const Matrix& b) const override {
    return this->wrap(eigensystem(a, b, false).values);
  }

  Matrix singular_values(const Matrix& x) const override {
    if (!x.is_square() || this->is_symmetric(finite(x)) == Answer::no) {
      charge_for_sweeps(x);
      return this->wrap(DenseFloat<T>::singular_values(this->entries(finite(x))));
    }
    Grid<T> values = this->entries(this->absolute(finite(eigenvalues(x, {}))));
    std::sort(values.values.begin(), values.values.end(), [](const T& a, const T& b) { return b < a; });
    return this->wrap(std::move(values));
  }

  /// A large sparse matrix is not made dense. The inner ends of the certified balls are Rayleigh quotients.
  std::pair<Surd, Surd> ends_of_spectrum(const Matrix& a) const override {
    constexpr Index most_made_dense = 500;
    if (!this->entries(a).is_sparse() || a.rows() <= most_made_dense) return Base::ends_of_spectrum(a);
    const std::vector<Surd> values = exact_eigenvalues(this->to_exact(a), {});
    const Effort effort{this->precision() + 64, this->precision()};
    const BallPrecision precision(effort.bits);
    return {values.front().enclosure(effort).upper().fraction(),
            values.back().enclosure(effort).lower().fraction()};
  }

  /// V f(Λ) V'. Rounding may leave a semidefinite matrix an eigenvalue just below zero.
  Matrix matrix_function(RealFunction function, const Matrix& a) const override {
    auto [values, vectors] = eigensystem(a, {}, true);
    const Matrix spectrum = this->wrap(values);
    const Surd least = value_of(spectrum(0, 0));
    const bool is_root = function == RealFunction::sqrt;
    if (is_root ? least < -Surd(this->default_tolerance(a.rows())) * max_abs(spectrum) : least.sign() <= 0)
      throw Base::not_real(function);
    for (T& value : values.values) {
      const Matrix scalar = this->wrap_number(std::max(value, T()));
      value = this->number(is_root ? this->root_of_nonnegative(scalar) : this->apply(function, scalar));
    }
    const Matrix v = this->wrap(std::move(vectors));
    const Matrix result = v * diag(this->wrap(std::move(values))) * transpose(v);
    return Rational(1, 2) * (result + transpose(result));
  }

  /// A sum of logarithms, since the determinant itself soon overflows.
  Matrix log_determinant(const Matrix& a) const override {
    const bool is_definite = this->is_positive(a, Definiteness::definite) == Answer::yes;
    const Matrix factors = is_definite ? this->ldl(a).pivots : eigenvalues(a, {});
    Matrix sum = constant(*this, 0);
    int sign = 1;
    for (Index k = 0; k < factors.rows(); ++k) {
      sign *= parseval::sign(factors(k, 0));
      if (sign != 0) sum = sum + this->apply(RealFunction::log, this->absolute(factors(k, 0)));
    }
    if (sign <= 0) throw Undefined("the logarithm of a determinant that is not positive");
    return sum;
  }

 protected:
  /// The greatest magnitude of an entry that is a number.
  T largest(const Matrix& x) const {
    using std::abs;
    const auto& values = this->entries(x).values;
    T found{};
    for (const T& value : values) {
      if (T size = abs(value); found < size) found = std::move(size);
    }
    return found;
  }
  Index exponent_of(const Matrix& x) const {
    using std::ilogb;
    using std::isfinite;
    const T size = largest(x);
    return vanishes(size) || !isfinite(size) ? 0 : ilogb(size);
  }

  const Matrix& finite(const Matrix& x) const {
    using std::isfinite;
    for (const T& value : this->entries(x).values) {
      if (!isfinite(value)) throw NotFinite();
    }
    return x;
  }

 private:
  void charge_for_sweeps(const Matrix& x) const {
    const auto [least, most] = std::minmax({x.rows(), x.cols()});
    constexpr double for_eight_sweeps = 64;
    charge(for_eight_sweeps * this->cost() * least * least * most);
  }

  typename DenseFloat<T>::Eigensystem eigensystem(const Matrix& a, const Matrix& b, bool with_vectors) const {
    charge((with_vectors ? 8 : 2) * this->cost() * a.rows() * a.rows() * (a.rows() + 10));
    return DenseFloat<T>::eigensystem(this->entries(finite(a)), b ? &this->entries(finite(b)) : nullptr,
                                      with_vectors);
  }

  /// MPFR's numbers gain nothing by blocks, and Eigen allocates for each of their operations. So only those
  /// go this way that must give the bits of float32 and float64.
  bool suits_blocks(const Matrix& x) const {
    const Index bits = this->precision();
    return (bits == std::numeric_limits<float>::digits || bits == std::numeric_limits<double>::digits) &&
           x.rows() > 1 && !this->entries(x).is_sparse();
  }

  /// Nothing for a singular matrix. Rounding seldom leaves that a zero pivot, so a tiny one is looked into
  /// exactly.
  std::optional<Lu> regular_lu(const Matrix& x) const {
    using std::abs;
    using std::ilogb;
    using std::isfinite;
    charge(this->cost() * x.rows() * x.rows() * x.rows() / 3);
    Lu lu(this->entries(x));
    if (!lu.has_full_rank()) return std::nullopt;
    T pivot = abs(lu.pivot(0));
    for (Index k = 1; k < x.rows(); ++k) pivot = std::min(pivot, abs(lu.pivot(k)));
    const bool is_tiny = isfinite(pivot) && ilogb(pivot) < exponent_of(x) - this->precision() / 2;
    if (is_tiny && is_singular(x)) return std::nullopt;
    return lu;
  }

  /// Modulo 2⁶¹ − 1 first, where an exponent counts modulo 61; as fractions, the entries could be very long.
  bool is_singular(const Matrix& x) const {
    using std::ilogb;
    using std::scalbln;
    constexpr Index period = 61;
    const auto image = [bits = this->precision()](Index, Index, const T& value) {
      const Index exponent = ilogb(value) + 1 - bits;
      return exact_value(scalbln(value, -exponent)).numerator() << (exponent % period + period) % period;
    };
    return rank_modulo(map_nonzeros(this->entries(finite(x)), image), (std::uint64_t{1} << period) - 1) <
               x.rows() &&
           parseval::rank(this->to_exact(x)) < x.rows();
  }

  std::optional<Grid<T>> any_cholesky(const Matrix& x) const {
    charge(this->cost() * x.rows() * x.rows() * x.rows() / 6);
    return DenseFloat<T>::cholesky(this->entries(finite(x)));
  }
  /// The rounding of a square root can make a zero pivot positive. Our elimination takes no root, and names
  /// the pivot that fails, so it has the last word on any that is within rounding of zero.
  bool has_safe_pivots(const Grid<T>& lower, const Matrix& x) const {
    using std::scalbln;
    const Grid<T>& a = this->entries(x);
    const T rounding = scalbln(T(4 * a.rows), 1 - this->precision());
    for (Index k = 0; k < a.rows; ++k) {
      if (!(rounding < lower(k, k) / a(k, k) * lower(k, k))) return false;
    }
    return true;
  }
  std::optional<Grid<T>> safe_cholesky(const Matrix& x) const {
    auto lower = suits_blocks(x) ? any_cholesky(x) : std::nullopt;
    return lower && has_safe_pivots(*lower, x) ? std::move(lower) : std::nullopt;
  }
};

}  // namespace parseval
