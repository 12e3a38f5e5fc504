#include "parseval/kernels/integer/solve.hpp"

#include <flint/fmpq.h>
#include <flint/nmod_mat.h>
#include <flint/ulong_extras.h>

#include "parseval/kernels/integer/adjugate.hpp"
#include "parseval/kernels/integer/flint_matrix.hpp"
#include "parseval/kernels/integer/loops.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/rational.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

/// Up to this size, fraction-free elimination beats the use of primes.
constexpr Index small_size = 12;
/// Past this size, a sparse matrix is never made dense.
constexpr Index large_size = 1500;

/// The next prime of the size at which FLINT's modular kernels are fastest.
std::uint64_t next_prime(std::uint64_t after) {
  static const std::uint64_t first = n_nextprime(std::uint64_t{1} << 59, 1);
  return after == 0 ? first : n_nextprime(after, 1);
}

void charge_elimination(const Grid<Integer>& x, double right_sides) {
  const auto size = static_cast<double>(std::min(x.rows, x.cols));
  const double words = size * static_cast<double>(longest_bits(x) + 4) / 60 + 1;
  charge(words * (x.stored() * size + (x.stored() + words * size) * right_sides));
}

Grid<Residue> reduced(const Grid<Integer>& x, std::uint64_t prime) {
  Residue::use_prime(prime);
  return map_nonzeros(x, [](Index, Index, const Integer& value) { return Residue(value); });
}

Elimination<Rational> eliminate_in_fractions(const Grid<Integer>& x, Pivoting pivoting) {
  return {map_nonzeros(x, [](Index, Index, const Integer& value) { return Rational(value); }), pivoting,
          2000};
}

bool stays_sparse(const Grid<Integer>& x) { return x.is_sparse() && std::max(x.rows, x.cols) > large_size; }

Integer determinant_through_primes(const Grid<Integer>& x) {
  const Index needed = hadamard_bits(x);
  Integer determinant;
  Integer modulus = 1;
  for (std::uint64_t prime = next_prime(0); modulus.bits() <= needed; prime = next_prime(prime)) {
    const Residue image = Elimination(reduced(x, prime), Pivoting::sparse, 2).determinant();
    add_product(determinant, modulus,
                ((image - Residue(determinant)) / Residue(modulus)).balanced());  // Garner's step
    modulus = modulus * static_cast<Index>(prime);
  }
  return determinant;
}

/// Fractions over one denominator of at most `denominator_bits` that are congruent to `images`.
std::optional<IntegerQuotient> reconstruct(const Grid<Integer>& images, const Integer& modulus,
                                           Index denominator_bits) {
  const Integer most_below = Integer(1) << denominator_bits;
  const Integer most_above = modulus >> (denominator_bits + 2);
  Integer denominator = 1;
  const auto balanced = [&](const Integer& image) {
    return Integer::from(fmpz_smod, (image * denominator).raw(), modulus.raw());
  };
  for (const Integer& image : images.values) {
    Integer residue = balanced(image);
    if (abs(residue) <= most_above) continue;
    if (residue.sign() < 0) residue = residue + modulus;
    Integer above;
    Integer below;
    if (_fmpq_reconstruct_fmpz_2(above.raw(), below.raw(), residue.raw(), modulus.raw(), most_above.raw(),
                                 most_below.raw()) == 0)
      return std::nullopt;
    denominator = denominator * below;
    if (denominator > most_below) return std::nullopt;
  }
  return IntegerQuotient{
      map_nonzeros(images, [&](Index, Index, const Integer& image) { return balanced(image); }), denominator};
}

}  // namespace

Integer integer_determinant(const Grid<Integer>& x) {
  const bool like_a_chain = x.stored() <= 3 * x.rows;
  if (x.is_sparse() && like_a_chain)
    return eliminate_in_fractions(x, Pivoting::sparse).determinant().numerator();
  if (x.is_sparse() && x.rows > 100) return determinant_through_primes(x);
  charge_elimination(x, 0);
  return Integer::from(fmpz_mat_det, FlintMatrix(x).raw());
}

std::vector<Integer> characteristic_polynomial(const Grid<Integer>& x) {
  charge_elimination(x, static_cast<double>(x.rows));
  std::vector<Integer> coefficients(x.rows + 1);
  static_assert(sizeof(Integer) == sizeof(fmpz));
  _fmpz_mat_charpoly(coefficients.front().raw(), FlintMatrix(x).raw());
  return coefficients;
}

Index rank_modulo(const Grid<Integer>& x, std::uint64_t prime) {
  if (x.is_sparse()) return Elimination(reduced(x, prime), Pivoting::sparse, 2).rank();
  charge(static_cast<double>(x.stored()) * static_cast<double>(std::min(x.rows, x.cols)));
  FlintMatrix matrix(x);
  nmod_mat_t image;
  nmod_mat_init(image, x.rows, x.cols, prime);
  fmpz_mat_get_nmod_mat(image, matrix.raw());
  const Index rank = nmod_mat_rank(image);
  nmod_mat_clear(image);
  return rank;
}

Index integer_rank(const Grid<Integer>& x) {
  const Index full = std::min(x.rows, x.cols);
  if (full > small_size && rank_modulo(x, next_prime(0)) == full) return full;
  if (stays_sparse(x)) return eliminate_in_fractions(x, Pivoting::sparse).rank();
  charge_elimination(x, 0);
  return fmpz_mat_rank(FlintMatrix(x).raw());
}

std::vector<Index> integer_independent_rows(const Grid<Integer>& x) {
  charge_elimination(x, 0);
  FlintMatrix echelon(x.cols, x.rows);
  Integer denominator;
  const Index rank = fmpz_mat_rref(echelon.raw(), denominator.raw(), FlintMatrix(transposed(x)).raw());
  std::vector<Index> rows;
  for (Index k = 0, at = 0; k < rank; ++k) {
    while (fmpz_is_zero(fmpz_mat_entry(echelon.raw(), k, at)) != 0) ++at;
    rows.push_back(at);
  }
  return rows;
}

namespace {

/// Nothing unless the matrix is diagonal and regular, and the common denominator of its inverse is short.
std::optional<IntegerQuotient> inverse_of_diagonal(const Grid<Integer>& a) {
  Index on_diagonal = 0;
  a.for_each([&](Index i, Index j, const Integer&) { on_diagonal += i == j ? 1 : -a.rows; });
  if (on_diagonal != a.rows) return std::nullopt;
  constexpr Index most_bits_in_all = Index{1} << 27;
  Integer common = 1;
  for (Index i = 0; i < a.rows; ++i) {
    common = lcm(common, a.at(i, i));
    if (common.bits() * a.rows > most_bits_in_all) return std::nullopt;
  }
  charge(a.rows * product_cost(common.bits(), longest_bits(a)));
  return IntegerQuotient{
      map_nonzeros(a, [&](Index, Index, const Integer& value) { return divide_exactly(common, value); }),
      common};
}

}  // namespace

IntegerSolver::IntegerSolver(std::shared_ptr<const Grid<Integer>> matrix) : matrix_(std::move(matrix)) {
  const Grid<Integer>& a = *matrix_;
  if (a.is_sparse()) {
    if ((diagonal_inverse_ = inverse_of_diagonal(a))) return;
    sparse_factors_.emplace(reduced(a, prime_ = next_prime(0)), Pivoting::sparse, 2);
    if (sparse_factors_->rank() == a.rows) return;
  }
  if (integer_rank(a) < a.rows) throw Undefined("the matrix is singular");
  while (sparse_factors_ && sparse_factors_->rank() < a.rows) {
    sparse_factors_.emplace(reduced(a, prime_ = next_prime(prime_)), Pivoting::sparse, 2);
  }
}

IntegerQuotient IntegerSolver::solve(const Grid<Integer>& right_side) const {
  if (diagonal_inverse_)
    return {integer_product(diagonal_inverse_->numerators, right_side), diagonal_inverse_->denominator};
  if (sparse_factors_) return lift(right_side);
  charge_elimination(*matrix_, static_cast<double>(right_side.cols));
  FlintMatrix solution(right_side.rows, right_side.cols);
  Integer denominator;
  fmpz_mat_solve(solution.raw(), denominator.raw(), FlintMatrix(*matrix_).raw(),
                 FlintMatrix(right_side).raw());
  return {solution.release(), std::move(denominator)};
}

IntegerQuotient IntegerSolver::inverse() const {
  if (diagonal_inverse_) return *diagonal_inverse_;
  const Index size = matrix_->rows;
  // With long entries, the inverse is often far below Hadamard's bound, and FLINT's solver stops as soon as
  // it has it.
  if (!sparse_factors_ && size > small_size && longest_bits(*matrix_) < 128) {
    charge_elimination(*matrix_, static_cast<double>(size));
    if (auto result = inverse_through_primes(*matrix_)) return std::move(*result);
  }
  GridBuilder<Integer> identity(size, size, static_cast<double>(size));
  for (Index i = 0; i < size; ++i) identity.put(i, i, 1);
  return solve(identity.finish());
}

// Dixon's method finds the solution digit by digit in base p, keeping B = A·X + pᵏ·rest.
IntegerQuotient IntegerSolver::lift(const Grid<Integer>& right_side) const {
  const Integer prime = static_cast<Index>(prime_);
  const Index given_bits = longest_bits(right_side);
  Grid<Integer> rest = right_side;
  auto images = Grid<Integer>::zeros(rest.rows, rest.cols);
  Integer modulus = 1;
  for (Index spare_bits = 32; longest_bits(rest) > 0;) {
    const Grid<Integer> digits =
        map_nonzeros(sparse_factors_->solve(reduced(rest, prime_)),
                     [](Index, Index, Residue digit) { return Integer(digit.balanced()); });
    charge(images.stored() * product_cost(modulus.bits(), 64));
    digits.for_each(
        [&](Index i, Index j, const Integer& digit) { add_product(images(i, j), modulus, digit); });
    rest = zip(rest, integer_product(*matrix_, digits),
               [&](const Integer& a, const Integer& b) { return divide_exactly(a - b, prime); });
    modulus = modulus * prime;
    if (modulus.bits() < given_bits + spare_bits) continue;
    spare_bits = modulus.bits() - given_bits;
    if (auto guess = reconstruct(images, modulus, spare_bits / 2 - 4)) {
      if (longest_bits(combination(1, integer_product(*matrix_, guess->numerators), -guess->denominator,
                                   right_side)) == 0)
        return std::move(*guess);
    }
    spare_bits += spare_bits / 3;
  }
  return {std::move(images), 1};
}

}  // namespace parseval
