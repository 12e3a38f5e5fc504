#include "checks/evaluate/value.hpp"

#include <fmt/format.h>

#include <array>

#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

[[noreturn]] void refuse(const Value& value, std::string_view role, std::string_view wanted) {
  std::string_view hint;
  if (std::holds_alternative<Identity>(value)) hint = "; write eye(n)";
  if (const auto* zero = std::get_if<Zero>(&value); zero != nullptr && !zero->has_shape())
    hint = "; add zeros(m, n) to it";
  if (std::holds_alternative<std::shared_ptr<const Sequence>>(value)) hint = "; pick a term with [k]";
  if (std::holds_alternative<Range>(value)) hint = "; write [k for k in 1..n] for a column";
  throw Invalid(fmt::format("{} must be {}, but it is {}{}", role, wanted, kind_of(value), hint));
}

bool serves_as(Identity::Alone role, const Value& value) {
  const auto* multiple = std::get_if<Identity>(&value);
  return multiple != nullptr && multiple->alone >= role;
}

}  // namespace

std::string kind_of(const Value& value) {
  if (const auto* zero = std::get_if<Zero>(&value); zero != nullptr && zero->has_shape())
    return "an empty sum of matrices";
  if (const auto* matrix = std::get_if<Matrix>(&value); matrix != nullptr && !matrix->is_scalar())
    return fmt::format("a {} matrix", matrix->shape());
  constexpr std::array<const char*, std::variant_size_v<Value>> kinds{
      "an empty sum whose term shows no shape",
      "a number",
      "a number",
      "true or false",
      "a range",
      "a text",
      "I, with no neighbour to give its size",
      "a size that the proof leaves open",
      "a record",
      "a sequence"};
  return kinds.at(value.index());
}

Matrix as_matrix(const Value& value, const Arithmetic& arithmetic, std::string_view role) {
  if (const auto* matrix = std::get_if<Matrix>(&value)) return *matrix;
  if (const auto* integer = std::get_if<Integer>(&value)) return constant(arithmetic, Rational(*integer));
  if (const auto* zero = std::get_if<Zero>(&value); zero != nullptr && zero->has_shape())
    return zeros(arithmetic, *zero->rows, *zero->cols);
  if (const auto* size = std::get_if<OpenSize>(&value)) return arithmetic.size_as_number(size->extent);
  if (serves_as(Identity::Alone::matrix, value)) return std::get<Identity>(value).factor;
  refuse(value, role, "a number or a matrix");
}

Matrix as_matrix_or_zero(const Value& value, const Arithmetic& arithmetic, std::string_view role) {
  const auto* zero = std::get_if<Zero>(&value);
  const Extent side = zero != nullptr ? zero->rows.value_or(zero->cols.value_or(1)) : 1;
  return zero != nullptr ? fitted(value, arithmetic, side, side, role) : as_matrix(value, arithmetic, role);
}

Matrix as_scalar(const Value& value, const Arithmetic& arithmetic, std::string_view role) {
  if (serves_as(Identity::Alone::number, value)) return std::get<Identity>(value).factor;
  Matrix matrix = as_matrix_or_zero(value, arithmetic, role);
  if (!matrix.is_scalar()) refuse(value, role, "a number");
  return matrix;
}

Integer as_integer(const Value& value, std::string_view role) {
  if (const auto* integer = std::get_if<Integer>(&value)) return *integer;
  if (const auto* zero = std::get_if<Zero>(&value); zero != nullptr && zero->may_be_scalar()) return 0;
  if (serves_as(Identity::Alone::number, value)) return as_integer(std::get<Identity>(value).factor, role);
  const auto* matrix = std::get_if<Matrix>(&value);
  if (matrix == nullptr || !matrix->is_scalar()) refuse(value, role, "a whole number");
  if (!matrix->arithmetic().shows_values())
    throw Undecided(fmt::format("{} is known only modulo a prime", role));
  const Surd number = value_of(*matrix);
  Integer whole = floor(number);
  if (number != Rational(whole))
    throw Invalid(fmt::format("{} must be a whole number, but it is {}", role, describe(*matrix)));
  return whole;
}

Index as_index(const Value& value, std::string_view role) {
  const auto small = as_integer(value, role).small();
  if (!small) throw Invalid(fmt::format("{} is past the limit of 2^62", role));
  return *small;
}

Extent as_size(const Value& value) {
  if (const auto* open = std::get_if<OpenSize>(&value)) return open->extent;
  const Index size = as_index(value, "a size");
  if (size < 0) throw Invalid(fmt::format("a size must not be negative, but it is {}", size));
  return size;
}

const Truth& as_truth(const Value& value) {
  if (const auto* truth = std::get_if<Truth>(&value)) return *truth;
  refuse(value, "this", "true or false, as a comparison is");
}

Matrix fitted(const Value& value, const Arithmetic& arithmetic, Extent rows, Extent cols,
              std::string_view role) {
  if (const auto* zero = std::get_if<Zero>(&value))
    return zeros(arithmetic, zero->rows.value_or(rows), zero->cols.value_or(cols));
  const auto* multiple = std::get_if<Identity>(&value);
  if (multiple == nullptr) return as_matrix(value, arithmetic, role);
  if (rows != cols) {
    throw Invalid(fmt::format("I is square, and its neighbour is {}×{}", rows.text(), cols.text()));
  }
  return multiple->factor * identity(arithmetic, rows);
}

Value converted(const Value& value, const Arithmetic& arithmetic) {
  if (const auto* matrix = std::get_if<Matrix>(&value)) return convert(*matrix, arithmetic);
  if (const auto* multiple = std::get_if<Identity>(&value))
    return Identity{convert(multiple->factor, arithmetic), multiple->alone};
  if (const auto* record = std::get_if<std::shared_ptr<const Record>>(&value)) {
    return std::make_shared<const Record>(Record{
        (*record)->names,
        [inner = *record, &arithmetic](std::size_t k) { return converted(inner->field(k), arithmetic); }});
  }
  if (const auto* sequence = std::get_if<std::shared_ptr<const Sequence>>(&value)) {
    return std::make_shared<const Sequence>(
        Sequence{[inner = *sequence, &arithmetic](Index k) { return converted(inner->term(k), arithmetic); },
                 (*sequence)->shape});
  }
  return value;
}

Value size_value(Extent extent) {
  if (extent.is_open()) return OpenSize{extent};
  return Integer(extent.count());
}

}  // namespace parseval
