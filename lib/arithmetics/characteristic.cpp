#include "parseval/arithmetics/characteristic.hpp"

#include "parseval/kernels/integer/solve.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/calcium.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

[[noreturn]] void too_large() { throw Undecided("its matrix is too large for exact eigenvalues"); }

/// From the constant coefficient.
using Coefficients = std::vector<RootSum>;

/// Faddeev and LeVerrier: Mₖ = X Mₖ₋₁ + cₙ₋ₖ₊₁ I and cₙ₋ₖ = −trace(X Mₖ) / k.
Coefficients polynomial_of_irrational(const Matrix& x) {
  constexpr Index largest = 40;
  const Index size = x.rows();
  if (size > largest) too_large();
  Coefficients coefficients(size + 1, RootSum({1}));
  Matrix product = zeros(exact_arithmetic(), size, size);
  for (Index k = 1; k <= size; ++k) {
    product = x * (product + exact_scalar(coefficients[size - k + 1]) * identity(exact_arithmetic(), size));
    const Surd coefficient = value_of(trace(product)) / -k;
    const auto fraction = as_fraction(coefficient);
    if (!fraction && coefficient.plain() == nullptr)
      throw Undecided("the characteristic polynomial of its matrix has more than square roots in it");
    coefficients[size - k] = fraction ? RootSum({*fraction}) : *coefficient.plain();
  }
  return coefficients;
}

/// A multiple of the polynomial that has whole coefficients: the product of its conjugates.
std::vector<Integer> whole_multiple(Coefficients polynomial) {
  while (std::any_of(polynomial.begin(), polynomial.end(), [](const RootSum& c) { return !c.rational(); })) {
    const Coefficients other = conjugates(polynomial);
    Coefficients product(2 * polynomial.size() - 1);
    if (static_cast<Index>(product.size()) > limits::exact_eigenvalues) too_large();
    for (std::size_t i = 0; i < other.size(); ++i) {
      for (std::size_t j = 0; j < other.size(); ++j)
        product[i + j] = std::move(product[i + j]) + polynomial[i] * other[j];
    }
    polynomial = std::move(product);
  }
  Rational unit;
  for (const RootSum& coefficient : polynomial) unit = gcd(unit, *coefficient.rational());
  std::vector<Integer> whole;
  for (const RootSum& coefficient : polynomial)
    whole.push_back(integer_quotient(*coefficient.rational(), unit));
  return whole;
}

/// Each root of the whole multiple, as often as t − root divides the polynomial itself.
std::vector<Surd> roots_of(const Coefficients& polynomial) {
  const std::vector<Integer> whole = whole_multiple(polynomial);
  const bool is_itself = whole.size() == polynomial.size();
  std::vector<Surd> roots;
  std::vector<Surd> rest(polynomial.begin(), polynomial.end());
  for (const LazyPtr& candidate : real_roots(whole)) {
    if (!is_itself) {
      std::vector<Surd> horner = rest;
      for (auto k = horner.size() - 1; k > 0; --k)
        horner[k - 1] = horner[k - 1] + Surd(candidate) * horner[k];
      if (!is_zero(horner.front())) continue;
      rest.assign(horner.begin() + 1, horner.end());
    }
    roots.emplace_back(candidate);
  }
  return roots;
}

/// X = shift · I + factor · R for a rational R, as I − A / λ is.
struct Affine {
  Surd shift;
  Surd factor;
  Matrix rational;
};

std::optional<Affine> affine_form(const Matrix& x) {
  const Grid<Surd>& entries = exact_entries(x);
  const auto off_diagonal = find_pair(entries, entries, [](Index i, Index j, const Surd& value, const Surd&) {
    return i != j && value.evident_sign();
  });
  if (!off_diagonal) return std::nullopt;
  const Surd shift = entries.at(0, 0);
  const Surd factor = entries.at(off_diagonal->row, off_diagonal->col);
  const Matrix rest =
      (x - exact_scalar(shift) * identity(exact_arithmetic(), x.rows())) / exact_scalar(factor);
  bool is_rational = true;
  Grid<Surd> fractions = map_nonzeros(exact_entries(rest), [&](Index, Index, const Surd& value) {
    const auto fraction = is_rational ? as_fraction(value) : std::nullopt;
    is_rational = fraction.has_value();
    return Surd(fraction.value_or(0));
  });
  return is_rational ? std::optional(Affine{shift, factor, exact_matrix(std::move(fractions))})
                     : std::nullopt;
}

std::vector<Surd> unsorted_roots(const Matrix& x) {
  std::vector<Surd> roots;
  if (is_written_diagonal(x)) {
    for (Index i = 0; i < x.rows(); ++i) roots.push_back(exact_entry(x, i, i));
    return roots;
  }
  const auto form = integer_form(x);
  if (const auto affine = form ? std::nullopt : affine_form(x)) {
    for (const Surd& root : unsorted_roots(affine->rational))
      roots.push_back(affine->shift + affine->factor * root);
    return roots;
  }
  if (!form && x.rows() == 2) {
    const auto entry = [&](Index i, Index j) { return exact_entry(x, i, j); };
    const Surd centre = (entry(0, 0) + entry(1, 1)) / 2;
    const Surd half_gap = entry(0, 0) - centre;
    const Surd offset = apply(RealFunction::sqrt, half_gap * half_gap + entry(0, 1) * entry(1, 0));
    return {centre - offset, centre + offset};
  }
  if (!form) return roots_of(polynomial_of_irrational(x));
  // With the scale in the polynomial, similar matrices have roots that are written alike.
  std::vector<Integer> polynomial = characteristic_polynomial(*form->integers);
  for (Index k = 0; k <= x.rows(); ++k)
    polynomial[k] =
        polynomial[k] * power(form->scale.denominator(), k) * power(form->scale.numerator(), x.rows() - k);
  for (const LazyPtr& root : real_roots(polynomial)) roots.emplace_back(root);
  return roots;
}

}  // namespace

bool is_written_diagonal(const Matrix& x) {
  bool diagonal = true;
  const auto look = [&](Index i, Index j, const auto&) { diagonal = diagonal && i == j; };
  scaled(x) != nullptr ? scaled(x)->integers->for_each(look) : exact_entries(x).for_each(look);
  return diagonal;
}

std::vector<Surd> characteristic_roots(const Matrix& a, const Matrix& b) {
  if (a.rows() > limits::exact_eigenvalues && (b || !is_written_diagonal(a))) too_large();
  std::vector<Surd> roots = unsorted_roots(b ? solve(b, a).formed() : a);
  if (static_cast<Index>(roots.size()) != a.rows()) throw std::logic_error("an eigenvalue is not real");
  std::stable_sort(roots.begin(), roots.end());
  return roots;
}

// f(A) = Σᵢ f(λᵢ) Πⱼ (A − λⱼ I) / (λᵢ − λⱼ), over the distinct eigenvalues, and j ≠ i.
Matrix interpolated_function(RealFunction function, const Matrix& a, std::vector<Surd> eigenvalues) {
  eigenvalues.erase(std::unique(eigenvalues.begin(), eigenvalues.end()), eigenvalues.end());
  constexpr Index most_distinct = 12;
  if (static_cast<Index>(eigenvalues.size()) > most_distinct) too_large();
  const Matrix unit = identity(exact_arithmetic(), a.rows());
  Matrix sum = zeros(exact_arithmetic(), a.rows(), a.rows());
  for (const Surd& own : eigenvalues) {
    Matrix product = unit;
    Surd divisor = 1;
    for (const Surd& other : eigenvalues) {
      if (&other == &own) continue;
      product = product * (a - exact_scalar(other) * unit);
      divisor = divisor * (own - other);
    }
    sum = sum + exact_scalar(apply(function, own) * apply(RealFunction::reciprocal, divisor)) * product;
  }
  return sum;
}

}  // namespace parseval
