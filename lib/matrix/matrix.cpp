#include "parseval/matrix/matrix.hpp"

#include <fmt/format.h>

#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

const Arithmetic& shared_arithmetic(const Matrix& x, const Matrix& y) {
  if (&x.arithmetic() != &y.arithmetic()) {
    throw Invalid(fmt::format("cannot mix {} and {} matrices; convert one", x.arithmetic().name(),
                              y.arithmetic().name()));
  }
  return x.arithmetic();
}

void require_scalar(const Matrix& x, std::string_view name) {
  if (!x.is_scalar()) throw Invalid(fmt::format("{} must be a scalar, but it is {}", name, x.shape()));
}

Matrix scaled_by(const Matrix& scalar, const Matrix& x) {
  const Implicit* implicit = x.storage().implicit();
  if (implicit != nullptr && !x.is_scalar()) return implicit->multiple(scalar.formed(), x);
  return x.arithmetic().scale(scalar.formed(), x.formed());
}

}  // namespace

Matrix Matrix::operator()(Index row, Index col) const { return block(*this, {row, 1}, {col, 1}); }

Matrix operator+(const Matrix& x, const Matrix& y) {
  require_same_shape(x, y, "add");
  return shared_arithmetic(x, y).add(x.formed(), y.formed());
}

Matrix operator-(const Matrix& x, const Matrix& y) {
  require_same_shape(x, y, "subtract");
  return x + -y.formed();
}

Matrix operator-(const Matrix& x) { return x.arithmetic().negate(x.formed()); }

Matrix operator*(const Matrix& x, const Matrix& y) {
  const Arithmetic& arithmetic = shared_arithmetic(x, y);
  if (x.is_scalar()) return scaled_by(x, y);
  if (y.is_scalar()) return scaled_by(y, x);
  if (x.width() != y.height())
    throw Invalid(fmt::format("cannot multiply a {} matrix by a {} matrix", x.shape(), y.shape()));
  if (const Implicit* left = x.storage().implicit()) return left->times(y.formed());
  if (const Implicit* right = y.storage().implicit()) return right->after(x);
  return arithmetic.multiply(x, y);
}

Matrix operator*(const Rational& factor, const Matrix& x) { return constant(x.arithmetic(), factor) * x; }

Matrix operator/(const Matrix& x, const Matrix& scalar) {
  require_scalar(scalar, "a divisor");
  const Arithmetic& arithmetic = shared_arithmetic(x, scalar);
  if (x.storage().implicit() != nullptr && !x.is_scalar()) return (constant(arithmetic, 1) / scalar) * x;
  return arithmetic.divide(x.formed(), scalar.formed());
}

bool operator==(const Matrix& x, const Matrix& y) { return !first_difference(x, y); }

Matrix add_multiple(Matrix x, const Matrix& factor, Matrix y) {
  require_same_shape(x, y, "add");
  require_scalar(factor, "a factor");
  shared_arithmetic(x, factor);
  const Arithmetic& arithmetic = shared_arithmetic(x, y);
  x = x.formed();
  y = y.formed();
  return arithmetic.add_multiple(std::move(x), factor.formed(), std::move(y));
}

Matrix dot(const Matrix& x, const Matrix& y) {
  if (x.height() != y.height()) return transpose(x) * y;
  return shared_arithmetic(x, y).dot(x.formed(), y.formed());
}

Matrix transpose(const Matrix& x) {
  if (const Implicit* implicit = x.storage().implicit()) return implicit->transposed(x);
  return x.arithmetic().rearrange(x, Layout::transpose);
}

Matrix diag(const Matrix& x) {
  const bool is_vector = x.height() == 1 || x.width() == 1;
  return x.arithmetic().rearrange(x.formed(), is_vector ? Layout::diagonal_matrix : Layout::diagonal_of);
}

Matrix vec(const Matrix& x) { return x.arithmetic().rearrange(x.formed(), Layout::stack_columns); }

Matrix block(const Matrix& x, Span rows, Span cols) {
  const auto fits = [](Span span, Index size) {
    return span.first >= 0 && span.count >= 0 && span.first + span.count <= size;
  };
  const Arithmetic& arithmetic = x.arithmetic();
  if (!fits(rows, x.rows()) || !fits(cols, x.cols())) {
    throw Invalid(fmt::format("an index lies outside a {} matrix", x.shape()));
  }
  const Implicit* implicit = x.storage().implicit();
  if (implicit == nullptr || implicit->cheap_to_form()) return arithmetic.block(x.formed(), rows, cols);
  const Matrix wanted_columns = x * block(identity(arithmetic, x.cols()), {0, x.cols()}, cols);
  return arithmetic.block(wanted_columns, rows, {0, cols.count});
}

Matrix restrict_to(const Matrix& x, Region region) { return x.arithmetic().restrict_to(x.formed(), region); }

Matrix join(const std::vector<Matrix>& parts, Direction direction) {
  if (parts.empty()) throw Invalid("there is nothing to concatenate");
  const Matrix& first = parts.front();
  if (parts.size() == 1) return first;
  const bool across = direction == Direction::across;
  std::vector<Matrix> formed;
  formed.reserve(parts.size());
  for (const Matrix& part : parts) {
    shared_arithmetic(first, part);
    if (across ? part.height() != first.height() : part.width() != first.width()) {
      throw Invalid(fmt::format("cannot put a {} block {} a {} block", part.shape(),
                                across ? "beside" : "below", first.shape()));
    }
    formed.push_back(part.formed());
  }
  return first.arithmetic().join(formed, direction);
}

Matrix kron(const Matrix& x, const Matrix& y) { return shared_arithmetic(x, y).kron(x.formed(), y.formed()); }

Matrix trace(const Matrix& x) {
  require_square(x, "the argument of trace");
  return x.is_scalar() ? x : x.arithmetic().trace(x.formed());
}

Matrix Arithmetic::trace(const Matrix& x) const {
  return parseval::dot(convert(exact_matrix(Grid<Integer>::filled(x.rows(), 1, 1)), *this), diag(x));
}

Matrix Arithmetic::size_as_number(Extent size) const { return constant(*this, Rational(size.count())); }

Matrix trace_of_product(const Matrix& x, const Matrix& y) {
  if (x.height() == y.width() && x.width() == y.height()) {
    if (const Implicit* right = y.storage().implicit()) return right->trace_after(x);
    if (const Implicit* left = x.storage().implicit()) return left->trace_after(y);
  }
  return trace(x * y);
}

std::optional<Position> first_difference(const Matrix& x, const Matrix& y) {
  require_same_shape(x, y, "compare");
  return shared_arithmetic(x, y).first_difference(x.formed(), y.formed());
}

bool is_zero(const Matrix& x) {
  return x.arithmetic().settle(x.arithmetic().is_zero(x.formed()), "whether two values are equal");
}

int sign(const Matrix& scalar) {
  require_scalar(scalar, "a number with a sign");
  const Sign found = scalar.arithmetic().sign(scalar.formed());
  if (found == Sign::cannot_tell) scalar.arithmetic().cannot("order");
  return found == Sign::zero ? 0 : found == Sign::positive ? 1 : -1;
}

Matrix sqrt(const Matrix& scalar) {
  require_scalar(scalar, "the argument of sqrt");
  return scalar.arithmetic().sqrt(scalar.formed());
}

Matrix constant(const Arithmetic& arithmetic, const Surd& value) {
  return arithmetic.from_exact(exact_scalar(value));
}
Matrix zeros(const Arithmetic& arithmetic, Extent rows, Extent cols) { return arithmetic.zeros(rows, cols); }
Matrix identity(const Arithmetic& arithmetic, Extent size) { return arithmetic.identity(size); }

Matrix convert(const Matrix& x, const Arithmetic& arithmetic) {
  if (&x.arithmetic() == &arithmetic) return x;
  return arithmetic.from_exact(x.arithmetic().to_exact(x.formed()));
}

Surd value_of(const Matrix& scalar) {
  require_scalar(scalar, "this value");
  return exact_entry(scalar.arithmetic().to_exact(scalar.formed()), 0, 0);
}

std::string describe(const Matrix& scalar) {
  try {
    return scalar.arithmetic().brief(value_of(scalar));
  } catch (const NotFinite&) {
    return "not finite";
  }
}

Index recomputable_bytes(const Matrix& x) {
  return x.is_scalar() || x.storage().implicit() != nullptr ? 0 : x.arithmetic().recomputable_bytes(x);
}

void require_same_shape(const Matrix& x, const Matrix& y, std::string_view action) {
  if (x.height() == y.height() && x.width() == y.width()) return;
  const bool broadcast = x.is_scalar() || y.is_scalar();
  throw Invalid(fmt::format("cannot {} a {} and a {} matrix{}", action, x.shape(), y.shape(),
                            broadcast ? ": nothing is broadcast, so write c * I or c * ones(m, n)" : ""));
}

void require_square(const Matrix& x, std::string_view name) {
  if (!x.is_square()) throw Invalid(fmt::format("{} must be square, but it is {}", name, x.shape()));
}

void require_shape(const Matrix& x, Extent rows, Extent cols, std::string_view name) {
  if (x.height() == rows && x.width() == cols) return;
  throw Invalid(fmt::format("{} must be {}×{}, but it is {}", name, rows.text(), cols.text(), x.shape()));
}

}  // namespace parseval
