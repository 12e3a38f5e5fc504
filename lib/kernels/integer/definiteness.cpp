#include "parseval/kernels/integer/definiteness.hpp"

#include "parseval/kernels/elimination.hpp"
#include "parseval/kernels/integer/loops.hpp"
#include "parseval/kernels/product.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/numbers/random.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

/// Binary places of the rounded factor. Each of its columns is checked to be shorter than 2, so sums of
/// their products stay below 2^102, and a row of 2^24 such sums fits two words.
constexpr Index places = 50;
constexpr Index most_rows = Index{1} << 24;

using Wide = SignedDoubleWord;

/// ⌊value · 2^bits⌋, which must fit.
Wide shifted(const Integer& value, Index bits) {
  if (const auto small = value.small(); small && bits >= 0) return Wide{*small} * (Wide{1} << bits);
  ulong high = 0;
  ulong low = 0;
  fmpz_get_signed_uiui(&high, &low, (bits >= 0 ? value << bits : value >> -bits).raw());
  return static_cast<Wide>(DoubleWord{high} << 64 | low);
}

constexpr auto unit = static_cast<double>(Index{1} << places);

/// Of the scaled matrix less σI, where the shift σ outweighs the rounding in a row.
Elimination<double> approximate_ldl(const Grid<Wide>& scaled) {
  const double shift = static_cast<double>(scaled.rows + 16) * 0x1p-48;
  const Grid<double> shifted_down = map_nonzeros(scaled, [&](Index i, Index j, Wide value) {
    return static_cast<double>(value) / (unit * unit) - (i == j ? shift : 0);
  });
  return {shifted_down, scaled.is_sparse() ? Pivoting::sparse : Pivoting::diagonal, 1};
}

/// The vector that the elimination takes to its first negative pivot, in the coordinates of the matrix
/// itself.
std::optional<Grid<Integer>> approximate_witness(const Elimination<double>& elimination,
                                                 const std::vector<Index>& shifts) {
  const auto& steps = elimination.steps();
  auto step = std::find_if(steps.begin(), steps.end(), [](const auto& one) {
    return one.pivot_column != one.source || !(one.pivot > 0);
  });
  if (step == steps.end()) return std::nullopt;
  std::vector<double> v(shifts.size());
  v[step->source] = 1;
  while (step != steps.begin()) {
    --step;
    for (const auto& entry : step->reduced) v[step->source] -= entry.value / step->pivot * v[entry.at];
  }
  const Index lowest = *std::min_element(shifts.begin(), shifts.end());
  auto witness = Grid<Integer>::zeros(static_cast<Index>(v.size()), 1);
  for (Index i = 0; i < witness.rows; ++i) {
    if (!(std::abs(v[i]) < 1e100)) return std::nullopt;
    witness(i, 0) = Integer::from(fmpz_set_d, v[i] * unit) << (shifts[i] - lowest);
  }
  return witness;
}

std::optional<Grid<Index>> approximate_factor(const Elimination<double>& elimination, Index size) {
  if (elimination.rank() < size) return std::nullopt;
  double stored = 0;
  for (const auto& step : elimination.steps()) stored += static_cast<double>(step.reduced.size() + 1);
  GridBuilder<Index> factor(size, size, stored);
  std::vector<double> squared_lengths(size);
  Index k = 0;
  for (const auto& step : elimination.steps()) {
    if (step.pivot_column != step.source || !(step.pivot > 0)) return std::nullopt;
    auto row = step.reduced;
    row.insert(std::partition_point(row.begin(), row.end(),
                                    [&](const auto& entry) { return entry.at < step.source; }),
               {step.source, step.pivot});
    const double root = std::sqrt(step.pivot);
    for (const auto& entry : row) {
      const double value = entry.value / root;
      if (!((squared_lengths[entry.at] += value * value) < 2)) return std::nullopt;
      // Cut off, the errors in a kernel matrix's factor would all have one sign, and add up.
      factor.put(k, entry.at, std::llround(value * unit));
    }
    ++k;
  }
  return factor.finish();
}

}  // namespace

// Zeros at the foot of a column are passed over, which saves two thirds on a triangle.
Grid<Wide> gram_of(const Grid<Index>& factor) {
  if (factor.is_sparse()) {
    const Grid<Wide> wide = map_nonzeros(factor, [](Index, Index, Index value) { return Wide{value}; });
    charge(multiplications(wide, wide));
    return sparse_product(transposed(wide), wide);
  }
  const Grid<Index> columns = transposed(factor);
  std::vector<Index> lengths(factor.cols);
  factor.for_each([&](Index k, Index j, Index) { lengths[j] = k + 1; });
  auto gram = Grid<Wide>::unset(factor.cols, factor.cols);
  const double cost = multiplications(factor, factor) / 6;
  charge(cost);
  parallel_for(factor.cols, cost, [&](Index i) {
    for (Index j = i; j < factor.cols; ++j) {
      Wide sum = 0;
      for (Index k = std::min(lengths[i], lengths[j]) - 1; k >= 0; --k)
        sum += Wide{columns(i, k)} * columns(j, k);
      gram(i, j) = gram(j, i) = sum;
    }
  });
  return gram;
}

FractionFreeLdl fraction_free_ldl(const Grid<Integer>& a, std::optional<Definiteness> wanted) {
  const Index size = a.rows;
  FractionFreeLdl result{Grid<Integer>::zeros(size, size), {}, {}};
  Grid<Integer>& rows = result.rows;
  a.for_each([&](Index i, Index j, const Integer& value) {
    if (j >= i) rows(i, j) = value;
  });
  Integer minor = 1;
  for (Index k = 0; k < size; ++k) {
    const Integer& pivot = rows(k, k);
    result.minors.push_back(minor);
    const bool zero_row =
        std::all_of(&rows(k, k), &rows(k, size - 1) + 1, [](const Integer& value) { return is_zero(value); });
    if (zero_row && wanted != Definiteness::definite) continue;
    if (is_zero(pivot) || (wanted && pivot.sign() < 0)) {
      result.stuck = k;
      break;
    }
    const double cost =
        2 * product_cost(pivot.bits(), pivot.bits()) * static_cast<double>((size - k) * (size - k));
    charge(cost);
    parallel_for(size - k - 1, cost, [&](Index below) {
      const Index i = k + 1 + below;
      const Integer factor = -rows(k, i);
      for (Index j = i; j < size; ++j) {
        Integer value = pivot * rows(i, j);
        add_product(value, factor, rows(k, j));
        rows(i, j) = divide_exactly(value, minor);
      }
    });
    minor = pivot;
  }
  return result;
}

RoundedEvidence rounded_evidence(const Grid<Integer>& a) {
  std::vector<Index> shifts(a.rows);  // They bring each diagonal entry just below 2^(2·places).
  for (Index i = 0; i < a.rows; ++i) {
    const Integer diagonal = a.at(i, i);
    if (diagonal.sign() < 0) {
      auto witness = Grid<Integer>::zeros(a.rows, 1);
      witness(i, 0) = 1;
      return {.witness = std::move(witness)};
    }
    shifts[i] = places - (diagonal.bits() + 1) / 2;
  }
  // In a definite matrix, no entry outweighs the diagonal ones of its row and column.
  bool fits = a.rows <= most_rows;
  const Grid<Wide> scaled = map_nonzeros(a, [&](Index i, Index j, const Integer& value) {
    fits = fits && value.bits() + shifts[i] + shifts[j] <= 2 * places;
    return fits ? shifted(value, shifts[i] + shifts[j]) : 0;
  });
  if (!fits || a.rows == 0) return {};
  const Elimination<double> elimination = approximate_ldl(scaled);
  auto factor = approximate_factor(elimination, a.rows);
  if (!factor) {
    auto witness = approximate_witness(elimination, shifts);
    if (!witness || integer_dot(*witness, integer_product(a, *witness)).sign() >= 0) return {};
    return {.witness = std::move(witness)};
  }

  // Each entry of `scaled` is off by less than one, so each row gives up that much for every column.
  std::vector<Wide> slack(a.rows, -a.rows);
  find_pair(scaled, gram_of(*factor), [&](Index i, Index j, Wide wanted, Wide got) {
    slack[i] += i == j || wanted < got ? wanted - got : got - wanted;
    return false;
  });
  if (*std::min_element(slack.begin(), slack.end()) <= 0) return {};
  return {std::move(shifts), std::move(factor)};
}

}  // namespace parseval
