#include "parseval/kernels/integer/short_primes.hpp"

#include <flint/ulong_extras.h>

#include <cmath>

namespace parseval {

template class BlockedLu<double, ShortPrime>;

ShortPrime ShortPrime::below(Index bound) {
  while (n_is_prime(--bound) == 0) {
  }
  return ShortPrime(bound);
}

// An entry takes one product for each column before it is reduced, and (p/2 + 1)² · (columns + 1) < 2⁵².
ShortPrime ShortPrime::first_for(Index columns) {
  constexpr Index fewest = 128;  // It keeps every prime below 2²⁴.
  return below(static_cast<Index>(0x1p27 / std::sqrt(std::max(columns, fewest) + 2)));
}

std::optional<ShortPrime> ShortPrime::next() const {
  constexpr Index least = 1000;
  return value() > least ? std::optional(below(value())) : std::nullopt;
}

double ShortPrime::reciprocal(double x) const {
  return times(static_cast<double>(n_invmod(static_cast<ulong>(x < 0 ? x + prime_ : x), value())), 1);
}

double ShortPrime::of(const Integer& x) const {
  constexpr Index fits = Index{1} << 52;
  const Index word = x.small().value_or(fits);
  return times(
      static_cast<double>(std::abs(word) < fits ? word : static_cast<Index>(fmpz_fdiv_ui(x.raw(), value()))),
      1);
}

Grid<double> ShortPrime::of(const Grid<Integer>& x) const {
  auto residues = Grid<double>::zeros(x.rows, x.cols);
  x.for_each(
      [&, prime = *this](Index i, Index j, const Integer& value) { residues(i, j) = prime.of(value); });
  return residues;
}

bool products_fit_a_double(Index left_bits, Index right_bits, Index count) {
  return left_bits + right_bits + static_cast<Index>(std::bit_width<std::uint64_t>(count)) <= 53;
}

Grid<double> as_doubles(const Grid<Integer>& x) {
  auto result = Grid<double>::unset(x.rows, x.cols);
  std::transform(x.values.begin(), x.values.end(), result.values.begin(),
                 [](const Integer& value) { return static_cast<double>(*value.small()); });
  return result;
}

Grid<Integer> as_integers(const Grid<double>& x) {
  auto result = Grid<Integer>::unset(x.rows, x.cols);
  for (Index at = 0; at < x.stored(); ++at) *result.values[at].raw() = static_cast<Index>(x.values[at]);
  return result;
}

}  // namespace parseval
