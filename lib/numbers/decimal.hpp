// Decimal text to and from exact numbers.
#pragma once

#include <string_view>

#include "parseval/numbers/surd.hpp"

namespace parseval {

/// mantissa · 10^exponent
struct Decimal {
  Integer mantissa;
  Index exponent = 0;

  Rational value() const;
};

/// Reads "-12", ".5", "12." or "1.5D+02" as the number that it spells; nothing if it spells none.
/// Throws Invalid for an exponent past limits::decimal_exponent.
std::optional<Decimal> parse_decimal(std::string_view text);

/// Rounded to `digits` significant digits, laid out as printf's %g does. Throws Undecided unless all are
/// certain.
std::string decimal_text(const Surd& value, int digits);

/// The exact text if that is short, else a six-digit decimal marked ≈.
std::string short_text(const Surd& value);

}  // namespace parseval
