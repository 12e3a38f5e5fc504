#include "checks/evaluate/zero.hpp"

#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Size = std::optional<Extent>;

bool is_scalar(const Zero& shape) { return shape.has_shape() && shape.may_be_scalar(); }

Size one_of(Size left, Size right) {
  if (left && right && left != right) throw Invalid("the terms of this empty sum do not fit its neighbour");
  return left ? left : right;
}

}  // namespace

Zero shape_of(const Value& value) {
  if (const auto* matrix = std::get_if<Matrix>(&value)) return {matrix->height(), matrix->width()};
  if (const auto* zero = std::get_if<Zero>(&value)) return *zero;
  return std::holds_alternative<Integer>(value) ? Zero{1, 1} : Zero{};
}

Zero shape_of_sum(const Zero& left, const Zero& right) {
  return {one_of(left.rows, right.rows), one_of(left.cols, right.cols)};
}

// A factor that may be a scalar may leave the other's size standing, or put its own in that place.
Zero shape_of_product(const Zero& left, const Zero& right) {
  if (is_scalar(left)) return right;
  if (is_scalar(right)) return left;
  if (!left.may_be_scalar() && !right.may_be_scalar()) one_of(left.cols, right.rows);
  return {!left.may_be_scalar() || left.rows == right.rows ? left.rows : Size(),
          !right.may_be_scalar() || left.cols == right.cols ? right.cols : Size()};
}

Value zero_of(const Zero& shape) { return is_scalar(shape) ? Value(Integer()) : Value(shape); }

}  // namespace parseval
