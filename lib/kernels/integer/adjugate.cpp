// Residues are doubles here. Below 2²⁰, thousands of their products add up without rounding, so the inner
// loop is a plain multiply and add that any vector unit runs, and only the pivot's row and column are
// reduced.
#include "parseval/kernels/integer/adjugate.hpp"

#include <flint/ulong_extras.h>

#include <memory>

#include "parseval/kernels/integer/weighted_sum.hpp"
#include "parseval/kernels/simd/vector_unit.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

constexpr Index largest_size = 8000;      // 8000 · 2³⁸ + 2⁵⁰ < 2⁵²
constexpr Index longest_bound = 600'000;  // The primes from 2¹⁹ to 2²⁰ have 750,000 bits together.
constexpr Index primes_in_a_word = 3;

struct Modulus {
  explicit Modulus(Index value) : prime(static_cast<double>(value)), inverse(1 / prime) {}
  /// To about −p/2..p/2. Adding and taking away 1.5 · 2⁵² rounds to a whole number.
  double reduce(double x) const { return x - prime * ((x * inverse + 0x1.8p52) - 0x1.8p52); }
  double reciprocal(double x) const {
    return reduce(
        static_cast<double>(n_invmod(static_cast<ulong>(x < 0 ? x + prime : x), static_cast<ulong>(prime))));
  }

  double prime;
  double inverse;
};

/// Gauss–Jordan in place, on rows `stride` apart. Returns the determinant; the entries are not reduced.
double invert(double* entries, Index size, Index stride, Modulus modulus) {
  std::vector<Index> swapped(size);
  double determinant = 1;
  for (Index k = 0; k < size; ++k) {
    Index from = k;
    while (from < size && modulus.reduce(entries[from * stride + k]) == 0) ++from;
    if (from == size) return 0;
    double* const pivot_row = entries + k * stride;
    if ((swapped[k] = from) != k) std::swap_ranges(pivot_row, pivot_row + size, entries + from * stride);
    const double pivot = modulus.reduce(std::exchange(pivot_row[k], 1));
    determinant = modulus.reduce(determinant * (from == k ? pivot : -pivot));
    const double scale = modulus.reciprocal(pivot);
    for (Index j = 0; j < stride; ++j) pivot_row[j] = modulus.reduce(modulus.reduce(pivot_row[j]) * scale);
    for (Index i = 0; i < size; ++i) {
      if (i == k) continue;
      double* __restrict const row = entries + i * stride;
      const double* __restrict const source = pivot_row;
      const double factor = modulus.reduce(row[k]);
      for (Index block = 0; block < stride; block += 8) {
        for (Index j = block; j < block + 8; ++j) row[j] -= factor * source[j];
      }
      row[k] = -factor * scale;
    }
  }
  for (Index k = size - 1; k >= 0; --k) {
    for (Index i = 0; i < size && swapped[k] != k; ++i)
      std::swap(entries[i * stride + k], entries[i * stride + swapped[k]]);
  }
  return determinant;
}

/// Adds one prime's share of the Chinese remainder sum to `weights`: of the adjugate, and last of the
/// determinant. `word` is the product of the primes that share these weights, and `all` that of all.
bool add_share(const Grid<Integer>& x, Index prime, Index word, const Integer& all,
               std::vector<Index>& weights) {
  const Modulus modulus(prime);
  const Index stride = (x.rows + 7) / 8 * 8;
  std::vector<double> room(x.rows * stride + 8);
  void* start = room.data();
  std::size_t space = room.size() * sizeof(double);
  auto* const entries = static_cast<double*>(std::align(64, sizeof(double), start, space));
  x.for_each([&](Index i, Index j, const Integer& value) {
    entries[i * stride + j] = static_cast<double>(
        value.bits() < 50 ? *value.small() : static_cast<Index>(fmpz_fdiv_ui(value.raw(), prime)));
  });
  const double determinant = on_vector_unit<double>([&] { return invert(entries, x.rows, stride, modulus); });
  if (determinant == 0) return false;

  const double others =
      modulus.reciprocal(static_cast<double>(fmpz_fdiv_ui(divide_exactly(all, prime).raw(), prime)));
  const double factor = modulus.reduce(determinant * others);
  const Index beside = word / prime;
  for (Index i = 0; i < x.rows; ++i) {
    for (Index j = 0; j < x.rows; ++j)
      weights[i * x.rows + j] +=
          beside * static_cast<Index>(modulus.reduce(modulus.reduce(entries[i * stride + j]) * factor));
  }
  weights.back() += beside * static_cast<Index>(factor);
  return true;
}

}  // namespace

std::optional<IntegerQuotient> inverse_through_primes(const Grid<Integer>& x) {
  if (x.rows > largest_size || x.rows * (longest_bits(x) + 7) > longest_bound) return std::nullopt;
  const Index needed = hadamard_bits(x);
  // A prime that divides the determinant spoils the round. The next round knows to leave it out.
  for (std::vector<char> unlucky(Index{1} << 20);;) {
    std::vector<Index> primes;
    Integer all = 1;
    for (Index candidate = (Index{1} << 20) - 1;
         all.bits() <= needed || primes.size() % primes_in_a_word != 0; candidate -= 2) {
      if (candidate < 1000) return std::nullopt;
      if (unlucky[candidate] == 0 && n_is_prime(candidate) != 0) all = all * primes.emplace_back(candidate);
    }
    const auto words = static_cast<Index>(primes.size()) / primes_in_a_word;
    const Index count = x.rows * x.rows + 1;
    std::vector<std::vector<Index>> weights(words);
    std::vector<Integer> bases(words);
    parallel_for(words, static_cast<double>(words * count * x.rows), [&](Index k) {
      const Index* const own = &primes[k * primes_in_a_word];
      const Index word = own[0] * own[1] * own[2];
      bases[k] = divide_exactly(all, word);
      weights[k].resize(count);
      for (Index p = 0; p < primes_in_a_word; ++p)
        unlucky[own[p]] = add_share(x, own[p], word, all, weights[k]) ? 0 : 1;
    });
    if (std::any_of(primes.begin(), primes.end(), [&](Index prime) { return unlucky[prime] != 0; })) continue;

    Grid<Integer> adjugate{x.rows, x.rows, Grid<Integer>::Values(count), {}, {}};
    parallel_for(x.rows + 1, static_cast<double>(count * words * words), [&](Index i) {
      WeightedSum sum(all.bits());
      for (Index at = i * x.rows; at < std::min(count, (i + 1) * x.rows); ++at) {
        for (Index k = 0; k < words; ++k) sum.add(weights[k][at], bases[k]);
        adjugate.values[at] = Integer::from(fmpz_smod, sum.take().raw(), all.raw());
      }
    });
    Integer determinant = std::move(adjugate.values.back());
    adjugate.values.pop_back();
    return IntegerQuotient{std::move(adjugate), std::move(determinant)};
  }
}

}  // namespace parseval
