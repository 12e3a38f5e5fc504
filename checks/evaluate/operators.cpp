#include "checks/evaluate/operators.hpp"

#include <fmt/format.h>

#include "checks/evaluate/zero.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

template <class T>
bool is(const Value& value) {
  return std::holds_alternative<T>(value);
}

/// Floating point computes as written, so whole numbers stay whole only while it would not round them.
bool stays_whole(Index bits, const Arithmetic& arithmetic) {
  return bits <= std::max<Index>(arithmetic.precision(), 24);
}

std::optional<Integer> whole_result(Operator op, const Integer& a, const Integer& b,
                                    const Arithmetic& arithmetic) {
  charge(product_cost(a.bits(), b.bits()));
  Integer result;
  if (op == Operator::over || op == Operator::under) {
    Division division = op == Operator::over ? divide(a, b) : divide(b, a);
    if (!is_zero(division.remainder)) return std::nullopt;
    result = std::move(division.quotient);
  } else {
    result = op == Operator::plus ? a + b : op == Operator::minus ? a - b : a * b;
  }
  if (!stays_whole(std::max({a.bits(), b.bits(), result.bits()}), arithmetic)) return std::nullopt;
  return result;
}

/// Whether a value takes its shape from its neighbour.
bool adapts(const Value& value) {
  return is<Identity>(value) || (is<Zero>(value) && !std::get<Zero>(value).has_shape());
}

/// What adapts acts as a scalar.
Matrix operand(const Value& value, const Arithmetic& arithmetic) {
  if (const auto* multiple = std::get_if<Identity>(&value)) return multiple->factor;
  return adapts(value) ? constant(arithmetic, 0) : as_matrix(value, arithmetic, "an operand");
}

/// Of a multiple of `I` that has this value for an operand.
Identity::Alone alone_with(const Value& value) {
  if (const auto* multiple = std::get_if<Identity>(&value)) return multiple->alone;
  return is<Matrix>(value) ? Identity::Alone::number : Identity::Alone::refused;
}

/// The result of an operation on `value` alone.
Value like(const Value& value, Matrix result) {
  return is<Identity>(value) ? Value(Identity{std::move(result), alone_with(value)})
                             : Value(std::move(result));
}

std::pair<Matrix, Matrix> shaped_alike(const Value& left, const Value& right, const Arithmetic& arithmetic) {
  if (is<Identity>(left) && is<Identity>(right))
    return {operand(left, arithmetic), operand(right, arithmetic)};
  if (is<Zero>(left) && is<Zero>(right)) {
    const Matrix zero =
        as_matrix_or_zero(shape_of_sum(shape_of(left), shape_of(right)), arithmetic, "a zero");
    return {zero, zero};
  }
  const bool left_adapts = adapts(left) && !is<Identity>(right);
  const Matrix model = as_matrix_or_zero(left_adapts ? right : left, arithmetic, "an operand");
  const Matrix other =
      fitted(left_adapts ? left : right, arithmetic, model.height(), model.width(), "an operand");
  return left_adapts ? std::pair(other, model) : std::pair(model, other);
}

Value sum(Operator op, const Value& left, const Value& right, const Arithmetic& arithmetic) {
  if (is<Zero>(left) && is<Zero>(right)) return zero_of(shape_of_sum(shape_of(left), shape_of(right)));
  const auto shapeless = [](const Value& value) {
    return adapts(value) && !shape_of(value).rows && !shape_of(value).cols;
  };
  const auto [x, y] = shaped_alike(left, right, arithmetic);
  Matrix result = op == Operator::plus ? x + y : x - y;
  if (!shapeless(left) || !shapeless(right)) return result;
  return Identity{std::move(result), std::max(alone_with(left), alone_with(right))};
}

Value product(Operator op, const Value& left, const Value& right, const Arithmetic& arithmetic) {
  const Matrix x = operand(left, arithmetic);
  const Matrix y = operand(right, arithmetic);
  if (op == Operator::over && !y.is_scalar())
    throw Invalid("languages read X / Y differently for a matrix Y; write X * inv(Y)");
  if (op == Operator::under && !x.is_square()) {
    throw Invalid(fmt::format(
        "A \\ b needs a square A, and this one is {}; write pinv(A) * b for least squares", x.shape()));
  }
  Matrix result = op == Operator::times             ? x * y
                  : op == Operator::over            ? x / y
                  : adapts(right) && !x.is_scalar() ? inverse(x) * y
                                                    : solve(x, y);
  if (is<Zero>(left) || is<Zero>(right)) {
    const auto shape = [](const Value& value) { return is<Identity>(value) ? Zero{1, 1} : shape_of(value); };
    return zero_of(shape_of_product(shape(left), shape(right)));
  }
  if ((is<Identity>(left) || is<Identity>(right)) && result.is_scalar())
    return Identity{std::move(result), std::max(alone_with(left), alone_with(right))};
  return result;
}

Span span_of(const std::optional<Value>& index, Index size, const Matrix& x) {
  if (!index) return {0, size};
  const auto* range = std::get_if<Range>(&*index);
  const Index first = range != nullptr ? range->first : as_index(*index, "an index");
  const Index last = range != nullptr ? range->last : first;
  if (last < first) return {0, 0};
  if (first < 1) throw Invalid(fmt::format("index {} is too small: indices start at 1", first));
  if (last > size) throw Invalid(fmt::format("index {} lies outside a {} matrix", last, x.shape()));
  return {first - 1, last - first + 1};
}

Extent size_for_identity(const std::vector<std::vector<Value>>& rows, std::size_t i, std::size_t j,
                         const Arithmetic& arithmetic) {
  for (const Value& beside : rows[i]) {
    if (!is<Identity>(beside)) return as_matrix(beside, arithmetic, "an entry").height();
  }
  for (const auto& row : rows) {
    if (row.size() == rows[i].size() && !is<Identity>(row[j]))
      return as_matrix(row[j], arithmetic, "an entry").width();
  }
  throw Invalid("no neighbour gives the size of this I; write eye(n)");
}

}  // namespace

Value apply(Operator op, const Value& left, const Value& right, const Arithmetic& arithmetic) {
  if (is<Integer>(left) && is<Integer>(right)) {
    if (auto result = whole_result(op, std::get<Integer>(left), std::get<Integer>(right), arithmetic))
      return std::move(*result);
  }
  return op == Operator::plus || op == Operator::minus ? sum(op, left, right, arithmetic)
                                                       : product(op, left, right, arithmetic);
}

Value negated(const Value& value, const Arithmetic& arithmetic) {
  if (is<Integer>(value)) return -std::get<Integer>(value);
  if (is<Zero>(value)) return value;
  return like(value, -operand(value, arithmetic));
}

Value transposed_value(const Value& value, const Arithmetic& arithmetic) {
  if (is<Integer>(value) || is<Identity>(value)) return value;
  if (const auto* zero = std::get_if<Zero>(&value)) return Zero{zero->cols, zero->rows};
  return transpose(operand(value, arithmetic));
}

Value raised(const Value& base, const Integer& exponent, const Arithmetic& arithmetic) {
  if (const auto* whole = std::get_if<Integer>(&base)) {
    const bool exact =
        whole->bits() <= 1 || abs(exponent) * whole->bits() <= 4 * Integer(arithmetic.precision());
    if (exact) {
      Integer result = power(*whole, abs(exponent));
      charge(product_cost(result.bits(), result.bits()));
      if (exponent.sign() < 0) return apply(Operator::over, Integer(1), result, arithmetic);
      if (stays_whole(result.bits(), arithmetic)) return result;
      return as_matrix(result, arithmetic, "a power");
    }
  }
  if (!is<Zero>(base)) return like(base, power(operand(base, arithmetic), exponent));
  const Zero square = shape_of_sum(shape_of(base), shape_of(transposed_value(base, arithmetic)));
  if (exponent.sign() > 0) return zero_of(square);
  Matrix result = power(as_matrix_or_zero(square, arithmetic, "the base"), exponent);
  return square.has_shape() ? Value(std::move(result)) : Identity{std::move(result), Identity::Alone::number};
}

Value magnitude(const Value& value, const Arithmetic& arithmetic) {
  if (is<Integer>(value)) return abs(std::get<Integer>(value));
  if (is<Zero>(value)) return value;
  return like(value, arithmetic.absolute(operand(value, arithmetic).formed()));
}

std::pair<Matrix, Matrix> aligned(const Value& left, const Value& right, const Arithmetic& arithmetic) {
  const auto shapeless = [](const Value& value) {
    return is<Integer>(value) && is_zero(std::get<Integer>(value)) ? Value(Zero{}) : value;
  };
  return shaped_alike(shapeless(left), shapeless(right), arithmetic);
}

Matrix assembled(const std::vector<std::vector<Value>>& rows, const Arithmetic& arithmetic) {
  const bool has_neighbour = std::any_of(
      rows.begin(), rows.end(), [](const auto& row) { return !std::all_of(row.begin(), row.end(), adapts); });
  std::vector<Matrix> strips;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::vector<Matrix> blocks;
    for (std::size_t j = 0; j < rows[i].size(); ++j) {
      const Extent size = is<Identity>(rows[i][j]) ? size_for_identity(rows, i, j, arithmetic) : 1;
      blocks.push_back(has_neighbour ? fitted(rows[i][j], arithmetic, size, size, "an entry")
                                     : as_matrix(rows[i][j], arithmetic, "an entry"));
    }
    strips.push_back(hcat(blocks));
  }
  return vcat(strips);
}

Matrix indexed(const Matrix& x, const std::vector<std::optional<Value>>& indices) {
  if (indices.size() == 2)
    return block(x, span_of(indices[0], x.rows(), x), span_of(indices[1], x.cols(), x));
  if (indices.size() > 2) throw Invalid("a matrix has two indices");
  if (x.cols() == 1) return block(x, span_of(indices[0], x.rows(), x), {0, 1});
  if (x.rows() == 1) return block(x, {0, 1}, span_of(indices[0], x.cols(), x));
  throw Invalid(
      "languages read X[i] differently for a matrix; write X[i, :] for a row, X[:, i] for a column or "
      "vec(X)[i]");
}

}  // namespace parseval
