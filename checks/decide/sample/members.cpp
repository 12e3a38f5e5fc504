#include "checks/decide/sample/members.hpp"

#include <array>
#include <cmath>

#include "checks/decide/sample/spectrum.hpp"
#include "parseval/kernels/integer/solve.hpp"
#include "parseval/kernels/rearrange.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/generators.hpp"

namespace parseval {
namespace {

using Kind = Family::Kind;
using Numbers = std::function<Index()>;

/// 0, 1, −1, 2, −2, … become 0, 1, 2, 3, 4, …
Index natural(Index number) { return number > 0 ? 2 * number - 1 : -2 * number; }

Grid<Integer> any_entries(Index rows, Index cols, const Numbers& next) {
  auto grid = Grid<Integer>::unset(rows, cols);
  for (Integer& value : grid.values) value = next();
  return grid;
}

Grid<Integer> symmetric_entries(Index size, const Numbers& next) {
  auto grid = Grid<Integer>::unset(size, size);
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j <= i; ++j) grid(i, j) = grid(j, i) = next();
  }
  return grid;
}

/// det(X + tI) has at most n roots, so this ends.
Matrix full_rank(Index rows, Index cols, const Numbers& next) {
  Grid<Integer> grid = any_entries(rows, cols, next);
  const Index full = std::min(rows, cols);
  while (integer_rank(grid) < full) {
    for (Index i = 0; i < full; ++i) grid(i, i) = grid(i, i) + 1;
  }
  return exact_matrix(std::move(grid));
}

Matrix gram(Index size, Index rank, const Numbers& next) {
  const Matrix factor = exact_matrix(any_entries(rank, size, next));
  return transpose(factor) * factor;
}

/// Each diagonal entry is the least that makes its leading minor positive, plus a chosen surplus.
Matrix definite(Index size, const Numbers& next) {
  constexpr Index largest_by_minors = 4;  // Past this, the least entries grow very long.
  if (size > largest_by_minors) return gram(size, size, next) + identity(exact_arithmetic(), size);
  Grid<Integer> grid = symmetric_entries(size, next);
  Integer minor = 1;
  for (Index k = 0; k < size; ++k) {
    const Index surplus = natural(*std::exchange(grid(k, k), 0).small());
    // The minor is linear in the new entry: minor · entry + rest, where rest ≤ 0.
    const Integer rest = k == 0 ? Integer() : integer_determinant(block_of(grid, {0, k + 1}, {0, k + 1}));
    grid(k, k) = divide(-rest, minor).quotient + (1 + surplus);
    minor = minor * grid(k, k) + rest;
  }
  return exact_matrix(std::move(grid));
}

Matrix with_rank(const SizedFamily& family, const Numbers& next) {
  const Index rank = family.rank.value_or(family.rows);
  if (rank == std::min(family.rows, family.cols)) return full_rank(family.rows, family.cols, next);
  const Matrix left = full_rank(family.rows, rank, next);
  return left * full_rank(rank, family.cols, next);
}

/// A fraction of few digits near low + share · (high − low), for a share between 0 and 1.
Matrix inside(const SizedFamily& interval, const Rational& share) {
  const Surd width = interval.high - interval.low;
  const Surd point = interval.low + share * width;
  if (point.rational()) return exact_scalar(point);
  const Rational room = (std::min(share, 1 - share) * width).approximation(8);
  const Rational unit = dyadic(1, room.numerator().bits() - room.denominator().bits() - 4);
  return exact_scalar(unit * floor(point / unit));
}

/// The number itself if it lies inside. Else 1/2, 1/4, 3/4, 1/8, 7/8, … of the way.
Matrix small_inside(const SizedFamily& interval, Index number) {
  if (Matrix whole = exact_scalar(number); interval.contains(whole)) return whole;
  const Rational near_an_end = dyadic(1, -1 - std::abs(number));
  return inside(interval, number > 0 ? near_an_end : 1 - near_an_end);
}

/// Every orthogonal matrix is a Cayley transform with the signs of some rows turned.
Matrix orthogonal(Index size, const Numbers& next) {
  auto lower = Grid<Integer>::zeros(size, size);
  auto signs = Grid<Integer>::unset(size, 1);
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j < i; ++j) lower(i, j) = next();
    signs(i, 0) = next() % 2 == 0 ? 1 : -1;
  }
  return diag(exact_matrix(std::move(signs))) * rotation_by(exact_matrix(std::move(lower)));
}

bool is_definite(Kind kind) { return kind == Kind::spd || kind == Kind::positive; }

}  // namespace

Matrix rotation_by(const Matrix& square) {
  const Matrix skew = square - transpose(square);
  const Matrix unit = identity(exact_arithmetic(), square.rows());
  return solve(unit + skew, unit - skew).formed();
}

Matrix small_member(const SizedFamily& family, const Numbers& next_number) {
  if (family.kind == Kind::reals) return small_inside(family, next_number());
  if (family.kind == Kind::orthogonal) return orthogonal(family.rows, next_number);
  if (is_definite(family.kind)) return definite(family.rows, next_number);
  if (family.kind == Kind::psd) {
    const Index choice = natural(next_number()) % (family.rows + 1);
    return choice == 0 ? definite(family.rows, next_number)
                       : gram(family.rows, family.rows + 1 - choice, next_number);
  }
  if (family.kind == Kind::symmetric) return exact_matrix(symmetric_entries(family.rows, next_number));
  if (family.kind == Kind::invertible || family.rank) return with_rank(family, next_number);
  return exact_matrix(any_entries(family.rows, family.cols, next_number));
}

Matrix generic_member(const SizedFamily& family, Random& random) {
  const Index bound = std::max(family.rows, family.cols) > 8 ? 100 : 10'000;
  const Numbers next = [&] { return random.between(-bound, bound); };
  constexpr Index parts = 1'000'003;
  if (family.kind == Kind::reals) return inside(family, Rational(random.between(1, parts - 1), parts));
  if (family.kind == Kind::orthogonal) return orthogonal(family.rows, [&] { return random.between(-9, 9); });
  Matrix member;
  if (family.kind == Kind::spd || family.kind == Kind::psd) {
    const bool singular = family.kind == Kind::psd && random.one_in(2);
    member = gram(family.rows,
                  singular ? random.between(0, std::max<Index>(0, family.rows - 1)) : family.rows, next);
    if (!singular) member = member + identity(exact_arithmetic(), family.rows);
  } else {
    member = small_member(family, next);
  }
  const Index numerator = random.between(1, 1000);
  const Integer magnitude = power(10, random.between(0, family.is_symmetric() ? 10 : 6));
  const Integer denominator = magnitude * random.between(1, 1000);
  return random.one_in(3) ? member : Rational(numerator, denominator) * member;
}

/// A multiple of a reflection: its columns are orthogonal, of one length, and whole.
Matrix StructuredMembers::basis(Index size) const {
  Random random(basis_seed_, size);
  const Matrix v = random_integers(size, 1, -2, 2, random);
  const Matrix unit = identity(exact_arithmetic(), size);
  return is_zero(v) || basis_seed_ % 4 == 0 ? unit : dot(v, v) * unit - Rational(2) * v * transpose(v);
}

/// Few distinct values on the diagonal, so that some repeat.
Matrix StructuredMembers::spectrum(const SizedFamily& family) {
  const Index least = is_definite(family.kind) ? 1 : family.kind == Kind::psd ? 0 : -2;
  const std::array values{random_.between(least, 3), random_.between(least, 3), random_.between(least, 9)};
  auto grid = Grid<Integer>::zeros(family.rows, family.cols);
  for (Index i = 0; i < family.rank.value_or(std::min(family.rows, family.cols)); ++i)
    grid(i, i) = values.at(random_.between(0, 2));
  return exact_matrix(std::move(grid));
}

/// A few tight clusters, which may lie far apart.
Matrix StructuredMembers::clustered(const SizedFamily& family) {
  const Integer fineness = power(10, random_.between(1, 6));
  const std::array<Integer, 3> centres{1, random_.between(2, 9), power(10, random_.between(1, 4))};
  auto grid = Grid<Integer>::zeros(family.rows, family.cols);
  for (Index i = 0; i < family.rank.value_or(std::min(family.rows, family.cols)); ++i) {
    const Integer& centre = centres.at(random_.between(0, 2));
    grid(i, i) = centre * (fineness + random_.between(0, 3));
  }
  return basis(family.rows) * exact_matrix(std::move(grid), Rational(1, fineness)) * basis(family.cols);
}

/// t u v' + I for a large t, as a kernel matrix is. Where u = v is all ones, every entry is nearly the same.
Matrix StructuredMembers::nearly_rank_one(const SizedFamily& family) {
  const Index way = random_.between(0, 2);
  const Numbers next = [&] {
    return way == 0 ? 1 : way == 1 ? 2 * random_.between(0, 1) - 1 : random_.between(-3, 3);
  };
  const Matrix u = exact_matrix(any_entries(family.rows, 1, next));
  const Matrix v = family.is_symmetric() ? u : exact_matrix(any_entries(family.cols, 1, next));
  const Matrix unit = identity(exact_arithmetic(), std::max(family.rows, family.cols));
  return Rational(power(10, random_.between(1, 6))) * u * transpose(v) +
         block(unit, {0, family.rows}, {0, family.cols});
}

/// Each column lies near the eigenvector of the least or the greatest eigenvalue of an earlier symmetric
/// given, or mixes the two: evenly, or so that they have equal energy or equal images. Bounds are attained at
/// these.
Matrix StructuredMembers::along_extremes(const SizedFamily& family) {
  std::vector<Matrix> fitting;
  std::copy_if(earlier_.begin(), earlier_.end(), std::back_inserter(fitting), [&](const Matrix& x) {
    return x.rows() == family.rows && x.cols() == x.rows() && x.rows() <= most_for_steering && !is_zero(x) &&
           x == transpose(x);
  });
  if (fitting.empty() || family.is_symmetric()) return {};
  const Matrix& x = fitting[random_.between(0, static_cast<Index>(fitting.size()) - 1)];
  const Spectrum eigen = spectrum_of(to_doubles(x, size_of(x)));
  const double least = std::abs(eigen.values.front());
  const double greatest = std::abs(eigen.values.back());
  const std::array<std::pair<double, double>, 7> mixtures{{{1, 0},
                                                           {0, 1},
                                                           {1, 1},
                                                           {std::sqrt(greatest), std::sqrt(least)},
                                                           {std::sqrt(least), std::sqrt(greatest)},
                                                           {greatest, least},
                                                           {least, greatest}}};
  auto columns = Doubles::unset(family.rows, family.cols);
  for (Index j = 0; j < family.cols; ++j) {
    const auto [low, high] = mixtures.at(random_.between(0, mixtures.size() - 1));
    for (Index i = 0; i < family.rows; ++i)
      columns(i, j) = low * eigen.vectors(0, i) + high * eigen.vectors(family.rows - 1, i);
  }
  return rounded_to_bits(columns, static_cast<int>(random_.between(8, 24)));
}

/// Next to an end, or a simple fraction.
Matrix StructuredMembers::special_real(const SizedFamily& family) {
  if (random_.one_in(3)) {
    const Index above = random_.between(-12, 12);
    return exact_scalar(Rational(above, random_.between(1, 10)));
  }
  const Rational near_an_end(1, power(10, random_.between(1, 12)));
  return inside(family, random_.one_in(2) ? near_an_end : 1 - near_an_end);
}

Matrix StructuredMembers::candidate(const SizedFamily& family) {
  if (family.kind == Kind::reals) return special_real(family);
  const Index rows = family.rows;
  const Index cols = family.cols;
  const Numbers small = [&] { return random_.between(-3, 3); };
  const Numbers mostly_zero = [&] { return random_.one_in(3) ? random_.between(-2, 2) : 0; };
  const auto top_left = [&](const Matrix& square) { return block(square, {0, rows}, {0, cols}); };
  const Index longer = std::max(rows, cols);
  switch (random_.between(0, 17)) {
    case 0: return filled(rows, cols, random_.between(0, 1));
    case 1: return top_left(tridiagonal(longer, 0, random_.between(1, 3), 0));
    case 2: return spectrum(family);
    case 3:
    case 4: {  // With the trial's eigenvectors; a column is one of them.
      const Matrix scaled = basis(rows) * spectrum(family);
      return rows == cols ? scaled * basis(cols) : scaled;
    }
    case 5: {
      if (earlier_.empty()) return {};
      const Matrix& earlier = earlier_[random_.between(0, static_cast<Index>(earlier_.size()) - 1)];
      const Index way = random_.between(0, 3);
      return way == 0 ? transpose(earlier) : way == 1 ? Rational(random_.between(-1, 2)) * earlier : earlier;
    }
    case 6: {  // Rank one, alone or beside the identity.
      const Matrix v = exact_matrix(any_entries(longer, 1, small));
      const Matrix outer =
          v * transpose(family.is_symmetric() ? v : exact_matrix(any_entries(longer, 1, small)));
      return top_left(random_.one_in(2) ? outer : outer + identity(exact_arithmetic(), longer));
    }
    case 7: {  // Nilpotent, unit triangular or skew.
      const Matrix upper =
          restrict_to(exact_matrix(any_entries(longer, longer, small)), Region::above_diagonal);
      const Index way = random_.between(0, 2);
      return top_left(way == 0   ? upper
                      : way == 1 ? upper + identity(exact_arithmetic(), longer)
                                 : upper - transpose(upper));
    }
    case 8: return top_left(random_.one_in(2) ? tridiagonal(longer, -1, 2, -1) : hilbert(longer));
    case 9: return small_member(family, mostly_zero);
    case 10: {  // Far from unit size.
      const Rational large = power(10, random_.between(1, 12));
      const Rational factor = random_.one_in(2) ? large : reciprocal(large);
      return factor * small_member(family, small);
    }
    case 11: {  // Badly scaled.
      const Matrix weights =
          diag(exact_matrix(any_entries(rows, 1, [&] { return random_.one_in(2) ? 1 : 1000; })));
      const Matrix weighted = weights * small_member(family, small);
      return family.is_symmetric() ? weighted * weights : weighted;
    }
    case 12: {
      const Rational factor(1, random_.between(2, 7));
      return factor * small_member(family, small);
    }
    case 13: return clustered(family);
    case 14: return nearly_rank_one(family);
    case 15:
    case 16: return along_extremes(family);
    default: return small_member(family, [&] { return random_.between(-30, 30); });
  }
}

Matrix StructuredMembers::next(const SizedFamily& family) {
  Matrix member = family.rows > 0 && family.cols > 0 ? candidate(family) : Matrix();
  // Some structures lie outside some families; a sparse member stands in for those.
  if (!member || !family.contains(member))
    member = small_member(family, [&] { return random_.between(-1, 1); });
  earlier_.push_back(member);
  return member;
}

}  // namespace parseval
