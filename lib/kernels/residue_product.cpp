#include "parseval/kernels/residue_product.hpp"

namespace parseval {
namespace {

constexpr int piece_bits = 21;
constexpr Index piece_unit = Index{1} << piece_bits;
/// A sum of two pieces is at most 2²¹, so a double holds so many products of such sums.
constexpr Index most_products = Index{1} << (53 - 2 * piece_bits);

/// Each residue is Σ pieces[k] · 2^(21 k), with pieces of at most 2²⁰.
std::array<Grid<double>, 3> pieces_of(Window<const Residue> x) {
  std::array<Grid<double>, 3> pieces;
  for (Grid<double>& piece : pieces) piece = Grid<double>::unset(x.rows, x.cols);
  for (Index i = 0; i < x.rows; ++i) {
    for (Index j = 0; j < x.cols; ++j) {
      Index rest = x.row(i)[j].balanced();
      for (Grid<double>& piece : pieces) {
        const Index above = (rest + piece_unit / 2) >> piece_bits;
        piece(i, j) = static_cast<double>(std::exchange(rest, above) - above * piece_unit);
      }
    }
  }
  return pieces;
}

Grid<double> sum_of(Grid<double> x, const Grid<double>& y) {
  add_multiple(x.values.data(), 1.0, y.values.data(), x.stored());
  return x;
}

}  // namespace

// Karatsuba's way, with powers tᵢ of the unit and T their sum:
// x·y = Σᵢ tᵢ (2tᵢ − T) xᵢyᵢ + Σᵢ<ⱼ tᵢtⱼ (xᵢ + xⱼ)(yᵢ + yⱼ).
void accumulate_product(Window<Residue> sum, Accumulate how, Window<const Residue> x,
                        Window<const Residue> y) {
  constexpr Index repays_splitting = 24;
  if (std::min({x.rows, x.cols, y.cols}) < repays_splitting)
    return accumulate_product<Residue>(sum, how, x, y);
  const std::array<Residue, 3> t{1, piece_unit, piece_unit * piece_unit};
  auto sums = Grid<double>::unset(sum.rows, sum.cols);
  const auto add = [&](Residue weight, const Grid<double>& left, const Grid<double>& right) {
    std::fill(sums.values.begin(), sums.values.end(), 0);
    accumulate_product(window_on(sums), Accumulate::add, window_on(left), window_on(right));
    if (how == Accumulate::subtract) weight = -weight;
    for (Index i = 0; i < sum.rows; ++i) {
      for (Index j = 0; j < sum.cols; ++j)
        add_product(sum.row(i)[j], weight, Residue(static_cast<Index>(sums(i, j))));
    }
  };
  for (Index first = 0; first < x.cols; first += most_products) {
    const Span inner{first, std::min(most_products, x.cols - first)};
    const auto left = pieces_of(x.part({0, x.rows}, inner));
    const auto right = pieces_of(y.part(inner, {0, y.cols}));
    for (std::size_t i = 0; i < t.size(); ++i) {
      add(t[i] * (t[i] + t[i] - (t[0] + t[1] + t[2])), left[i], right[i]);
      for (std::size_t j = 0; j < i; ++j)
        add(t[i] * t[j], sum_of(left[i], left[j]), sum_of(right[i], right[j]));
    }
  }
}

}  // namespace parseval
