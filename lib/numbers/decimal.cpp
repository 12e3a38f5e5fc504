#include "parseval/numbers/decimal.hpp"

#include <charconv>
#include <cmath>

#include "parseval/numbers/ball.hpp"
#include "parseval/numbers/effort.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

/// Returns whether the sign, which is optional, is a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

Integer join_digits(std::string_view whole, std::string_view fraction) {
  if (whole.size() + fraction.size() > 18) {
    return Integer::from(fmpz_set_str, std::string(whole).append(fraction).c_str(), 10);
  }
  Index value = 0;
  for (const std::string_view part : {whole, fraction}) {
    for (const char digit : part) value = 10 * value + (digit - '0');
  }
  return value;
}

/// If both ends round alike.
std::optional<std::string> decimal_of(const Ball& ball, int digits) {
  if (!ball.sign()) return std::nullopt;
  const BallPrecision precision(4 * Index{digits} + 64);
  std::string low = decimal_text(ball.lower().fraction(), digits);
  return low == decimal_text(ball.upper().fraction(), digits) ? std::optional(std::move(low)) : std::nullopt;
}

std::string certain_decimal(const Surd& lazy, int digits) {
  const auto has_the_digits = [&](const Ball& ball) { return decimal_of(ball, digits).has_value(); };
  if (const auto ball = lazy.enclosure_that(has_the_digits, 4 * Index{digits}))
    return *decimal_of(*ball, digits);
  // Zero, and a number halfway between two decimals, lie inside every ball that is around them.
  if (const auto fraction = as_fraction(lazy)) return decimal_text(*fraction, digits);
  throw Undecided("no ball around this number is narrow enough to show its digits");
}

constexpr int short_digits = 6;

/// Up to so many digits, as far as they are at hand once a short text has its own. Failing those, the ball.
std::string approximate_text(const Surd& lazy, int most_digits) {
  try {
    const std::string least = certain_decimal(lazy, short_digits);
    for (int digits = most_digits; digits > short_digits; --digits) {
      if (const auto longer = decimal_of(lazy.enclosure({}), digits)) return "≈" + *longer;
    }
    return least == "0" ? least : "≈" + least;
  } catch (const Undecided&) {
    return lazy.enclosure({}).str();
  }
}

}  // namespace

std::string Surd::str() const { return lazy_ ? approximate_text(*this, 20) : roots_.str(); }

Rational Decimal::value() const {
  const Integer scale = power(10, std::abs(exponent));
  return exponent >= 0 ? Rational(mantissa * scale) : Rational(mantissa, scale);
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  const bool negative = take_sign(text);
  const std::string_view whole = take_digits(text);
  std::string_view fraction;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    fraction = take_digits(text);
  }
  if (whole.empty() && fraction.empty()) return std::nullopt;
  while (fraction.ends_with('0')) fraction.remove_suffix(1);

  Index exponent = 0;
  if (!text.empty()) {
    if (std::string_view("eEdD").find(text.front()) == std::string_view::npos) return std::nullopt;
    text.remove_prefix(1);
    const bool below_one = take_sign(text);
    const std::string_view digits = take_digits(text);
    if (digits.empty() || !text.empty()) return std::nullopt;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
    if (parsed.ec != std::errc() || exponent > limits::decimal_exponent) {
      throw Invalid("a decimal exponent is past the limit of " + std::to_string(limits::decimal_exponent));
    }
    if (below_one) exponent = -exponent;
  }
  Integer mantissa = join_digits(whole, fraction);
  if (is_zero(mantissa)) return Decimal{};
  return Decimal{negative ? -mantissa : std::move(mantissa), exponent - static_cast<Index>(fraction.size())};
}

std::string decimal_text(const Surd& value, int digits) {
  if (value.plain() == nullptr) return certain_decimal(value, digits);
  if (is_zero(value)) return "0";
  const Rational exact = value.approximation(4 * Index{digits} + 64);
  const Integer top = abs(exact.numerator());
  const Integer& bottom = exact.denominator();

  // Start from a lower bound on the leading digit's place, and raise it until the digits fit.
  auto place =
      static_cast<Index>(std::floor(static_cast<double>(top.bits() - bottom.bits() - 1) * 0.30102999566398)) -
      1;
  std::string text;
  for (;; ++place) {
    const Index shift = digits - 1 - place;
    const Integer scale = power(10, std::abs(shift));
    const Integer divisor = shift < 0 ? bottom * scale : bottom;
    text = divide(((shift < 0 ? top : top * scale) << 1) + divisor, divisor << 1).quotient.str();
    if (static_cast<int>(text.size()) <= digits) break;
  }
  text.erase(text.find_last_not_of('0') + 1);

  const auto length = static_cast<Index>(text.size());
  if (place < -4 || place >= std::max(digits, 6)) {
    if (length > 1) text.insert(1, ".");
    text += "e" + std::to_string(place);
  } else if (place < 0) {
    text = "0." + std::string(-place - 1, '0') + text;
  } else if (place + 1 < length) {
    text.insert(place + 1, ".");
  } else {
    text.append(place + 1 - length, '0');
  }
  return exact.sign() < 0 ? "-" + text : text;
}

std::string short_text(const Surd& value) {
  constexpr std::size_t longest = 28;
  if (value.plain() == nullptr) return approximate_text(value, short_digits);
  if (value.bits() <= 4 * static_cast<Index>(longest)) {
    std::string text = value.str();
    if (text.size() <= longest) return text;
  }
  return "≈" + decimal_text(value, short_digits);
}

}  // namespace parseval
