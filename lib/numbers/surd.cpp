#include "parseval/numbers/surd.hpp"

#include <limits>
#include <unordered_map>

#include "parseval/numbers/calcium.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using Join = PairOfReals::Join;

/// Balls cost less than Calcium up to here, and tell apart all but ties and contrived gaps.
constexpr Index bits_before_calcium = 1024;
/// Where Calcium cannot tell, and where it says that there is a gap.
constexpr Index bits_at_a_tie = 16'384;
constexpr Index bits_at_a_gap = Index{1} << 22;

template <class Kind, class... Arguments>
Surd make(Arguments... arguments) {
  return Surd(std::make_shared<const Kind>(std::move(arguments)...));
}

/// The first of ever narrower balls that suffices.
std::optional<Ball> narrowed(const LazyReal& number, const std::function<bool(const Ball&)>& suffices,
                             Index most_bits) {
  constexpr double dearest_before_the_last = 3e8;
  for (Effort effort;; effort = effort.raised(std::max(bits_before_calcium, 4 * effort.bits))) {
    const WorkBudget meter(std::numeric_limits<double>::infinity());
    const Ball& ball = number.enclosure(effort);
    const BallPrecision precision(effort.bits);
    if (suffices(ball)) return ball;
    if (effort.bits >= most_bits ||
        (effort.bits > bits_before_calcium && meter.spent() > dearest_before_the_last))
      return std::nullopt;
  }
}

std::optional<int> sign_by_balls(const LazyReal& number, Index most_bits) {
  const auto ball = narrowed(
      number, [](const Ball& one) { return one.sign().has_value(); }, most_bits);
  return ball ? ball->sign() : std::nullopt;
}

/// Puts each part's definition in its place, and computes again what is above it.
class Resolver {
 public:
  Surd operator()(const LazyPtr& number) {
    if (const auto known = known_.find(number); known != known_.end()) return known->second;
    Surd result = resolved(number);
    return known_.emplace(number, std::move(result)).first->second;
  }

 private:
  Surd resolved(const LazyPtr& number) {
    if (const auto* pair = as<PairOfReals>(*number)) {
      const Surd left = (*this)(pair->left);
      const Surd right = (*this)(pair->right);
      return pair->join == Join::sum ? left + right : left * right;
    }
    if (const auto* call = as<FunctionOfReal>(*number)) return apply(call->function, (*this)(call->argument));
    const LazyPtr definition = number->definition();
    return definition ? (*this)(definition) : Surd(number);
  }

  std::unordered_map<LazyPtr, Surd> known_;
};

/// The argument, if `number` is this function of one.
LazyPtr argument_of(RealFunction function, const LazyPtr& number) {
  const auto* const call = number ? as<FunctionOfReal>(*number) : nullptr;
  return call != nullptr && call->function == function ? call->argument : nullptr;
}

/// The square, if that removes a root from among the number's factors.
std::optional<Surd> square_without_a_root(const LazyPtr& number, int levels = 6) {
  if (const LazyPtr square = argument_of(RealFunction::sqrt, number)) return Surd(square);
  if (levels == 0) return std::nullopt;
  if (const LazyPtr negated = argument_of(RealFunction::negation, number))
    return square_without_a_root(negated, levels - 1);
  if (const LazyPtr divisor = argument_of(RealFunction::reciprocal, number)) {
    const auto square = square_without_a_root(divisor, levels - 1);
    return square ? std::optional(apply(RealFunction::reciprocal, *square)) : std::nullopt;
  }
  const auto* const pair = as<PairOfReals>(*number);
  if (pair == nullptr || pair->join != Join::product) return std::nullopt;
  const auto left = square_without_a_root(pair->left, levels - 1);
  const auto right = square_without_a_root(pair->right, levels - 1);
  if (!left && !right) return std::nullopt;
  return left.value_or(Surd(pair->left) * Surd(pair->left)) *
         right.value_or(Surd(pair->right) * Surd(pair->right));
}

/// Two terms of opposite signs cancel if their squares are equal, and those may have a far lower degree.
bool is_tie(const LazyPtr& number) {
  const auto* const sum = as<PairOfReals>(*number);
  if (sum == nullptr || sum->join != Join::sum) return is_exactly_zero(*number);
  const Surd left(sum->left);
  const Surd right(sum->right);
  const auto left_square = square_without_a_root(sum->left);
  const auto right_square = square_without_a_root(sum->right);
  if ((!left_square && !right_square) ||
      left.evident_sign().value_or(0) * right.evident_sign().value_or(0) >= 0)
    return is_exactly_zero(*number);
  return left_square.value_or(left * left) == right_square.value_or(right * right);
}

int lazy_sign(const LazyPtr& number) {
  if (const auto sign = sign_by_balls(*number, bits_before_calcium)) return *sign;
  LazyPtr best = number;
  std::string obstacle;
  try {
    const Surd exact = Resolver()(number);
    if (exact.plain() != nullptr) return exact.sign();
    best = exact.as_lazy();
    if (const auto sign = sign_by_balls(*best, bits_before_calcium)) return *sign;
    if (is_tie(best)) return 0;
  } catch (const Undecided& error) {
    obstacle = error.what();
  }
  if (const auto sign = sign_by_balls(*best, obstacle.empty() ? bits_at_a_gap : bits_at_a_tie)) return *sign;
  const std::string doubt = "two numbers are too close for balls to tell apart";
  throw Undecided(obstacle.empty()              ? doubt
                  : obstacle.starts_with(doubt) ? obstacle
                                                : doubt + ", and " + obstacle);
}

bool is_one(const Surd& a) {
  const RootSum* const plain = a.plain();
  return plain != nullptr && plain->terms().size() == 1 && plain->terms().front().is_rational() &&
         plain->terms().front().coefficient.is_one();
}

/// number / π, if its form shows that to be a fraction.
std::optional<Rational> over_pi(const LazyPtr& number) {
  constexpr Index deepest = 16;
  if (as<Pi>(*number) != nullptr) return 1;
  if (number->depth > deepest) return std::nullopt;
  if (const LazyPtr negated = argument_of(RealFunction::negation, number)) {
    const auto inner = over_pi(negated);
    return inner ? std::optional(-*inner) : std::nullopt;
  }
  const auto* const pair = as<PairOfReals>(*number);
  if (pair == nullptr) return std::nullopt;
  const auto left = over_pi(pair->left);
  const auto right = over_pi(pair->right);
  if (pair->join == Join::sum) return left && right ? std::optional(*left + *right) : std::nullopt;
  const auto factor = Surd(left ? pair->right : pair->left).rational();
  return factor && (left || right) ? std::optional(*factor * (left ? *left : *right)) : std::nullopt;
}

/// cos(π · fraction). Up to sixths, it is a sum of square roots.
Surd cosine_of_pi(Rational fraction) {
  fraction = abs(fraction - 2 * Rational(floor((fraction + 1) / 2)));
  if (fraction > Rational(1, 2)) return -cosine_of_pi(1 - fraction);
  const auto root = [](Index square) { return Surd(square_root(square)); };
  switch (fraction.denominator().small().value_or(0)) {
    case 1: return 1;
    case 2: return 0;
    case 3: return Rational(1, 2);
    case 4: return root(2) / 2;
    case 5: return (root(5) + (fraction.numerator().is_one() ? 1 : -1)) / 4;
    case 6: return root(3) / 2;
    default: return make<CosineOfPi>(fraction);
  }
}

/// Where that is a sum of square roots for a reason that needs no search.
std::optional<Surd> apply_to_plain(RealFunction function, const RootSum& a) {
  switch (function) {
    case RealFunction::negation: return -a;
    case RealFunction::reciprocal: return reciprocal(a);
    case RealFunction::abs: return a.sign() < 0 ? -a : a;
    default: break;
  }
  const auto value = a.rational();
  if (!value) return std::nullopt;
  if (function == RealFunction::sqrt) return square_root(*value);
  if (function == RealFunction::log || function == RealFunction::log10)
    return value->is_one() ? std::optional<Surd>(0) : std::nullopt;
  return is_zero(*value) ? std::optional<Surd>(function == RealFunction::sin ? 0 : 1) : std::nullopt;
}

}  // namespace

Surd::Surd(LazyPtr value) {
  if (const auto* plain = as<PlainReal>(*value)) {
    roots_ = plain->value;
  } else {
    lazy_ = std::move(value);
  }
}

LazyPtr Surd::as_lazy() const { return lazy_ ? lazy_ : std::make_shared<const PlainReal>(roots_); }

int Surd::sign() const {
  if (!lazy_) return roots_.sign();
  if (!lazy_->known_sign) lazy_->known_sign = lazy_sign(lazy_);
  return *lazy_->known_sign;
}

std::optional<int> Surd::evident_sign() const { return lazy_ ? lazy_->enclosure({}).sign() : roots_.sign(); }

Index Surd::bits() const { return lazy_ ? 64 * lazy_->depth : roots_.bits(); }

Ball Surd::enclosure(const Effort& effort) const {
  if (lazy_) return lazy_->enclosure(effort);
  const BallPrecision precision(effort.bits);
  return Ball(roots_);
}

std::optional<Ball> Surd::enclosure_that(const std::function<bool(const Ball&)>& suffices,
                                         Index wanted_bits) const {
  const LazyPtr number = as_lazy();
  if (auto ball = narrowed(*number, suffices, Effort().bits)) return ball;
  if (is_zero(*this)) return std::nullopt;
  const Index magnitude = std::min(std::abs(number->enclosure({}).exponent()), bits_at_a_gap);
  return narrowed(*number, suffices, bits_at_a_tie + 2 * (wanted_bits + magnitude));
}

Rational Surd::approximation(Index bits) const {
  if (!lazy_) return roots_.approximation(bits);
  const auto is_accurate = [&](const Ball& ball) { return ball.is_finite() && ball.accuracy() > bits + 1; };
  if (const auto ball = enclosure_that(is_accurate, bits)) return ball->fraction();
  if (is_zero(*this)) return {};
  throw Undecided("no ball around this number is narrow enough");
}

Surd operator+(Surd a, const Surd& b) {
  if (!a.lazy_ && !b.lazy_) return std::move(a.roots_) + b.roots_;
  if (is_blank(a)) return b;
  if (is_blank(b)) return a;
  const auto cancels = [](const LazyPtr& one, const LazyPtr& other) {
    const LazyPtr negated = argument_of(RealFunction::negation, other);
    return one && negated && are_alike(*one, *negated);
  };
  if (cancels(a.lazy_, b.lazy_) || cancels(b.lazy_, a.lazy_)) return {};
  return make<PairOfReals>(Join::sum, a.as_lazy(), b.as_lazy());
}

Surd operator*(const Surd& a, const Surd& b) {
  if (!a.lazy_ && !b.lazy_) return a.roots_ * b.roots_;
  if (is_blank(a) || is_one(b)) return a;
  if (is_blank(b) || is_one(a)) return b;
  if (const LazyPtr square = argument_of(RealFunction::sqrt, a.lazy_); square && a.lazy_ == b.lazy_)
    return Surd(square);
  return make<PairOfReals>(Join::product, a.as_lazy(), b.as_lazy());
}

Surd operator-(Surd a) {
  if (!a.lazy_) return -std::move(a.roots_);
  const LazyPtr negated = argument_of(RealFunction::negation, a.lazy_);
  return negated ? Surd(negated) : make<FunctionOfReal>(RealFunction::negation, a.lazy_);
}

Surd pi() { return make<Pi>(); }

Surd apply(RealFunction function, const Surd& a) {
  if (const RootSum* const plain = a.plain()) {
    if (auto result = apply_to_plain(function, *plain)) return std::move(*result);
  } else if (function == RealFunction::negation) {
    return -a;
  } else if (function == RealFunction::abs) {
    if (const auto sign = a.evident_sign()) return *sign < 0 ? -a : a;
  } else if (function == RealFunction::sin || function == RealFunction::cos) {
    if (const auto fraction = over_pi(a.as_lazy()))
      return cosine_of_pi(function == RealFunction::cos ? *fraction : Rational(1, 2) - *fraction);
  }
  return make<FunctionOfReal>(function, a.as_lazy());
}

Surd reciprocal(const Surd& a) {
  if (is_zero(a)) throw Undefined("division by zero");
  return apply(RealFunction::reciprocal, a);
}

Surd sqrt(const Surd& a) {
  const int sign = a.sign();
  if (sign < 0) throw Undefined("the square root of a negative number");
  return sign == 0 ? Surd() : apply(RealFunction::sqrt, a);
}

bool operator==(const Surd& a, const Surd& b) {
  return a.plain() != nullptr && b.plain() != nullptr ? *a.plain() == *b.plain() : is_zero(a - b);
}

Surd larger(const Surd& a, const Surd& b) {
  const Surd gap = a - b;
  if (const auto sign = gap.evident_sign()) return *sign < 0 ? b : a;
  return (a + b + abs(gap)) / 2;
}

Integer floor(const Surd& a) {
  if (const auto value = a.rational())
    return Integer::from(fmpz_fdiv_q, value->numerator().raw(), value->denominator().raw());
  const auto is_narrow = [](const Ball& ball) {
    return ball.is_finite() && mag_cmp_2exp_si(arb_radref(ball.raw()), -2) < 0;
  };
  if (a.enclosure({}).exponent() > bits_at_a_gap)
    throw Undecided("the whole part of this number is longer than the limit of " +
                    std::to_string(bits_at_a_gap) + " bits");
  const auto ball = a.enclosure_that(is_narrow, 0);
  if (!ball && is_zero(a)) return 0;
  if (!ball) throw Undecided("no ball around this number is narrow enough");
  const Integer nearest = ball->exponent() < -2 ? Integer() : floor(ball->fraction() + Rational(1, 2));
  return a < Rational(nearest) ? nearest - 1 : nearest;
}

std::optional<Rational> as_fraction(const Surd& a) {
  if (a.plain() != nullptr) return a.rational();
  auto likely = a.enclosure(Effort().raised(bits_before_calcium)).likely_fraction();
  return likely && a == *likely ? std::move(likely) : std::nullopt;
}

}  // namespace parseval
