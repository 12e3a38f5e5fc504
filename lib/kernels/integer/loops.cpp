#include "parseval/kernels/integer/loops.hpp"

#include <numeric>

#include "parseval/kernels/integer/flint_matrix.hpp"
#include "parseval/kernels/integer/short_primes.hpp"
#include "parseval/kernels/integer/weighted_sum.hpp"
#include "parseval/kernels/product.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/kernels/simd/lanes.hpp"
#include "parseval/numbers/random.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

/// The bits of the integers that FLINT holds in a word, with no allocation.
constexpr Index word_bits = 62;
/// Up to so many entries, their own gcds are no more than the two that a guess takes.
constexpr Index few_entries = 3;

/// Charges the budget for `count` tasks, and shares them among threads.
template <class Task>
void share(Index count, double total_cost, const Task& task) {
  charge(total_cost);
  parallel_for(count, total_cost, std::cref(task));
}

/// For a left factor of single words and a dense right factor of long numbers.
Grid<Integer> weighted_sums(const Grid<Integer>& x, const Grid<Integer>& y, Index right_bits, double cost) {
  auto result = Grid<Integer>::unset(x.rows, y.cols);
  constexpr Index parts = 8;
  share(parts, cost, [&](Index part) {
    WeightedSum sum(right_bits);
    for (Index at = result.stored() * part / parts; at < result.stored() * (part + 1) / parts; ++at) {
      x.for_row(at / y.cols,
                [&, j = at % y.cols](Index k, const Integer& weight) { sum.add(*weight.raw(), y(k, j)); });
      result.values[at] = sum.take();
    }
  });
  return result;
}

Grid<Integer> lane_product(const Grid<Integer>& x, const Grid<Integer>& y, Index product_bits, double cost) {
  // Each entry of a tile holds a spectrum, of some four bytes for each bit of its factors.
  const Index side = std::clamp<Index>(400'000 / product_bits, 2, 6);
  const Index across = (y.cols + side - 1) / side;
  auto result = Grid<Integer>::unset(x.rows, y.cols);
  share((x.rows + side - 1) / side * across, cost, [&](Index tile) {
    const Position corner{tile / across * side, tile % across * side};
    std::vector<Strided> rows;
    std::vector<Strided> columns;
    for (Index i = corner.row; i < std::min(x.rows, corner.row + side); ++i) rows.push_back({&x(i, 0)});
    for (Index j = corner.col; j < std::min(y.cols, corner.col + side); ++j)
      columns.push_back({&y(0, j), y.cols});
    Index at = 0;
    for (Integer& dot : lane_dots(rows, columns, x.cols)) {
      result(corner.row + at / std::ssize(columns), corner.col + at % std::ssize(columns)) = std::move(dot);
      ++at;
    }
  });
  return result;
}

/// FLINT's product through primes converts each entry for every prime. That wins once the conversions are
/// shared among enough products, and longer entries need more.
bool is_too_narrow_for_primes(Index least_side, Index shorter_bits) {
  constexpr Index side_at_one_word = 16;
  constexpr Index bits_for_each_further_row = 100;
  return least_side < side_at_one_word + shorter_bits / bits_for_each_further_row;
}

/// FLINT treats both factors as being as long as the longer, and has no faster way for a few rows.
bool suits_flint(Index least_side, Index shorter_bits, Index longer_bits) {
  constexpr Index fewest_rows = 8;
  constexpr Index greatest_ratio = 4;
  constexpr Index negligible_bits = 256;
  return least_side >= fewest_rows && longer_bits <= greatest_ratio * shorter_bits + negligible_bits;
}

/// True for about one number in 32, with no state, so that every run takes the same path. The modulus is a
/// prime that contents seldom hold.
bool is_picked_for_a_full_gcd(const Integer& mixed) {
  constexpr ulong scrambler = 1009;
  constexpr ulong one_in = 32;
  return fmpz_fdiv_ui(mixed.raw(), scrambler) % one_in == 0;
}

/// The entries with small pseudo-random weights. The gcd of two such sums is a multiple of the content,
/// and almost always a small one.
Integer mixture(const Grid<Integer>& x, Index bits, std::uint64_t seed) {
  Random random(seed);
  WeightedSum sum(bits);
  for (const Integer& value : x.values) sum.add(random.between(1, 1 << 30), value);
  return sum.take();
}

constexpr Index small_primes = Index{64} * 81 * 25 * 49 * 11 * 13 * 17 * 19 * 23 * 29 * 31 * 37;

/// The gcd of mixtures, in two factors. The small primes, which mixtures may share by chance, stand apart;
/// the rest divides the content 199 times in 200.
struct ContentGuess {
  explicit ContentGuess(const Integer& shared) {
    if (is_zero(shared)) return;
    small = gcd(shared, small_primes);
    large = divide_exactly(shared, small);
  }
  Integer large = 1;
  Integer small = 0;
};

/// Divides by as much of `divisor` as divides every entry, and returns that.
Integer divide_out(Grid<Integer>& x, const Integer& divisor) {
  if (is_zero(divisor) || divisor.is_one()) return 1;
  std::vector<Integer> remainders(x.stored());
  parallel_for(x.stored(), 2.0 * x.stored() * product_cost(divisor.bits(), divisor.bits()), [&](Index at) {
    fmpz_tdiv_qr(x.values[at].raw(), remainders[at].raw(), x.values[at].raw(), divisor.raw());
  });
  // Where the divisor was too large, q·divisor + r = shared · (q · divisor/shared + r/shared).
  Integer shared = divisor;
  for (const Integer& remainder : remainders) {
    if (!is_zero(remainder)) shared = gcd(shared, remainder);
  }
  if (shared == divisor) return shared;
  const Integer excess = divide_exactly(divisor, shared);
  for (Index at = 0; at < x.stored(); ++at)
    x.values[at] = x.values[at] * excess + divide_exactly(remainders[at], shared);
  return shared;
}

/// For a content that divides `multiple`; zero is a multiple of any.
Integer remove_content_within(Grid<Integer>& x, Integer multiple) {
  for (auto value = x.values.begin(); value != x.values.end() && !multiple.is_one(); ++value)
    multiple = gcd(multiple, *value);
  return divide_out(x, multiple);
}

/// With the division that follows. It is the same on either path, so budgets end alike on every processor.
double combination_cost(const Integer& a, const Grid<Integer>& x, const Integer& b, const Grid<Integer>& y) {
  return 2 * (x.stored() * product_cost(a.bits(), longest_bits(x)) +
              y.stored() * product_cost(b.bits(), longest_bits(y)));
}

}  // namespace

Index longest_bits(const Grid<Integer>& x) {
  Index longest = 0;
  std::uint64_t small_ones = 0;  // Together, so that they are measured once.
  for (const Integer& value : x.values) {
    if (const auto small = value.small()) {
      small_ones |= std::abs(*small);
    } else {
      longest = std::max(longest, value.bits());
    }
  }
  return std::max<Index>(longest, std::bit_width(small_ones));
}

Index hadamard_bits(const Grid<Integer>& x) {
  Integer squares = 1;
  for (Index i = 0; i < x.rows; ++i) {
    Integer sum;
    x.for_row(i, [&](Index, const Integer& value) { add_product(sum, value, value); });
    squares = squares * sum;
  }
  return squares.bits() / 2 + 3;
}

Grid<Integer> integer_product(const Grid<Integer>& x, const Grid<Integer>& y) {
  if (x.rows == 1 && y.cols == 1) return {1, 1, {integer_dot(x, y)}, {}, {}};
  const Index left_bits = longest_bits(x);
  const Index right_bits = longest_bits(y);
  const double cost = multiplications(x, y) * product_cost(left_bits, right_bits);
  if (x.is_sparse() && y.is_sparse()) {
    charge(cost);
    return sparse_product(x, y);
  }
  if (left_bits <= word_bits && right_bits > word_bits && !y.is_sparse())
    return weighted_sums(x, y, right_bits, cost);
  if (right_bits <= word_bits && left_bits > word_bits && !x.is_sparse())
    return transposed(weighted_sums(transposed(y), transposed(x), left_bits, cost));
  const bool dense = !x.is_sparse() && !y.is_sparse();
  const Index least_side = std::min({x.rows, x.cols, y.cols});
  const auto [shorter, longer] = std::minmax(left_bits, right_bits);
  constexpr Index repays_converting = 8;
  if (dense && least_side >= repays_converting && products_fit_a_double(left_bits, right_bits, x.cols)) {
    charge(cost);
    return as_integers(product(as_doubles(x), as_doubles(y)));
  }
  if (dense && is_too_narrow_for_primes(least_side, shorter) && lanes_pay(x.cols, left_bits, right_bits))
    return lane_product(x, y, left_bits + right_bits, cost);
  if (dense && suits_flint(least_side, shorter, longer)) {
    charge(cost);
    FlintMatrix result(x.rows, y.cols);
    fmpz_mat_mul(result.raw(), FlintMatrix(x).raw(), FlintMatrix(y).raw());
    return result.release();
  }
  auto result = Grid<Integer>::zeros(x.rows, y.cols);
  share(x.rows, cost, [&](Index i) { product_row(x, y, i, result); });
  return result;
}

Integer integer_dot(const Grid<Integer>& x, const Grid<Integer>& y) {
  const Index count = x.stored();
  const Index left_bits = longest_bits(x);
  const Index right_bits = longest_bits(y);
  const double cost = static_cast<double>(count) * product_cost(left_bits, right_bits);
  const bool in_lanes = lanes_pay(count, left_bits, right_bits);
  const auto stretch = [&](Index first, Index end) {
    const Strided row{x.values.data() + first};
    const Strided column{y.values.data() + first};
    return in_lanes ? std::move(lane_dots({&row, 1}, {&column, 1}, end - first).front())
                    : dot_product(row.first, column.first, end - first);
  };
  charge(cost);
  constexpr double repays_splitting = 4e5;  // The partial sums are long, and are added on one thread.
  const Index parts = cost < repays_splitting ? 1 : std::min<Index>(activity().threads, (count + 7) / 8);
  if (parts == 1) return stretch(0, count);
  std::vector<Integer> sums(parts);
  const auto boundary = [&](Index part) { return std::min(count, (count + 7) / 8 * part / parts * 8); };
  parallel_for(parts, cost, [&](Index part) { sums[part] = stretch(boundary(part), boundary(part + 1)); });
  return std::accumulate(sums.begin(), sums.end(), Integer());
}

Grid<Integer> combination(const Integer& a, const Grid<Integer>& x, const Integer& b,
                          const Grid<Integer>& y) {
  const double cost = combination_cost(a, x, b, y);
  const auto combine = [&](const Integer& left, const Integer& right) {
    Integer result = a * left;
    add_product(result, b, right);
    return result;
  };
  if (x.is_sparse() || y.is_sparse()) {
    charge(cost);
    return zip(x, y, combine);
  }
  auto result = Grid<Integer>::unset(x.rows, x.cols);
  share(x.stored(), cost, [&](Index at) { result.values[at] = combine(x.values[at], y.values[at]); });
  return result;
}

Grid<Integer> rescaled(const Grid<Integer>& x, const std::vector<Integer>& rows,
                       const std::vector<Integer>& cols) {
  return map_nonzeros(x, [&](Index i, Index j, const Integer& value) {
    const Integer in_row = rows.empty() ? value : value * rows[i];
    Integer result = cols.empty() ? in_row : in_row * cols[j];
    charge(product_cost(value.bits(), result.bits()));
    return result;
  });
}

Integer remove_content(Grid<Integer>& x) {
  const Index bits = longest_bits(x);
  constexpr Index cheap_gcd_bits = 256;
  if (bits <= cheap_gcd_bits || x.stored() <= few_entries) return remove_content_within(x, 0);
  const ContentGuess guess(gcd(mixture(x, bits, 1), mixture(x, bits, 2)));
  const Integer large = divide_out(x, guess.large);
  return large * remove_content_within(x, guess.small);
}

Factored factored_combination(const Integer& a, const Grid<Integer>& x, const Integer& b,
                              const Grid<Integer>& y, const Integer& likely_content) {
  const Index left_bits = longest_bits(x);
  const Index right_bits = longest_bits(y);
  const Index entry_bits = std::max(left_bits, right_bits);
  constexpr Index repays_guessing = 500;  // Bits; below them the mixtures cost as much as the sum.
  if (x.is_sparse() || y.is_sparse() || entry_bits < repays_guessing || x.stored() <= few_entries) {
    Grid<Integer> sum = combination(a, x, b, y);
    Integer content = remove_content(sum);
    return {std::move(content), std::move(sum)};
  }

  // The mixtures of the sum come from those of its parts, so the divisor is known before the sum is.
  const auto mixed = [&](std::uint64_t seed) {
    return a * mixture(x, left_bits, seed) + b * mixture(y, right_bits, seed);
  };
  const Integer first = mixed(1);
  // A gcd is dear only when its cofactors are long. If the likely content all but divides the mixture, and
  // leaves entries about as long as they were, that cheap gcd is enough. Now and then it is taken in
  // full all the same, so that a factor left behind cannot pile up.
  const bool worth_trying =
      !is_picked_for_a_full_gcd(first) && first.bits() - likely_content.bits() < entry_bits + entry_bits / 4;
  const Integer rest = worth_trying ? divide(first, likely_content).remainder : Integer();
  const bool suffices = worth_trying && is_zero(divide(rest * small_primes, likely_content).remainder);
  const ContentGuess guess(suffices ? gcd(rest, likely_content) : gcd(first, mixed(2)));

  Factored result{guess.large, Grid<Integer>::unset(x.rows, x.cols)};
  if (lanes_pay(x.stored(), std::max(a.bits(), b.bits()), entry_bits) &&
      lane_combination(a, x.values, b, y.values, guess.large, result.integers.values)) {
    charge(combination_cost(a, x, b, y));
  } else {
    result.integers = combination(a, x, b, y);
    result.content = divide_out(result.integers, guess.large);
  }
  result.content = result.content * remove_content_within(result.integers, guess.small);
  return result;
}

}  // namespace parseval
