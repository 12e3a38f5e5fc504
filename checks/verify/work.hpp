// A certificate of a few lines can name numbers and polynomials of any size. So every step is paid for before
// it is taken, from a budget. The unit is about a nanosecond, and what allocates pays more than a unit for
// each byte.
#pragma once

#include "common.hpp"

namespace verify {

inline thread_local double work_left = 0;

inline void charge(double work) {
  if ((work_left -= work) < 0)
    throw Unreadable("checking it is past the limit of work, which --no-limit lifts");
}

inline double words(const Whole& x) { return static_cast<double>(x.backend().size()); }
inline double words(const Fraction& x) { return words(numerator(x)) + words(denominator(x)); }

/// A sum or a product of fractions ends in a gcd, whose cost is quadratic. Whole numbers go without.
template <class Operation>
Fraction combined(const Fraction& a, const Fraction& b, Operation operation) {
  const bool whole = denominator(a) == 1 && denominator(b) == 1;
  const double length = words(a) + words(b);
  charge(200 + (whole ? 3 * words(a) * words(b) : 10 * length * length));
  return whole ? Fraction(operation(numerator(a), numerator(b))) : operation(a, b);
}
inline Fraction times(const Fraction& a, const Fraction& b) { return combined(a, b, std::multiplies()); }
inline void increase(Fraction& sum, const Fraction& term) { sum = combined(sum, term, std::plus()); }

/// "-34/83" or "7"
inline Fraction fraction(const std::string& text) {
  const double length = static_cast<double>(text.size()) / 19;
  charge(200 + 10 * length * length);
  const auto whole = [&](const std::string& digits) {
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos)
      throw Unreadable(in_quotes(text) + " is no fraction");
    return Whole(digits.substr(
        std::min(digits.find_first_not_of('0'), digits.size() - 1)));  // Boost reads 010 as octal.
  };
  const std::size_t start = text.starts_with('-') ? 1 : 0;
  const std::size_t slash = std::min(text.find('/'), text.size());
  const Whole size = whole(text.substr(start, slash - start));
  Fraction above(start == 0 ? size : -size);
  if (slash == text.size()) return above;
  const Whole denominator = whole(text.substr(slash + 1));
  if (denominator == 0) throw Invalid(in_quotes(text) + " divides by zero");
  return above / Fraction(denominator);
}

}  // namespace verify
