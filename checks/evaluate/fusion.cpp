#include "checks/evaluate/fusion.hpp"

#include "checks/evaluate/operators.hpp"

namespace parseval {
namespace {

const Matrix* long_matrix(const Operand& operand) {
  const auto* matrix = std::get_if<Matrix>(&operand.value);
  return matrix != nullptr && is_long(*matrix) ? matrix : nullptr;
}

bool is_plain(const Operand& operand) { return !operand.factor && !operand.is_transposed; }

/// `scaled` is long; the result goes to `left`.
bool fuse_multiple(Operand& left, const Operand& scalar, const Operand& scaled) {
  const auto* matrix = std::get_if<Matrix>(&scalar.value);
  const bool is_number =
      matrix != nullptr ? matrix->is_scalar() : std::holds_alternative<Integer>(scalar.value);
  if (!is_number || !is_plain(scaled)) return false;
  left = {scaled.value,
          as_matrix(scalar.value, std::get<Matrix>(scaled.value).arithmetic(), "a factor").formed()};
  return true;
}

bool fuse_product(Operand& left, const Matrix& x, const Operand& right, const Matrix& y) {
  if (!is_plain(right)) return false;
  const Arithmetic& arithmetic = x.arithmetic();
  if (left.is_transposed && x.rows() == y.rows() && y.cols() == 1) {
    left = {dot(x, y)};
  } else if (left.is_transposed && x.rows() == y.rows() && y.is_square()) {
    left = {arithmetic.row_times(x, y), {}, true};
  } else if (left.factor && x.cols() == y.rows() && y.cols() == 1) {
    left = {arithmetic.multiple_times(left.factor, x, y)};
  } else {
    return false;
  }
  return true;
}

void fuse_sum(Operand& left, Operator op, Operand& right) {
  const bool left_is_scaled = op == Operator::plus && !right.factor;
  Operand& scaled = left_is_scaled ? left : right;
  Matrix y = std::get<Matrix>(std::move(scaled.value));
  const Matrix factor = scaled.factor ? scaled.factor : constant(y.arithmetic(), 1);
  Matrix x = std::get<Matrix>(std::move((left_is_scaled ? right : left).formed()));
  left = {add_multiple(std::move(x), op == Operator::plus ? factor : -factor, std::move(y))};
}

}  // namespace

Value& Operand::formed() {
  if (factor) value = std::exchange(factor, {}) * std::get<Matrix>(value);
  if (std::exchange(is_transposed, false)) value = transpose(std::get<Matrix>(value));
  return value;
}

Operand transposed_operand(Value value, const Arithmetic& arithmetic) {
  const auto* matrix = std::get_if<Matrix>(&value);
  if (matrix != nullptr && matrix->width() == 1 && is_long(*matrix)) return {std::move(value), {}, true};
  return {transposed_value(value, arithmetic)};
}

bool fuse(Operand& left, Operator op, Operand& right) {
  const Matrix* const x = long_matrix(left);
  const Matrix* const y = long_matrix(right);
  if (x == nullptr && y == nullptr) return false;
  if (op == Operator::times) {
    if (x != nullptr && y != nullptr) return fuse_product(left, *x, right, *y);
    return x != nullptr ? fuse_multiple(left, right, left) : fuse_multiple(left, left, right);
  }
  const bool like_columns = x != nullptr && y != nullptr && x->cols() == 1 && y->cols() == 1 &&
                            x->rows() == y->rows() && !left.is_transposed && !right.is_transposed;
  if (!like_columns || (op != Operator::plus && op != Operator::minus)) return false;
  fuse_sum(left, op, right);
  return true;
}

}  // namespace parseval
