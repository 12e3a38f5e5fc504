#include "parseval/numbers/calcium.hpp"

#include <deque>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "parseval/numbers/calcium_headers.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

/// Owns one of FLINT's objects.
template <class T, void (*init)(T*), void (*clear)(T*)>
class Owned {
 public:
  Owned() { init(&value_); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { clear(&value_); }
  T* get() const { return &value_; }
  T* operator->() const { return &value_; }

 private:
  mutable T value_;
};
using Qqbar = Owned<qqbar_struct, qqbar_init, qqbar_clear>;
using IntegerPolynomial = Owned<fmpz_poly_struct, fmpz_poly_init, fmpz_poly_clear>;

/// A real root of an irreducible polynomial.
struct AlgebraicReal final : LazyReal {
  bool is_like(const LazyReal& other, Index& /*visits*/) const override {
    const auto* const twin = as<AlgebraicReal>(other);
    return twin != nullptr && qqbar_equal(value.get(), twin->value.get()) != 0;
  }
  Ball enclose(Effort /*effort*/) const override {
    charge(20 * static_cast<double>(degree()) * Ball::cost());
    return Ball::from(qqbar_get_arb, value.get());
  }
  Index degree() const { return qqbar_degree(value.get()); }

  Qqbar value;
};

std::vector<LazyPtr> roots_of_irreducible(const std::vector<Integer>& polynomial) {
  const auto coefficient = [&](Index k) { return Rational(polynomial[k]); };
  const auto plain = [](RootSum value) { return std::make_shared<PlainReal>(std::move(value)); };
  const auto degree = static_cast<Index>(polynomial.size()) - 1;
  if (degree == 1) return {plain(RootSum({-coefficient(0) / coefficient(1)}))};
  if (degree == 2) {
    const Rational centre = -coefficient(1) / (2 * coefficient(2));
    const Rational square = centre * centre - coefficient(0) / coefficient(2);
    if (square.sign() < 0) return {};
    const RootSum offset(square_root(square));
    return {plain(RootSum({centre}) + -offset), plain(RootSum({centre}) + offset)};
  }
  // Calcium is several times as fast with monic polynomials. That of y = m x is one, for an m that clears the
  // denominators. It depends on the polynomial alone, so equal roots are written alike.
  Integer multiple = 1;
  const auto of_y = [&](Index k) {
    return coefficient(k) / coefficient(degree) * power(multiple, degree - k);
  };
  for (Index k = degree - 1; k >= 0; --k) multiple = multiple * of_y(k).denominator();
  const IntegerPolynomial monic;
  for (Index k = 0; k <= degree; ++k) fmpz_poly_set_coeff_fmpz(monic.get(), k, of_y(k).numerator().raw());
  const auto words = static_cast<double>(std::abs(fmpz_poly_max_bits(monic.get()))) / 64 + 1;
  charge(static_cast<double>(degree * degree) * (1e4 + 300 * static_cast<double>(degree) * words));
  std::vector<Qqbar> all(degree);
  qqbar_roots_fmpz_poly(all.front().get(), monic.get(), QQBAR_ROOTS_IRREDUCIBLE);
  std::vector<LazyPtr> real;
  for (const Qqbar& root : all) {
    if (qqbar_is_real(root.get()) == 0) continue;
    auto number = std::make_shared<AlgebraicReal>();
    qqbar_swap(number->value.get(), root.get());
    real.push_back(multiple.is_one()
                       ? LazyPtr(number)
                       : std::make_shared<PairOfReals>(PairOfReals::Join::product, number,
                                                       plain(RootSum({Rational(1, multiple)}))));
  }
  return real;
}

/// What a number is made of. Calcium's time cannot be limited from outside, so it is estimated from this.
class Ingredients {
 public:
  explicit Ingredients(const LazyReal& number) { visit(number); }

  /// Every cosine is a polynomial in cos(π / this).
  Integer parts_of_pi = 1;
  bool is_algebraic = true;

  Index operations() const { return static_cast<Index>(seen_.size()); }
  /// Whether it lies in the field of one algebraic number.
  bool has_one_generator() const {
    return is_algebraic && nested_roots_ == 0 && roots_.size() + (parts_of_pi.is_one() ? 0 : 1) <= 1;
  }
  /// A bound on the degree of the field that its roots of polynomials generate.
  double degree() const {
    double total = 1;
    for (auto root = roots_.begin(); root != roots_.end(); ++root) {
      const auto earlier_conjugates = std::count_if(roots_.begin(), root, [&](const AlgebraicReal* other) {
        return fmpz_poly_equal(QQBAR_POLY((*root)->value.get()), QQBAR_POLY(other->value.get())) != 0;
      });
      total *= static_cast<double>((*root)->degree() - earlier_conjugates);
    }
    return total;
  }
  /// Each root or function that is not in that field costs about as much as doubling its degree.
  double weight() const {
    return degree() * static_cast<double>(1 << std::min<Index>(nested_roots_ + functions_, 6));
  }
  Index generators() const { return static_cast<Index>(roots_.size()) + nested_roots_ + functions_; }

 private:
  void visit(const LazyReal& number) {
    if (!seen_.insert(&number).second) return;
    if (const auto* pair = as<PairOfReals>(number)) {
      visit(*pair->left);
      visit(*pair->right);
    } else if (const auto* call = as<FunctionOfReal>(number)) {
      nested_roots_ += call->function == RealFunction::sqrt ? 1 : 0;
      functions_ += call->function >= RealFunction::exp ? 1 : 0;
      is_algebraic = is_algebraic && call->function < RealFunction::exp;
      visit(*call->argument);
    } else if (const auto* cosine = as<CosineOfPi>(number)) {
      parts_of_pi = lcm(parts_of_pi, cosine->fraction.denominator());
    } else if (const auto* root = as<AlgebraicReal>(number)) {
      if (std::none_of(roots_.begin(), roots_.end(),
                       [&](const LazyReal* known) { return are_alike(*known, number); }))
        roots_.push_back(root);
    } else if (as<Pi>(number) != nullptr) {
      is_algebraic = false;
    }
  }

  std::unordered_set<const LazyReal*> seen_;
  std::vector<const AlgebraicReal*> roots_;
  Index nested_roots_ = 0;
  Index functions_ = 0;
};

/// Calcium's numbers belong to a context, which no two threads may share. Each question gets its own.
class Translation {
 public:
  explicit Translation(Index parts_of_pi) : parts_of_pi_(parts_of_pi) {
    context_->options[CA_OPT_VIETA_LIMIT] = 8;  // As many conjugates as the limit of degree admits.
    context_->options[CA_OPT_QQBAR_DEG_LIMIT] = 256;
    context_->options[CA_OPT_SMOOTH_LIMIT] = 10;  // Long radicands are not worth factoring.
  }
  Translation(const Translation&) = delete;
  Translation& operator=(const Translation&) = delete;
  ~Translation() {
    for (ca_struct& number : numbers_) ca_clear(&number, context_.get());
  }

  truth_t is_zero(const LazyReal& number) { return ca_check_is_zero(of(number), context_.get()); }
  bool find_minimal_polynomial(const Qqbar& result, const LazyReal& number) {
    return ca_get_qqbar(result.get(), of(number), context_.get()) != 0;
  }

 private:
  /// Wraps a Calcium function whose first argument is its result and whose last is the context.
  template <class Function, class... Arguments>
  ca_srcptr from(Function function, Arguments... arguments) {
    ca_ptr result = &numbers_.emplace_back();
    ca_init(result, context_.get());
    function(result, arguments..., context_.get());
    return result;
  }

  ca_srcptr of(const LazyReal& number) {
    if (const auto known = known_.find(&number); known != known_.end()) return known->second;
    const ca_srcptr result = translated(number);
    return known_[&number] = result;
  }

  ca_srcptr translated(const LazyReal& number) {
    if (const auto* pair = as<PairOfReals>(number)) {
      const ca_srcptr left = of(*pair->left);
      return from(pair->join == PairOfReals::Join::sum ? ca_add : ca_mul, left, of(*pair->right));
    }
    if (const auto* call = as<FunctionOfReal>(number)) return applied(call->function, of(*call->argument));
    if (const auto* plain = as<PlainReal>(number)) return sum_of(plain->value);
    if (const auto* root = as<AlgebraicReal>(number)) return from(ca_set_qqbar, root->value.get());
    if (const auto* cosine = as<CosineOfPi>(number)) return cosine_of(cosine->fraction);
    if (as<Pi>(number) != nullptr) return from(ca_pi);
    throw std::logic_error("a number that has a definition came to Calcium");
  }

  ca_srcptr applied(RealFunction function, ca_srcptr x) {
    switch (function) {
      case RealFunction::negation: return from(ca_neg, x);
      case RealFunction::reciprocal: return from(ca_inv, x);
      case RealFunction::abs: return from(ca_abs, x);
      case RealFunction::sqrt: return from(ca_sqrt, x);
      case RealFunction::exp: return from(ca_exp, x);
      case RealFunction::log: return from(ca_log, x);
      case RealFunction::sin: return from(ca_sin, x);
      case RealFunction::cos: return from(ca_cos, x);
      case RealFunction::log10: break;
    }
    const ca_srcptr base = from(ca_log, from(ca_set_si, 10));
    return from(ca_div, from(ca_log, x), base);
  }

  ca_srcptr sum_of(const RootSum& value) {
    ca_srcptr total = from(ca_zero);
    for (const Root& term : value.terms()) {
      const ca_srcptr root = from(ca_sqrt, from(ca_set_fmpz, term.radicand.raw()));
      const ca_srcptr above = from(ca_mul_fmpz, root, term.coefficient.numerator().raw());
      total = from(ca_add, total, from(ca_div_fmpz, above, term.coefficient.denominator().raw()));
    }
    return total;
  }

  /// cos((k + 1) θ) = 2 cos θ cos(k θ) − cos((k − 1) θ). Calcium 0.4 evaluates some polynomials wrongly, so
  /// it is not handed Chebyshev's.
  ca_srcptr cosine_of(const Rational& fraction) {
    if (cosines_.empty()) {
      const Qqbar least;
      qqbar_cos_pi(least.get(), 1, parts_of_pi_);
      cosines_ = {from(ca_one), from(ca_set_qqbar, least.get())};
    }
    const auto wanted = static_cast<std::size_t>(*(fraction * parts_of_pi_).numerator().small());
    for (std::size_t k = cosines_.size() - 1; k < wanted; ++k)
      cosines_.push_back(
          from(ca_sub, from(ca_mul_si, from(ca_mul, cosines_[1], cosines_[k]), 2), cosines_[k - 1]));
    return cosines_[wanted];
  }

  Owned<ca_ctx_struct, ca_ctx_init, ca_ctx_clear> context_;
  std::deque<ca_struct> numbers_;
  std::unordered_map<const LazyReal*, ca_srcptr> known_;
  Index parts_of_pi_;
  std::vector<ca_srcptr> cosines_;  ///< Of the multiples of θ = π / parts_of_pi_.
};

/// Throws Undecided past the limits, and charges for the work below them.
void admit(const Ingredients& parts) {
  constexpr Index most_operations = 100'000;
  constexpr Index most_generators = 64;
  if (parts.weight() > limits::algebraic_degree || parts.parts_of_pi > limits::parts_of_pi ||
      parts.operations() > most_operations || parts.generators() > most_generators)
    throw Undecided("its exact numbers are past the limit of degree");
  const auto parts_of_pi = static_cast<double>(*parts.parts_of_pi.small());
  charge(5e5 + 2e4 * parts.weight() + 1e3 * parts_of_pi * parts_of_pi +
         5e3 * static_cast<double>(parts.operations()));
}

/// For a sum of two numbers that each lie in the field of one algebraic number. Their minimal polynomials are
/// cheap, where a field that holds both may be enormous.
std::optional<bool> cancel(const PairOfReals& sum) {
  const std::array sides{sum.left.get(), sum.right.get()};
  const std::array parts{Ingredients(*sum.left), Ingredients(*sum.right)};
  if (!parts[0].has_one_generator() || !parts[1].has_one_generator()) return std::nullopt;
  const std::array<Qqbar, 2> values;
  for (std::size_t k = 0; k < sides.size(); ++k) {
    admit(parts.at(k));
    if (!Translation(*parts.at(k).parts_of_pi.small()).find_minimal_polynomial(values.at(k), *sides.at(k)))
      return std::nullopt;
  }
  qqbar_neg(values[1].get(), values[1].get());
  return qqbar_equal(values[0].get(), values[1].get()) != 0;
}

}  // namespace

std::vector<LazyPtr> real_roots(const std::vector<Integer>& coefficients) {
  const IntegerPolynomial polynomial;
  for (std::size_t k = 0; k < coefficients.size(); ++k)
    fmpz_poly_set_coeff_fmpz(polynomial.get(), static_cast<Index>(k), coefficients[k].raw());
  charge(2e3 * static_cast<double>(coefficients.size() * coefficients.size()));
  const Owned<fmpz_poly_factor_struct, fmpz_poly_factor_init, fmpz_poly_factor_clear> factors;
  fmpz_poly_factor(factors.get(), polynomial.get());
  // FLINT's versions order the factors differently, and the work of sorting the roots is counted.
  std::map<std::vector<Integer>, Index> in_order;
  for (Index k = 0; k < factors->num; ++k) {
    std::vector<Integer> factor;
    for (Index j = 0; j < factors->p[k].length; ++j)
      factor.push_back(Integer::from(fmpz_poly_get_coeff_fmpz, factors->p + k, j));
    in_order.emplace(std::move(factor), factors->exp[k]);
  }
  std::vector<LazyPtr> roots;
  for (const auto& [factor, times] : in_order) {
    for (const LazyPtr& root : roots_of_irreducible(factor)) roots.insert(roots.end(), times, root);
  }
  return roots;
}

bool is_exactly_zero(const LazyReal& number) {
  const Ingredients parts(number);
  const auto* const pair = as<PairOfReals>(number);
  if (pair != nullptr && pair->join == PairOfReals::Join::sum && !parts.has_one_generator()) {
    if (const auto answer = cancel(*pair)) return *answer;
  }
  admit(parts);
  const truth_t answer = Translation(*parts.parts_of_pi.small()).is_zero(number);
  if (answer == T_UNKNOWN) {
    throw Undecided(parts.is_algebraic ? "its exact numbers are past the limit of degree"
                                       : "no known rule settles a tie between these transcendental numbers");
  }
  return answer == T_TRUE;
}

}  // namespace parseval
