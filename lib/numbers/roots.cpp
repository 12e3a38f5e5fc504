#include "parseval/numbers/roots.hpp"

#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

Root make_root(const Rational& coefficient, Integer radicand) {
  if (is_zero(coefficient)) return {};
  if (const auto root = exact_sqrt(radicand)) return {coefficient * *root};
  return {coefficient, std::move(radicand)};
}

/// Divides `value` by `factor` as often as that goes, and returns how often.
Index remove_factor(Integer& value, const Integer& factor) {
  return fmpz_remove(value.raw(), value.raw(), factor.raw());
}

/// A non-square p such that each radicand is p^e · m with m coprime to p, and e is odd for some of them.
/// Then √p ↦ −√p is an automorphism that fixes every √m. It is found by gcds alone.
Integer splitting_factor(const std::vector<Root>& terms) {
  const auto irrational =
      std::find_if(terms.begin(), terms.end(), [](const Root& t) { return !t.is_rational(); });
  const Integer& radicand = irrational->radicand;
  std::vector<Integer> candidates{radicand};
  while (!candidates.empty()) {
    Integer factor = std::move(candidates.back());
    candidates.pop_back();
    if (factor.is_one()) continue;
    Integer shared = 1;
    for (auto term = terms.begin(); term != terms.end() && shared.is_one(); ++term) {
      Integer rest = term->radicand;
      remove_factor(rest, factor);
      shared = gcd(rest, factor);
    }
    if (!shared.is_one()) {
      candidates.push_back(divide_exactly(factor, shared));
      candidates.push_back(shared);
      continue;
    }
    Integer rest = radicand;
    if (remove_factor(rest, factor) % 2 == 1 && !exact_sqrt(factor)) return factor;
  }
  throw std::logic_error("a radicand is a perfect square");
}

/// For display only: √8 reads better as 2√2.
Root without_small_squares(Root term) {
  for (Index factor = 2; factor < 200 && !term.is_rational(); ++factor) {
    term.coefficient = term.coefficient * power(factor, remove_factor(term.radicand, factor * factor));
  }
  return term;
}

}  // namespace

Root operator*(const Root& a, const Root& b) {
  const Rational coefficient = a.coefficient * b.coefficient;
  if (is_zero(coefficient)) return {};
  if (a.is_rational()) return {coefficient, b.radicand};
  if (b.is_rational()) return {coefficient, a.radicand};
  const Integer shared = gcd(a.radicand, b.radicand);
  return make_root(coefficient * shared,
                   divide_exactly(a.radicand, shared) * divide_exactly(b.radicand, shared));
}

Root reciprocal(const Root& a) { return {reciprocal(a.coefficient * a.radicand), a.radicand}; }

Root square_root(const Rational& a) {
  if (is_zero(a)) return {};
  const Root top = make_root(1, a.numerator());
  const Root bottom = make_root(1, a.denominator());
  // The radicands are coprime, so their product is a square only if both are 1.
  return {top.coefficient / (bottom.coefficient * bottom.radicand), top.radicand * bottom.radicand};
}

std::optional<Rational> rational_ratio(const Root& a, const Root& b) {
  if (a.radicand == b.radicand || is_zero(a)) return a.coefficient / b.coefficient;
  if (a.is_rational() || b.is_rational()) return std::nullopt;
  const auto root = exact_sqrt(a.radicand * b.radicand);  // √r / √s = √(rs) / s
  if (!root) return std::nullopt;
  return a.coefficient / b.coefficient * Rational(*root, b.radicand);
}

RootSum::RootSum(Root value) {
  if (!is_zero(value)) terms_.push_back(std::move(value));
}

std::optional<Root> RootSum::single_root() const {
  if (terms_.size() > 1) return std::nullopt;
  return terms_.empty() ? Root{} : terms_.front();
}

std::optional<Rational> RootSum::rational() const {
  if (terms_.empty()) return Rational();
  if (terms_.size() > 1 || !terms_.front().is_rational()) return std::nullopt;
  return terms_.front().coefficient;
}

Index RootSum::bits() const {
  Index most = 0;
  for (const Root& term : terms_) most = std::max({most, term.coefficient.bits(), term.radicand.bits()});
  return most;
}

int RootSum::sign() const {
  if (terms_.empty()) return 0;
  return terms_.size() == 1 ? terms_.front().coefficient.sign() : approximation(1).sign();
}

Rational RootSum::approximation(Index bits) const {
  if (auto exact = rational()) return std::move(*exact);
  for (Index shift = bits + 64;; shift *= 2) {
    Integer sum;  // Each term adds ⌊|q|√r · 2^shift⌋ with its sign, which is off by less than one.
    for (const Root& term : terms_) {
      const Integer& top = term.coefficient.numerator();
      const Integer& bottom = term.coefficient.denominator();
      const Integer square = divide((top * top * term.radicand) << (2 * shift), bottom * bottom).quotient;
      add_product(sum, Integer::from(fmpz_sqrt, square.raw()), top.sign());
    }
    if (abs(sum) > Integer(static_cast<Index>(terms_.size())) << (bits + 1)) return dyadic(sum, -shift);
  }
}

std::string RootSum::str() const {
  return str([](const Rational& size) { return size.str(); }, "*", "sqrt(", ")");
}

std::string RootSum::str(std::string (*fraction)(const Rational&), const char* times, const char* open,
                         const char* close) const {
  if (terms_.empty()) return "0";
  std::string text;
  for (const Root& stored : terms_) {
    const Root term = without_small_squares(stored);
    const Rational size = abs(term.coefficient);
    if (term.coefficient.sign() < 0) {
      text += text.empty() ? "-" : " - ";
    } else if (!text.empty()) {
      text += " + ";
    }
    if (term.is_rational()) {
      text += fraction(size);
    } else {
      text += (size.is_one() ? "" : fraction(size) + times) + open + term.radicand.str() + close;
    }
  }
  return text;
}

void RootSum::add(Root term) {
  charge(20 * product_cost(term.coefficient.bits(), term.coefficient.bits()) +
         20.0 * static_cast<double>(terms_.size()));
  for (auto own = terms_.begin(); own != terms_.end(); ++own) {
    const auto like = rational_ratio(term, Root{1, own->radicand});
    if (!like) continue;
    own->coefficient = own->coefficient + *like;
    if (is_zero(*own)) terms_.erase(own);
    return;
  }
  if (static_cast<Index>(terms_.size()) >= limits::independent_roots) {
    throw Undecided("a number holds more unlike square roots than the limit of " +
                    std::to_string(limits::independent_roots));
  }
  terms_.push_back(std::move(term));
}

RootSum operator+(RootSum a, const RootSum& b) {
  for (const Root& term : b.terms_) a.add(term);
  return a;
}

RootSum operator*(const RootSum& a, const RootSum& b) {
  RootSum product;
  for (const Root& left : a.terms_) {
    for (const Root& right : b.terms_) product.add(left * right);
  }
  return product;
}

RootSum operator-(RootSum a) {
  for (Root& term : a.terms_) term.coefficient = -term.coefficient;
  return a;
}

bool operator==(const RootSum& a, const RootSum& b) {
  if (a.terms().size() != b.terms().size()) return false;
  if (a.terms().size() == 1 && a.terms().front().radicand == b.terms().front().radicand) {
    return a.terms().front().coefficient == b.terms().front().coefficient;
  }
  return is_zero(a + -b);
}

std::vector<RootSum> conjugates(const std::vector<RootSum>& numbers) {
  std::vector<Root> all;
  for (const RootSum& number : numbers) all.insert(all.end(), number.terms().begin(), number.terms().end());
  const Integer factor = splitting_factor(all);
  std::vector<RootSum> result;
  for (const RootSum& number : numbers) {
    RootSum& conjugate = result.emplace_back();
    for (const Root& term : number.terms()) {
      Integer rest = term.radicand;
      conjugate =
          std::move(conjugate) + (remove_factor(rest, factor) % 2 == 0 ? RootSum(term) : -RootSum(term));
    }
  }
  return result;
}

RootSum reciprocal(const RootSum& a) {
  if (const auto root = a.single_root()) return RootSum(reciprocal(*root));
  // 1 / (x + y√p) = (x − y√p) / (x² − p y²), whose denominator is free of √p.
  const RootSum conjugate = conjugates({a}).front();
  return conjugate * reciprocal(a * conjugate);
}

}  // namespace parseval
