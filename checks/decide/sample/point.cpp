#include "checks/decide/sample/point.hpp"

#include <cmath>

#include "checks/decide/sample/members.hpp"
#include "checks/evaluate/sized_family.hpp"
#include "parseval/kernels/product.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/matrix/algebra.hpp"

namespace parseval {
namespace {

using Kind = Family::Kind;

/// At a smooth minimum, an error of 2⁻²⁰ in the place is one of 10⁻¹² in the slack.
constexpr int bits_of_a_factor = 20;

bool is_gram(const SizedFamily& family) {
  return family.kind == Kind::spd || family.kind == Kind::psd || family.kind == Kind::positive;
}
bool is_low_rank(const SizedFamily& family) {
  return family.rank && *family.rank < std::min(family.rows, family.cols);
}

/// For an x whose largest entry is near 1.
std::vector<Doubles> factors_of(const Doubles& x, const SizedFamily& family) {
  if (is_low_rank(family)) {  // X = (X V) V', for its leading right singular vectors V.
    const Doubles right = block_of(spectrum_of(product(transposed(x), x)).vectors,
                                   {x.cols - *family.rank, *family.rank}, {0, x.cols});
    return {product(x, transposed(right)), right};
  }
  if (family.kind == Kind::orthogonal) return {Doubles::zeros(x.rows, x.rows)};
  if (!is_gram(family)) return {x};
  // F = √Λ Q'. A definite matrix must not lose an eigenvalue to the rounding of F.
  const double least = family.kind == Kind::psd ? 0 : std::ldexp(1, 8 - 2 * bits_of_a_factor);
  Spectrum spectrum = spectrum_of(x);
  for (Index i = 0; i < x.rows; ++i) {
    for (Index j = 0; j < x.cols; ++j)
      spectrum.vectors(i, j) *= std::sqrt(std::max(spectrum.values[i], least));
  }
  return {spectrum.vectors};
}

Matrix member_from(const Doubles* factors, const SizedFamily& family) {
  Matrix first = rounded_to_bits(factors[0], bits_of_a_factor);
  if (is_low_rank(family)) return first * rounded_to_bits(factors[1], bits_of_a_factor);
  if (is_gram(family)) return transpose(first) * first;
  return family.kind == Kind::symmetric ? Rational(1, 2) * (first + transpose(first)) : first;
}

/// I + size · N, for a random N.
Doubles near_identity(Index side, double size, Random& random) {
  auto result = Doubles::unset(side, side);
  for (double& value : result.values) value = size * random.signed_fraction();
  for (Index i = 0; i < side; ++i) result(i, i) += 1;
  return result;
}

/// Moves in proportion to the entries follow a matrix that is badly scaled or nearly singular; the others let
/// an entry leave zero.
void move(Doubles& x, int kind, double size, Random& random) {
  const double largest = largest_of(x);
  const double step = size * (largest == 0 ? 1 : largest);
  const Index row = random.between(0, x.rows - 1);
  const Index col = random.between(0, x.cols - 1);
  switch (kind) {
    case 0:
      for (double& value : x.values) value += step * random.signed_fraction();
      break;
    case 1: x(row, col) += step * random.signed_fraction(); break;
    case 2:
      for (double& value : x.values) value *= 1 + size * random.signed_fraction();
      break;
    case 3: x = product(near_identity(x.rows, size, random), x); break;
    case 4: x = product(x, near_identity(x.cols, size, random)); break;
    default: {
      const bool whole_row = random.one_in(2);
      const double factor = 1 + size * random.signed_fraction();
      for (Index k = 0; k < (whole_row ? x.cols : x.rows); ++k) (whole_row ? x(row, k) : x(k, col)) *= factor;
    }
  }
}

}  // namespace

Point::Point(const Claim& claim, Session& session) : start_(session.givens) {
  for (const std::size_t slot : claim.dependencies.givens) {
    const auto* x = std::get_if<Matrix>(&*start_[slot]);
    if (x == nullptr) continue;
    const SizedFamily family =
        sized(*session.program.definitions()[slot].family, session.root(exact_arithmetic()));
    if (std::min({x->rows(), x->cols(), family.rank.value_or(1)}) == 0 ||
        std::max(x->rows(), x->cols()) > most_for_steering)
      continue;
    const Rational size = size_of(*x);
    const Rational unit = dyadic(1, is_zero(size) ? 0 : size.numerator().bits() - size.denominator().bits());
    places_[slot] = {factors_.size(), unit, family};
    for (Doubles& factor : factors_of(to_doubles(*x, unit), family)) factors_.push_back(std::move(factor));
  }
}

Index Point::dimension() const {
  Index count = 0;
  for (const Doubles& factor : factors_) count += factor.stored();
  return count;
}

bool Point::assign(const Claim& claim, Session& session) const {
  // Far out there is nothing new, and the exact numbers would only grow longer.
  const auto is_near = [](const Doubles& factor) {
    const double largest = largest_of(factor);
    return largest == 0 || (largest > 1e-15 && largest < 1e15);
  };
  if (!std::all_of(factors_.begin(), factors_.end(), is_near)) return false;
  const auto from_range = [&](Range range, std::size_t slot) -> std::optional<Index> {
    const Index value = *std::get<Integer>(*start_[slot]).small();
    return range.first <= value && value <= range.last ? std::optional(value) : std::nullopt;
  };
  const auto from_family = [&](const SizedFamily& family, std::size_t slot) {
    Matrix member = std::get<Matrix>(*start_[slot]);
    if (const auto found = places_.find(slot); found != places_.end()) {
      const Place& place = found->second;
      const Matrix moved = member_from(&factors_[place.first_factor], place.family);
      member = family.kind == Kind::orthogonal ? member * rotation_by(moved) : place.unit * moved;
    }
    return family.contains(member) ? member : Matrix();
  };
  return assign_givens(claim, session, {from_range, from_family});
}

Point Point::moved(int kind, double size, Random& random) const {
  Point next = *this;
  const bool all = random.one_in(3);
  const auto chosen = static_cast<std::size_t>(random.between(0, static_cast<Index>(factors_.size()) - 1));
  for (std::size_t k = 0; k < factors_.size(); ++k) {
    if (all || k == chosen) move(next.factors_[k], kind, size, random);
  }
  return next;
}

void Point::shift(const Point& from, const Point& to, double factor) {
  for (std::size_t k = 0; k < factors_.size(); ++k) {
    auto& values = factors_[k].values;
    for (std::size_t at = 0; at < values.size(); ++at)
      values[at] += factor * (to.factors_[k].values[at] - from.factors_[k].values[at]);
  }
}

Point Point::beyond(const Point& other) const {
  Point next = *this;
  next.shift(other, *this, 1);
  return next;
}

}  // namespace parseval
