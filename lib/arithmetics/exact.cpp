// Exact real numbers.
#include "parseval/matrix/exact.hpp"
#include "parseval/arithmetics/field.hpp"
#include "parseval/kernels/integer/definiteness.hpp"
#include "parseval/kernels/integer/solve.hpp"

namespace parseval {
namespace {

const Scaled* uniform(const Matrix& x) {
  const Scaled* form = scaled(x);
  return form != nullptr && form->has_one_scale() ? form : nullptr;
}

/// An entry of a matrix with a long denominator stays a whole multiple of that matrix's scale. Its sign, and
/// sums of such entries with whole weights, then take no gcd. Null for any other scalar or matrix.
const Scaled* unreduced(const Matrix& x) {
  const Scaled* form = x.is_scalar() ? scaled(x) : nullptr;
  return form != nullptr && !form->integers->values.front().is_small() ? form : nullptr;
}

/// The whole number by which a scalar is a multiple of `scale`, if that shows without a gcd.
const Integer* multiple_of(const Root& scale, const Matrix& scalar) {
  const Scaled* form = scaled(scalar);
  if (form == nullptr) return nullptr;
  const bool is_alike =
      form->scale.coefficient == scale.coefficient && form->scale.radicand == scale.radicand;
  return is_alike || is_zero(*form) ? &form->integers->values.front() : nullptr;
}

std::vector<Root> reciprocals(std::vector<Root> scales) {
  for (Root& scale : scales) scale = reciprocal(scale);
  return scales;
}

/// (s·R·Z·C)⁻¹ = C⁻¹ Z⁻¹ R⁻¹ / s
class ExactFactorization final : public Factorization {
 public:
  explicit ExactFactorization(Scaled matrix) : matrix_(std::move(matrix)), solver_(matrix_.integers) {}

  Matrix solve(const Matrix& right_side) const override {
    const Scaled* given = scaled(right_side);
    const Index size = right_side.rows();
    // A product with the inverse is much cheaper than a solve, so it pays from about the third right side.
    right_sides_ += right_side.cols();
    const bool inverse_pays = size <= 400 && right_sides_ > 2 + (size > 100 ? size / 50 : 0);
    if (inverse_pays || given == nullptr || !given->row_scales.empty() || !matrix_.row_scales.empty())
      return inverse() * right_side;
    Scaled solution = unscale(solver_.solve(*given->integers));
    solution.col_scales = given->col_scales;
    return times_root(std::move(solution), given->scale);
  }

  Matrix inverse() const override {
    if (!inverse_) {
      Scaled result = unscale(solver_.inverse());
      result.col_scales = reciprocals(matrix_.row_scales);
      inverse_ = exact_matrix(std::move(result));
    }
    return inverse_;
  }

 private:
  Scaled unscale(IntegerQuotient quotient) const {
    const Integer content = remove_content(quotient.numerators);
    Scaled result(reciprocal(matrix_.scale) * Root{Rational(content, quotient.denominator)},
                  std::move(quotient.numerators));
    result.row_scales = reciprocals(matrix_.col_scales);
    return result;
  }

  Scaled matrix_;
  IntegerSolver solver_;
  mutable Index right_sides_ = 0;
  mutable Matrix inverse_;
};

/// Exact numbers entry by entry.
class SurdArithmetic : public OrderedArithmetic<Surd> {
 public:
  explicit SurdArithmetic(std::string name) : OrderedArithmetic(std::move(name)) {}
  Matrix from_exact(const Matrix& x) const override { return wrap(exact_entries(x)); }
  Matrix to_exact(const Matrix& x) const override { return exact_matrix(entries(x)); }

  Matrix root_of_nonnegative(const Matrix& scalar) const override {
    return apply(RealFunction::sqrt, scalar);
  }
  Matrix apply(RealFunction function, const Matrix& scalar) const override {
    return wrap_number(parseval::apply(function, number(scalar)));
  }
  Matrix greatest_magnitude(const Matrix& x) const override {
    Surd greatest;
    for (const Surd& value : entries(x).values) greatest = larger(greatest, abs(value));
    return wrap_number(std::move(greatest));
  }

 protected:
  double cost() const override { return 200; }
};

/// Works on the scaled form, and falls back on entries where an operand or a result has none.
class ExactArithmetic final : public SurdArithmetic {
  using Plain = SurdArithmetic;

 public:
  ExactArithmetic() : Plain("exact") {}

  Matrix from_exact(const Matrix& x) const override { return x; }
  Matrix to_exact(const Matrix& x) const override { return x; }
  Index growing_bits(const Matrix& x) const override { return exact_bits(x); }

  Matrix add(const Matrix& x, const Matrix& y) const override {
    if (const Scaled* form = unreduced(x) != nullptr ? unreduced(x) : unreduced(y)) {
      const Integer* const left = multiple_of(form->scale, x);
      const Integer* const right = multiple_of(form->scale, y);
      if (left != nullptr && right != nullptr) return exact_multiple(form->scale, *left + *right);
    }
    if (x.is_scalar()) return exact_scalar(exact_entry(x, 0, 0) + exact_entry(y, 0, 0));
    auto result = both_scaled(x, y) ? sum(*scaled(x), *scaled(y)) : std::nullopt;
    return result ? exact_matrix(std::move(*result)) : Plain::add(x, y);
  }
  Matrix add_multiple(Matrix&& x, const Matrix& scalar, Matrix&& y) const override {
    return scaled(scalar) != nullptr && is_zero(scalar) == Answer::yes ? x : add(x, scale(scalar, y));
  }
  Matrix negate(const Matrix& x) const override {
    if (const Scaled* form = unreduced(x))
      return exact_multiple(form->scale, -form->integers->values.front());
    return scaled(x) != nullptr ? times_root(*scaled(x), {-1}) : Plain::negate(x);
  }
  Matrix scale(const Matrix& scalar, const Matrix& x) const override {
    if (!both_scaled(scalar, x)) return Plain::scale(scalar, x);
    if (unreduced(scalar) != nullptr && x.is_scalar() && unreduced(x) == nullptr) return scale(x, scalar);
    const Root factor = scaled(scalar)->at(0, 0);
    const Scaled* const entry = unreduced(x);
    if (entry != nullptr && factor.is_rational() && factor.coefficient.is_integer() &&
        factor.coefficient.numerator().is_small())
      return exact_multiple(entry->scale, entry->integers->values.front() * factor.coefficient.numerator());
    return times_root(*scaled(x), factor);
  }
  Matrix divide(const Matrix& x, const Matrix& scalar) const override {
    return both_scaled(scalar, x) ? times_root(*scaled(x), reciprocal(scaled(scalar)->at(0, 0)))
                                  : Plain::divide(x, scalar);
  }
  Matrix multiply(const Matrix& x, const Matrix& y) const override {
    auto result = both_scaled(x, y) ? product(*scaled(x), *scaled(y)) : std::nullopt;
    return result ? exact_matrix(std::move(*result)) : Plain::multiply(x, y);
  }
  Matrix dot(const Matrix& x, const Matrix& y) const override {
    if (x.cols() != 1 || y.cols() != 1 || uniform(x) == nullptr || uniform(y) == nullptr)
      return multiply(transpose(x), y);
    Integer total = integer_dot(*scaled(x)->integers, *scaled(y)->integers);
    if (vanishes(total)) return exact_matrix(Scaled(Root{}));
    const Root& left = scaled(x)->scale;
    const Root& right = scaled(y)->scale;
    if (left.is_rational() && right.is_rational() && left.coefficient == right.coefficient)
      return exact_matrix(Scaled(Root{times_square(total, left.coefficient)}));
    return exact_matrix(Scaled(left * right * Root{std::move(total)}));
  }

  Matrix rearrange(const Matrix& x, Layout layout) const override {
    if (x.is_scalar()) return x;
    if (const Scaled* form = uniform(x))
      return exact_matrix({form->scale, rearranged(*form->integers, layout)});
    if (scaled(x) != nullptr && layout == Layout::transpose) return exact_matrix(transposed(*scaled(x)));
    if (layout != Layout::diagonal_of) return Plain::rearrange(x, layout);
    auto diagonal = Grid<Surd>::unset(std::min(x.rows(), x.cols()), 1);
    for (Index i = 0; i < diagonal.rows; ++i) diagonal(i, 0) = exact_entry(x, i, i);
    return wrap(std::move(diagonal));
  }
  Matrix block(const Matrix& x, Span rows, Span cols) const override {
    if (scaled(x) == nullptr) return Plain::block(x, rows, cols);
    Scaled part = block_of(*scaled(x), rows, cols);
    return rows.count == 1 && cols.count == 1
               ? exact_multiple(std::move(part.scale), part.integers->values.front())
               : exact_matrix(std::move(part));
  }
  Matrix restrict_to(const Matrix& x, Region region) const override {
    if (scaled(x) == nullptr) return Plain::restrict_to(x, region);
    Scaled result = *scaled(x);
    result.integers = std::make_shared<const Grid<Integer>>(restricted(*result.integers, region));
    return exact_matrix(std::move(result));
  }
  Matrix kron(const Matrix& x, const Matrix& y) const override {
    if (uniform(x) == nullptr || uniform(y) == nullptr) return Plain::kron(x, y);
    return exact_matrix(
        {scaled(x)->scale * scaled(y)->scale, kronecker(*scaled(x)->integers, *scaled(y)->integers)});
  }
  Matrix join(const std::vector<Matrix>& parts, Direction direction) const override {
    std::vector<const Scaled*> forms;
    for (const Matrix& part : parts) {
      if (scaled(part) == nullptr) return Plain::join(parts, direction);
      forms.push_back(scaled(part));
    }
    auto result = joined(forms, direction);
    return result ? exact_matrix(std::move(*result)) : Plain::join(parts, direction);
  }

  std::optional<Position> first_difference(const Matrix& x, const Matrix& y) const override {
    return both_scaled(x, y) ? parseval::first_difference(*scaled(x), *scaled(y))
                             : Plain::first_difference(x, y);
  }
  Answer is_zero(const Matrix& x) const override {
    return scaled(x) != nullptr ? answer_of(parseval::is_zero(*scaled(x))) : Plain::is_zero(x);
  }
  Sign sign(const Matrix& scalar) const override {
    const Scaled* form = unreduced(scalar);
    return form != nullptr ? sign_of(form->scale.coefficient.sign() * form->integers->values.front().sign())
                           : Plain::sign(scalar);
  }
  Answer is_symmetric(const Matrix& x) const override {
    return answer_of(uniform(x) != nullptr ? parseval::is_symmetric(*scaled(x)->integers)
                                           : x == transpose(x));
  }
  Matrix absolute(const Matrix& x) const override {
    const Scaled* form = uniform(x);
    if (form == nullptr) return Plain::absolute(x);
    return exact_matrix(
        {{abs(form->scale.coefficient), form->scale.radicand},
         map_nonzeros(*form->integers, [](Index, Index, const Integer& value) { return abs(value); })});
  }
  Matrix greatest_magnitude(const Matrix& x) const override {
    if (scaled(x) == nullptr) return Plain::greatest_magnitude(x);
    return Arithmetic::greatest_magnitude(x);  // NOLINT(bugprone-parent-virtual-call)
  }
  Position largest_entry(const Matrix& x) const override {
    return uniform(x) != nullptr ? largest_in(*scaled(x)->integers) : Plain::largest_entry(x);
  }

  std::shared_ptr<const Factorization> factor(const Matrix& x) const override {
    if (scaled(x) == nullptr) return Plain::factor(x);
    return std::make_shared<ExactFactorization>(*scaled(x));
  }
  Matrix determinant(const Matrix& x) const override {
    const Scaled* form = scaled(x);
    if (form == nullptr) return Plain::determinant(x);
    Root result{integer_determinant(*form->integers)};
    for (Index i = 0; i < x.rows(); ++i) result = result * form->scale_at(i, i);
    return exact_matrix(Scaled(std::move(result)));
  }
  // Nonzero scales change no dependence between rows.
  Index rank(const Matrix& x) const override {
    return scaled(x) != nullptr ? integer_rank(*scaled(x)->integers) : Plain::rank(x);
  }
  std::vector<Index> independent_rows(const Matrix& x) const override {
    return scaled(x) != nullptr ? integer_independent_rows(*scaled(x)->integers) : Plain::independent_rows(x);
  }

  Ldl ldl(const Matrix& x) const override {
    const auto form = integer_form(x);
    if (!form || form->integers->is_sparse()) return Plain::ldl(x);
    FractionFreeLdl factors = fraction_free_ldl(*form->integers, std::nullopt);
    if (factors.stuck) throw zero_pivot(*factors.stuck);
    auto pivots = Grid<Surd>::unset(x.rows(), 1);
    std::vector<Root> scales;
    for (Index k = 0; k < x.rows(); ++k) {
      Integer& leading = factors.rows(k, k);
      pivots(k, 0) = form->scale * Rational(leading, factors.minors[k]);
      if (vanishes(leading)) leading = 1;
      scales.push_back({Rational(1, leading)});
    }
    Scaled lower({1}, transposed(factors.rows));
    lower.col_scales = std::move(scales);
    return {exact_matrix(std::move(lower)), wrap(std::move(pivots))};
  }

  Answer is_positive(const Matrix& x, Definiteness wanted) const override {
    const auto form = integer_form(x);
    if (!form) return Plain::is_positive(x, wanted);
    const Grid<Integer>& a = *form->integers;
    const bool elimination_is_cheap = a.rows < 64 && a.rows * a.rows * longest_bits(a) < 4000;
    if (!elimination_is_cheap) {
      const RoundedEvidence evidence = rounded_evidence(a);
      if (evidence.factor || evidence.witness) return answer_of(evidence.factor.has_value());
    }
    return a.is_sparse() ? Plain::is_positive(x, wanted) : answer_of(!fraction_free_ldl(a, wanted).stuck);
  }

 private:
  static bool both_scaled(const Matrix& x, const Matrix& y) {
    return scaled(x) != nullptr && scaled(y) != nullptr;
  }
  const Grid<Surd>& entries(const Matrix& x) const override { return exact_entries(x); }
  Matrix wrap(Grid<Surd> grid) const override { return exact_matrix(std::move(grid)); }
};

}  // namespace

const Arithmetic& exact_arithmetic() {
  static const ExactArithmetic arithmetic;
  return arithmetic;
}

const Arithmetic& textbook_arithmetic() {
  static const SurdArithmetic arithmetic("textbook");
  return arithmetic;
}

}  // namespace parseval
