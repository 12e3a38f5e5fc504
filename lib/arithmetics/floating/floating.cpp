#include <fmt/format.h>

#include <map>

#include "parseval/arithmetics/floating/dense.hpp"
#include "parseval/arithmetics/floating/float64.hpp"
#include "parseval/arithmetics/floating/tolerance.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/decimal.hpp"
#include "parseval/numbers/float_range.hpp"
#include "parseval/numbers/transcendental.hpp"
#include "parseval/numbers/wide_float.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

/// An underflow errs by ε times the least normal number. Beside this number, even 1/ε³ of them are lost in
/// rounding.
template <std::floating_point T>
constexpr double clear_of_underflow = [] {
  constexpr double epsilon = std::numeric_limits<T>::epsilon();
  return std::numeric_limits<T>::min() / (epsilon * epsilon * epsilon);
}();

template <class T>
class FloatingArithmetic final : public DenseArithmetic<T> {
  using Base = DenseArithmetic<T>;
  using Base::exponent_of;
  using Base::finite;
  using Base::largest;

 public:
  FloatingArithmetic(std::string name, Index bits) : Base(std::move(name), bits) {}

  bool has_finite_range() const override { return true; }
  bool takes_tolerance() const override { return true; }
  bool zeros_are_true() const override { return false; }
  bool prefers_inverse(Extent /*size*/) const override { return false; }
  std::string brief(const Surd& value) const override { return decimal_text(value, 6); }

  Judgement equal(const Matrix& /*x*/, const Matrix& /*y*/) const override {
    return {.reason = "floating point cannot decide !="};
  }
  Judgement close(const Matrix& x, const Matrix& y, const Leeway& leeway) const override {
    return nearly_equal(x, y, leeway);
  }
  Judgement ordered(const Matrix& x, Order order, const Matrix& y, const Leeway& leeway) const override {
    return nearly_ordered(x, order, y, leeway);
  }
  Judgement positive(const Matrix& square, Definiteness wanted, const Leeway& leeway) const override {
    return nearly_positive(square, wanted, leeway);
  }
  /// It allows √ε.
  Answer is_negligible(const Matrix& gap, const std::vector<Matrix>& terms) const override {
    Surd size;
    for (const Matrix& term : terms) size = size + max_abs(term);
    return answer_of(!(Surd(dyadic(1, -this->precision() / 2)) * size < max_abs(gap)));
  }

  Matrix approximation(std::string_view /*function*/,
                       const std::function<Rational(Index)>& compute) const override {
    return constant(*this, compute(this->precision()));
  }

  Matrix apply(RealFunction function, const Matrix& scalar) const override {
    return constant(*this,
                    function_approximation(function, exact_value(this->number(scalar)), this->precision()));
  }
  Matrix root_of_nonnegative(const Matrix& scalar) const override {
    using std::sqrt;
    return this->wrap_number(sqrt(this->number(finite(scalar))));
  }

  Matrix from_exact(const Matrix& x) const override {
    if (const auto form = integer_form(x)) {
      activate();
      const Rational& scale = form->scale;
      return this->wrap(map_nonzeros(*form->integers, [&](Index, Index, const Integer& value) {
        return rounded(scale.numerator().is_one() ? value : scale.numerator() * value, scale.denominator());
      }));
    }
    const Grid<Surd>& exact = exact_entries(x);
    activate();
    return this->wrap(map_nonzeros(exact, [&](Index, Index, const Surd& value) {
      return rounded(value.approximation(this->precision() + 64));
    }));
  }

  Matrix to_exact(const Matrix& x) const override {
    if (x.is_scalar()) return exact_scalar(exact_value(this->number(x)));
    return exact_matrix(
        map_nonzeros(entries(x), [](Index, Index, const T& value) { return Surd(exact_value(value)); }));
  }

  Index recomputable_bytes(const Matrix& x) const override {
    return entries(x).stored() *
           (Index{sizeof(T)} + (std::floating_point<T> ? 0 : 24 + this->precision() / 8));
  }

  // A division by infinity would turn an overflow into a zero that passes.
  Matrix divide(const Matrix& x, const Matrix& scalar) const override {
    return Base::divide(x, finite(scalar));
  }
  std::shared_ptr<const Factorization> factor(const Matrix& x) const override {
    const UnderflowWatch watch;
    auto factors = Base::factor(finite(x));
    if constexpr (std::floating_point<T>) {
      if (watch.forgive())
        return std::make_shared<FadedFactors>(*this, std::move(factors), reach_of_underflow(x));
    }
    return factors;
  }
  Answer is_positive(const Matrix& x, Definiteness wanted) const override {
    const UnderflowWatch watch;
    const Answer answer = Base::is_positive(finite(x), wanted);
    if constexpr (std::floating_point<T>) {
      if (reach_of_underflow(x) < 1) watch.forgive();
    }
    return answer;
  }
  // A product passes over zeros, which would hide 0 · NaN.
  Matrix scale(const Matrix& scalar, const Matrix& x) const override {
    return Base::scale(finite(scalar), x);
  }
  Matrix multiple_times(const Matrix& scalar, const Matrix& a, const Matrix& x) const override {
    return Base::multiple_times(finite(scalar), a, x);
  }

  const Arithmetic* with_wider_range() const override {
    return std::floating_point<T> ? &wide_float_arithmetic(this->precision()) : nullptr;
  }

  /// Products that underflow are lost in the rounding of a sum that is far larger than they are.
  Matrix dot(const Matrix& x, const Matrix& y) const override {
    const UnderflowWatch watch;
    Matrix sum = Base::dot(x, y);
    if constexpr (std::floating_point<T>) {
      if (sum.is_scalar() && std::abs(this->number(sum)) > clear_of_underflow<T>) watch.forgive();
    }
    return sum;
  }

  /// A recursively updated residual falls without end. A run ends long after it has any accuracy to gain:
  /// when no entry exceeds ε² times the first residual's largest. Rounding takes over at √ε.
  Arithmetic::StoppingTest stopping_test(const Matrix& first_residual) const override {
    return [this, first = largest(finite(first_residual))](const Matrix& residual, Index exponent,
                                                           Arithmetic::Fall fall) {
      using std::abs;
      using std::scalbln;
      const auto& values = entries(residual).values;
      const Index bits = this->precision();
      const T threshold =
          scalbln(first, 2 * (1 - bits) + (fall == Arithmetic::Fall::complete ? 0 : 3 * bits / 2) - exponent);
      return answer_of(std::all_of(values.begin(), values.end(), [&](const T& value) {
        return abs(value) < threshold || abs(value) == threshold;
      }));
    };
  }

  /// It allows ε^¾, since the terms bring errors of their own.
  Matrix unless_rounding(const Matrix& x, const Matrix& beside) const override {
    using std::scalbln;
    const T noise = scalbln(largest(beside), -3 * this->precision() / 4);
    return noise < largest(finite(x)) ? x : this->zeros(x.rows(), x.cols());
  }

  /// What counts as far depends on the precision alone, so that a wider range takes the same steps.
  Index excess_exponent(const Matrix& x) const override {
    const Index exponent = exponent_of(x.formed());
    return std::abs(exponent) > this->precision() ? exponent : 0;
  }
  Matrix shift(const Matrix& x, Index exponent) const override {
    using std::scalbln;
    return this->each(x, [exponent](const T& value) { return scalbln(value, exponent); });
  }

  /// Rounding leaves the rank undecided.
  std::vector<Index> independent_rows(const Matrix& x) const override {
    return Arithmetic::independent_rows(x);  // NOLINT(bugprone-parent-virtual-call)
  }

 private:
  /// A computed matrix is symmetric only up to rounding.
  std::optional<Position> asymmetry(const Matrix& x, const Matrix& mirror) const override {
    const Matrix gap = x - mirror;
    if (!(Surd(this->default_tolerance(x.rows())) * max_abs(x) < max_abs(gap))) return std::nullopt;
    return this->largest_entry(gap);
  }

  /// The fill of an elimination dies away where the diagonal is strong. This is how large a result must be,
  /// beside the largest or beside 1, for that to lie below its rounding.
  double reach_of_underflow(const Matrix& x) const {
    double least_on_diagonal = std::numeric_limits<double>::max();
    for (Index i = 0; i < x.rows(); ++i)
      least_on_diagonal = std::min<double>(least_on_diagonal, std::abs(entries(x).at(i, i)));
    return clear_of_underflow<T> * std::max<double>(1, largest(x)) / std::min(least_on_diagonal, 1.0);
  }

  /// Factors in which something underflowed. That counts against a solution only if an entry is within its
  /// reach.
  struct FadedFactors final : Factorization {
    FadedFactors(const FloatingArithmetic& owner, std::shared_ptr<const Factorization> factors, double reach)
        : owner(owner), factors(std::move(factors)), reach(reach) {}
    Matrix solve(const Matrix& right_side) const override {
      const UnderflowWatch watch;
      Matrix x = factors->solve(right_side);
      const double least = reach * std::max<double>(1, owner.largest(x));
      const auto& values = owner.entries(x).values;
      if (std::all_of(values.begin(), values.end(), [&](T value) { return std::abs(value) > least; })) {
        watch.forgive();
      } else {
        raise_range_exception();
      }
      return x;
    }
    Matrix inverse() const override {
      raise_range_exception();
      return factors->inverse();
    }

    const FloatingArithmetic& owner;
    std::shared_ptr<const Factorization> factors;
    double reach;
  };

  static T rounded(const Rational& value) { return rounded(value.numerator(), value.denominator()); }
  static T rounded(const Integer& numerator, const Integer& denominator) {
    T value = nearest<T>(numerator, denominator);
    if constexpr (std::floating_point<T>) {
      if (!std::isnormal(value) &&
          (std::isinf(value) || exact_value(value) != Rational(numerator, denominator)))
        raise_range_exception();
    }
    return value;
  }

  void activate() const {
    if constexpr (!std::floating_point<T>) WideFloat::use_precision(this->precision());
  }
  const Grid<T>& entries(const Matrix& x) const override {
    activate();
    return Base::entries(x);
  }
  double cost() const override {
    return std::floating_point<T> ? 1 : 60 + product_cost(this->precision(), this->precision());
  }
};

}  // namespace

const Arithmetic& float32_arithmetic() {
  static const FloatingArithmetic<float> arithmetic("float32", 24);
  return arithmetic;
}

const Arithmetic& float64_arithmetic() {
  static const FloatingArithmetic<double> arithmetic("float64", 53);
  return arithmetic;
}

Matrix float64_matrix(Grid<double> entries) {
  return Matrix(std::make_shared<GridStorage<double>>(float64_arithmetic(), std::move(entries)));
}

const Grid<double>& float64_entries(const Matrix& x) {
  return dynamic_cast<const GridStorage<double>&>(x.formed().storage()).grid;
}

const Arithmetic& wide_float_arithmetic(Index bits) {
  if (bits < limits::fewest_float_bits || bits > limits::most_float_bits) {
    throw Invalid(fmt::format("float(BITS) takes from {} to {} bits", limits::fewest_float_bits,
                              limits::most_float_bits));
  }
  static std::mutex guard;
  static std::map<Index, FloatingArithmetic<WideFloat>> known;
  const std::lock_guard lock(guard);
  return known.try_emplace(bits, fmt::format("float({})", bits), bits).first->second;
}

}  // namespace parseval
