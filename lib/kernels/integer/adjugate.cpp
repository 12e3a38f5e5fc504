#include "parseval/kernels/integer/adjugate.hpp"

#include "parseval/kernels/integer/short_primes.hpp"
#include "parseval/kernels/integer/weighted_sum.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

/// The adjugate modulo a prime, row by row, and last the determinant. A float holds such a residue.
struct ModularAdjugate {
  ShortPrime prime;
  std::vector<float> residues{};  ///< None if the prime divides the determinant.

  void compute(const Grid<Integer>& x) {
    const ShortLu factors(prime.of(x), prime);
    if (!factors.has_full_rank()) return;
    const double determinant = factors.determinant();
    auto multiple = Grid<double>::zeros(x.rows, x.rows);
    for (Index i = 0; i < x.rows; ++i) multiple(i, i) = determinant;
    const Grid<double> adjugate = factors.solve(multiple);
    residues.reserve(adjugate.stored() + 1);
    residues.assign(adjugate.values.begin(), adjugate.values.end());
    residues.push_back(static_cast<float>(determinant));
  }
};

/// For an even count of primes whose product is past Hadamard's bound; none if there are not so many.
std::vector<ModularAdjugate> enough_adjugates(const Grid<Integer>& x) {
  const Index needed = hadamard_bits(x);
  std::vector<ModularAdjugate> images;
  std::optional prime = ShortPrime::first_for(x.cols);
  for (;;) {
    const Index known = std::ssize(images);
    Integer all = 1;
    for (const ModularAdjugate& image : images) all = all * image.prime.value();
    for (; all.bits() <= needed || images.size() % 2 != 0; prime = prime->next()) {
      if (!prime) return {};
      all = all * images.emplace_back(ModularAdjugate{*prime}).prime.value();
    }
    const Index fresh = std::ssize(images) - known;
    if (fresh == 0) return images;
    parallel_for(fresh, static_cast<double>(fresh * x.stored() * x.rows),
                 [&](Index k) { images[known + k].compute(x); });
    std::erase_if(images, [](const ModularAdjugate& image) { return image.residues.empty(); });
  }
}

}  // namespace

// With M the product of the primes, a number is Σ (its residue · (M/p)⁻¹ mod p) · M/p, modulo M. Two primes
// share a word.
std::optional<IntegerQuotient> inverse_through_primes(const Grid<Integer>& x) {
  const std::vector<ModularAdjugate> images = enough_adjugates(x);
  if (images.empty()) return std::nullopt;
  Integer all = 1;
  for (const ModularAdjugate& image : images) all = all * image.prime.value();
  std::vector<double> factors;
  std::vector<Integer> bases;
  for (std::size_t k = 0; k < images.size(); ++k) {
    const ShortPrime& prime = images[k].prime;
    const Integer others = divide_exactly(all, prime.value());
    factors.push_back(prime.reciprocal(prime.of(others)));
    if (k % 2 == 1) bases.push_back(divide_exactly(others, images[k - 1].prime.value()));
  }

  const Index count = x.rows * x.rows + 1;
  const Index words = std::ssize(bases);
  Grid<Integer> adjugate{x.rows, x.rows, Grid<Integer>::Values(count), {}, {}};
  parallel_for(x.rows + 1, static_cast<double>(count * words * words), [&](Index i) {
    WeightedSum sum(all.bits());
    const Index first = i * x.rows;
    auto weights = Grid<double>::zeros(words, std::min(x.rows, count - first));
    for (Index k = 0; k < 2 * words; ++k) {
      const ShortPrime prime = images[k].prime;
      const auto partner = static_cast<double>(images[k ^ 1].prime.value());
      for (Index j = 0; j < weights.cols; ++j)
        weights(k / 2, j) += prime.times(images[k].residues[first + j], factors[k]) * partner;
    }
    for (Index j = 0; j < weights.cols; ++j) {
      for (Index k = 0; k < words; ++k) sum.add(static_cast<Index>(weights(k, j)), bases[k]);
      adjugate.values[first + j] = Integer::from(fmpz_smod, sum.take().raw(), all.raw());
    }
  });
  Integer determinant = std::move(adjugate.values.back());
  adjugate.values.pop_back();
  return IntegerQuotient{std::move(adjugate), std::move(determinant)};
}

}  // namespace parseval
