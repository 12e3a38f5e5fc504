#include "parseval/matrix/generators.hpp"

#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/wide_float.hpp"

namespace parseval {
namespace {

/// Kinderman and Monahan: for (u, v) uniform in u² ≤ exp(−(v/u)²/2), v/u is normal. Only correctly
/// rounded operations are used, so every machine draws the same numbers.
double draw_normal(Random& random) {
  const auto uniform = [&] { return static_cast<double>((random.next() >> 11) + 1) * 0x1p-53; };
  for (;;) {
    const double u = uniform();
    const double x = 1.7156 * (uniform() - 0.5) / u;
    if (x * x <= 5 - 5.1362 * u) return x;  // These two bounds on −4 ln u spare most logarithms.
    if (x * x > 1.0370 / u + 1.4) continue;
    WideFloat::use_precision(53);
    const WideFloat logarithm = WideFloat::from(mpfr_log, WideFloat(u).raw());
    if (x * x <= -4 * mpfr_get_d(logarithm.raw(), MPFR_RNDN)) return x;
  }
}

}  // namespace

Matrix matrix_of(std::initializer_list<std::initializer_list<Rational>> rows) {
  Grid<Surd> grid{static_cast<Index>(rows.size()),
                  rows.size() == 0 ? 0 : static_cast<Index>(rows.begin()->size()),
                  {},
                  {},
                  {}};
  for (const auto& row : rows) {
    if (static_cast<Index>(row.size()) != grid.cols) throw Invalid("the rows of a matrix differ in length");
    grid.values.insert(grid.values.end(), row.begin(), row.end());
  }
  return exact_matrix(std::move(grid));
}

Matrix filled(Index rows, Index cols, Index value) {
  if (value == 0) return exact_matrix(GridBuilder<Integer>(rows, cols, 0).finish());
  return exact_matrix(Grid<Integer>::filled(rows, cols, value));
}

Matrix unit_vector(Index size, Index at) {
  if (at < 0 || at >= size)
    throw Invalid("a unit vector of length " + std::to_string(size) + " has no entry " +
                  std::to_string(at + 1));
  auto grid = Grid<Integer>::zeros(size, 1);
  grid(at, 0) = 1;
  return exact_matrix(std::move(grid));
}

Matrix tridiagonal(Index size, const Integer& below, const Integer& on, const Integer& above) {
  GridBuilder<Integer> grid(size, size,
                            (is_zero(below) && is_zero(above) ? 1.0 : 3.0) * static_cast<double>(size));
  for (Index i = 0; i < size; ++i) {
    if (i > 0) grid.put(i, i - 1, below);
    grid.put(i, i, on);
    if (i + 1 < size) grid.put(i, i + 1, above);
  }
  return exact_matrix(grid.finish());
}

Matrix poisson2d(Index side) {
  require_within_limits(side, side, 0);
  const Index size = side * side;
  GridBuilder<Integer> grid(size, size, 5.0 * static_cast<double>(size));
  for (Index i = 0; i < size; ++i) {
    if (i >= side) grid.put(i, i - side, -1);
    if (i % side > 0) grid.put(i, i - 1, -1);
    grid.put(i, i, 4);
    if (i % side + 1 < side) grid.put(i, i + 1, -1);
    if (i + side < size) grid.put(i, i + side, -1);
  }
  return exact_matrix(grid.finish());
}

Matrix hilbert(Index size, const Arithmetic& arithmetic) {
  require_within_limits(size, size, static_cast<double>(size) * static_cast<double>(size));
  Integer denominator = 1;
  for (Index k = 1; k < 2 * size; ++k) denominator = lcm(denominator, k);
  auto fractions = Grid<Integer>::unset(1, std::max<Index>(2 * size - 1, 0));
  for (Index k = 0; k < fractions.cols; ++k) fractions(0, k) = divide_exactly(denominator, k + 1);
  // Numbers that do not grow are made from each different entry once.
  if (size > 0 && arithmetic.recomputable_bytes(constant(arithmetic, 1)) > 0) {
    const Matrix all = convert(exact_matrix(std::move(fractions), Rational(1, denominator)), arithmetic);
    std::vector<Matrix> rows;
    for (Index i = 0; i < size; ++i) rows.push_back(arithmetic.block(all, {0, 1}, {i, size}));
    return arithmetic.join(rows, Direction::down);
  }
  auto grid = Grid<Integer>::unset(size, size);
  for (Index i = 0; i < size; ++i) std::copy_n(&fractions(0, i), size, &grid(i, 0));
  return convert(exact_matrix(std::move(grid), Rational(1, denominator)), arithmetic);
}

Matrix symmetrizer(Index size) {
  GridBuilder<Integer> twice(size * size, size * size, 2.0 * static_cast<double>(size * size));
  for (Index at = 0; at < size * size; ++at) {
    const Index mirror = at % size * size + at / size;
    twice.put(at, std::min(at, mirror), at == mirror ? 2 : 1);
    if (at != mirror) twice.put(at, std::max(at, mirror), 1);
  }
  return exact_matrix(twice.finish(), Rational(1, 2));
}

Matrix random_integers(Index rows, Index cols, Index low, Index high, Random& random) {
  if (low > high) throw Invalid("the lower end of a random range lies above its upper end");
  auto grid = Grid<Integer>::unset(rows, cols);
  for (Integer& value : grid.values) value = random.between(low, high);
  return exact_matrix(std::move(grid));
}

Matrix random_normals(Index rows, Index cols, Random& random) {
  auto grid = Grid<Integer>::unset(rows, cols);
  for (Integer& value : grid.values) value = static_cast<Index>(draw_normal(random) * 0x1p32);
  return exact_matrix(std::move(grid), dyadic(1, -32));
}

}  // namespace parseval
