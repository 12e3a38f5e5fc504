#include "parseval/kernels/integer/solve.hpp"

#include <flint/nmod_mat.h>
#include <flint/ulong_extras.h>

#include "parseval/kernels/elimination.hpp"
#include "parseval/kernels/integer/adjugate.hpp"
#include "parseval/kernels/integer/flint_matrix.hpp"
#include "parseval/kernels/integer/lifting.hpp"
#include "parseval/kernels/integer/loops.hpp"
#include "parseval/kernels/integer/short_primes.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/random.hpp"
#include "parseval/numbers/rational.hpp"
#include "parseval/numbers/residue.hpp"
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

/// A number from its residues, by Garner's steps.
struct Remainders {
  void include(const Integer& residue, std::uint64_t prime) {
    Residue::use_prime(prime);
    add_product(value, modulus, ((Residue(residue) - Residue(value)) / Residue(modulus)).balanced());
    modulus = modulus * static_cast<Index>(prime);
  }
  Integer value;
  Integer modulus = 1;
};

Integer sparse_determinant(const Grid<Integer>& x) {
  const Index needed = hadamard_bits(x);
  Remainders determinant;
  for (std::uint64_t prime = next_prime(0); determinant.modulus.bits() <= needed; prime = next_prime(prime))
    determinant.include(Elimination(reduced(x, prime), Pivoting::sparse, 2).determinant().balanced(), prime);
  return determinant.value;
}

Lifting sparse_lifting(const Grid<Integer>& x, Elimination<Residue> factors, std::uint64_t prime) {
  return {static_cast<Index>(prime),
          [prime, factors = std::move(factors)](const Grid<Integer>& rest) {
            return map_nonzeros(factors.solve(reduced(rest, prime)),
                                [](Index, Index, Residue digit) { return Integer(digit.balanced()); });
          },
          [&x](const Grid<Integer>& digits) { return integer_product(x, digits); }};
}

/// Nothing if the matrix is small, has long entries, or is singular modulo the first prime.
std::optional<Lifting> dense_lifting(const Grid<Integer>& x) {
  constexpr Index repays_lifting = 32;
  if (x.is_sparse() || x.rows < repays_lifting) return std::nullopt;
  const ShortPrime prime = ShortPrime::first_for(x.cols);
  if (!products_fit_a_double(longest_bits(x), Integer(prime.value() / 2 + 1).bits(), x.cols))
    return std::nullopt;
  charge(static_cast<double>(x.stored()) * static_cast<double>(x.rows));
  ShortLu factors(prime.of(x), prime);
  if (!factors.has_full_rank()) return std::nullopt;
  return Lifting{prime.value(),
                 [prime, factors = std::move(factors)](const Grid<Integer>& rest) {
                   charge(static_cast<double>(rest.rows * rest.rows * rest.cols));
                   return as_integers(factors.solve(prime.of(rest)));
                 },
                 [floats = as_doubles(x)](const Grid<Integer>& digits) {
                   return as_integers(product(floats, as_doubles(digits)));
                 }};
}

/// The least denominator of a solution divides the determinant, and for a random right side it is most of it.
/// So few primes are needed for the rest (Abbott, Bronstein and Mulders).
Integer lifted_determinant(const Grid<Integer>& x, const Lifting& lifting) {
  Random random(1);
  auto right_side = Grid<Integer>::unset(x.rows, 1);
  for (Integer& value : right_side.values) value = random.between(-1000, 1000);
  IntegerQuotient solution = lift(x, lifting, right_side);
  const Integer divisor = Rational(remove_content(solution.numerators), solution.denominator).denominator();
  const Index needed = hadamard_bits(x) - divisor.bits() + 1;
  Remainders rest;
  for (auto prime = ShortPrime::first_for(x.cols); rest.modulus.bits() <= needed;
       prime = prime.next().value()) {
    if (prime.of(divisor) == 0) continue;
    charge(static_cast<double>(x.stored()) * static_cast<double>(x.rows));
    const ShortLu factors(prime.of(x), prime);
    const double image =
        factors.has_full_rank() ? prime.division_by(prime.of(divisor))(factors.determinant()) : 0;
    rest.include(static_cast<Index>(image), prime.value());
  }
  return rest.value * divisor;
}

bool has_full_rank_modulo_a_prime(const Grid<Integer>& x) {
  if (x.is_sparse()) return rank_modulo(x, next_prime(0)) == std::min(x.rows, x.cols);
  const ShortPrime prime = ShortPrime::first_for(std::min(x.rows, x.cols));
  charge(static_cast<double>(x.stored()) * static_cast<double>(std::min(x.rows, x.cols)));
  return ShortLu(x.rows < x.cols ? transposed(prime.of(x)) : prime.of(x), prime).has_full_rank();
}

}  // namespace

Integer integer_determinant(const Grid<Integer>& x) {
  const bool like_a_chain = x.stored() <= 3 * x.rows;
  if (x.is_sparse() && like_a_chain)
    return eliminate_in_fractions(x, Pivoting::sparse).determinant().numerator();
  if (x.is_sparse() && x.rows > 100) return sparse_determinant(x);
  if (const auto lifting = dense_lifting(x)) return lifted_determinant(x, *lifting);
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
  if (full > small_size && has_full_rank_modulo_a_prime(x)) return full;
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
  if (a.is_sparse() && (diagonal_inverse_ = inverse_of_diagonal(a))) return;
  auto try_a_prime = [&, prime = std::uint64_t{0}]() mutable {
    Elimination factors(reduced(a, prime = next_prime(prime)), Pivoting::sparse, 2);
    if (factors.rank() == a.rows) lifting_ = sparse_lifting(a, std::move(factors), prime);
  };
  if (a.is_sparse()) {
    try_a_prime();
  } else {
    lifting_ = dense_lifting(a);
  }
  if (!lifting_ && integer_rank(a) < a.rows) throw Undefined("the matrix is singular");
  while (a.is_sparse() && !lifting_) try_a_prime();
}

IntegerQuotient IntegerSolver::solve(const Grid<Integer>& right_side) const {
  if (diagonal_inverse_)
    return {integer_product(diagonal_inverse_->numerators, right_side), diagonal_inverse_->denominator};
  if (lifting_) return lift(*matrix_, *lifting_, right_side);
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
  if (!matrix_->is_sparse() && size > small_size && longest_bits(*matrix_) < 128) {
    charge_elimination(*matrix_, static_cast<double>(size));
    if (auto result = inverse_through_primes(*matrix_)) return std::move(*result);
  }
  GridBuilder<Integer> identity(size, size, static_cast<double>(size));
  for (Index i = 0; i < size; ++i) identity.put(i, i, 1);
  return solve(identity.finish());
}

}  // namespace parseval
