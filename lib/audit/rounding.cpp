#include "parseval/audit/rounding.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "parseval/arithmetics/floating/float64.hpp"
#include "parseval/audit/options.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

struct FloatFormat {
  std::string_view name;
  int bits;
  int least_exponent;  ///< Of the least positive number.
};
constexpr FloatFormat formats[]{{"float16", 11, -24}, {"float32", 24, -149}, {"float64", 53, -1074}};

/// Of the shortest decimals that give a set of numbers.
struct Digits {
  void include(double value) {
    char text[32];
    const char* const end =
        std::to_chars(text, std::end(text), std::abs(value), std::chars_format::scientific).ptr;
    const char* const mark = std::find(std::as_const(text), end, 'e');
    const int count = std::max(1, static_cast<int>(mark - text) - 1);
    int exponent = 0;
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
    most = std::max(most, count);
    last_place = std::min(last_place, exponent + 1 - count);
  }
  int most = 0;
  int last_place = std::numeric_limits<double>::max_exponent10;
};

// A number that was typed with up to three digits is meant as it stands. From 16 on, text loses no more than
// float64 does, and 9 are all that a float32 needs.
constexpr int most_typed_digits = 3;
constexpr int digits_of_float32 = 9;
constexpr int digits_of_float64 = 16;

}  // namespace

std::string format_with_bits(int bits) {
  const auto* found =
      std::find_if(formats, std::end(formats) - 1, [&](const FloatFormat& one) { return bits <= one.bits; });
  return std::string(found->name);
}

namespace auditing {

Precision Precision::of_format(std::string_view name) {
  for (const auto& [known, bits, least_exponent] : formats) {
    const double epsilon = std::ldexp(1, 1 - bits);
    if (lowercase(name) == known)
      return {std::string(known), epsilon, epsilon, std::ldexp(1, least_exponent)};
  }
  throw Invalid(fmt::format("the format is float16, float32 or float64, not {}", name));
}

Precision Precision::of_iterates(const Matrix& iterates, std::string_view format) {
  Digits digits;
  bool fit_float32 = true;
  for (const double value : float64_entries(iterates).values) {
    if (value == 0 || !std::isfinite(value)) continue;
    if (digits.most < digits_of_float64) digits.include(value);
    fit_float32 = fit_float32 && static_cast<float>(value) == value;
    if (digits.most >= digits_of_float64 && !(fit_float32 && format.empty())) break;
  }
  const bool is_typed = digits.most <= most_typed_digits;
  const bool looks_single = !is_typed && (fit_float32 || digits.most <= digits_of_float32);
  Precision precision = of_format(!format.empty() ? format : looks_single ? "float32" : "float64");
  const double of_text = std::pow(10, 1 - digits.most) / 2;
  if (is_typed || digits.most >= digits_of_float64 || of_text <= precision.relative) return precision;
  precision.name = fmt::format("{} digits", digits.most);
  precision.relative = of_text;
  precision.absolute = std::pow(10, digits.last_place) / 2;  // As %f writes.
  return precision;
}

Vector Jitter::operator()(Vector x, const Vector& size) {
  if (!random_) return x;
  constexpr double per_unit = 1.0 / 64;  // A byte then gives from −2 to 2.
  std::uint64_t bytes = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    bytes = i % 8 == 0 ? random_->next() : bytes >> 8;
    x[i] += size[i] * (static_cast<std::int8_t>(bytes) * per_unit);
  }
  return x;
}

double Jitter::dot(const Vector& x, const Vector& y) {
  return auditing::dot(x, y) * (random_ ? 1 + 2 * of_sums_ * random_->signed_fraction() : 1);
}

}  // namespace auditing
}  // namespace parseval
