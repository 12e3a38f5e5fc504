#include "parseval/kernels/ball/definite.hpp"

#include "parseval/kernels/elimination.hpp"
#include "parseval/kernels/integer/definiteness.hpp"
#include "parseval/kernels/rearrange.hpp"

namespace parseval {
namespace {

/// A symmetric matrix is 2^exponent · (whole + E), where ‖E‖ ≤ error.
class WholeNeighbour {
 public:
  explicit WholeNeighbour(const Balls& a) {
    // Far below the least diagonal entry, and yet not so far below the greatest that the integers grow long.
    constexpr Index places = 100;
    constexpr Index widest_range = 2000;
    const Index greatest = greatest_exponent(a);
    Index least = greatest;
    for (Index i = 0; i < a.rows; ++i) least = std::min(least, a.at(i, i).exponent());
    exponent = std::max(least, greatest - widest_range) - places;

    charge(200 * static_cast<double>(a.stored()));
    const Grid<Integer> upper = map_nonzeros(a, [&](Index i, Index j, const Ball& value) {
      return j < i ? Integer()
                   : Integer::from(arf_get_fmpz, arb_midref(scalbln(value, -exponent).raw()), ARF_RND_DOWN);
    });
    whole_ = zip(upper, transposed(upper),
                 [](const Integer& own, const Integer& mirrored) { return is_zero(own) ? mirrored : own; });
    const Ball bound = scalbln(norm_bound(zip(a, balls_of(whole_, exponent), std::minus())), -exponent);
    error_ = Integer::from(arf_get_fmpz, arb_midref(bound.raw()), ARF_RND_CEIL);
  }

  /// Whether there is one: the radii must be finite, and no larger than the matrix.
  static bool exists(const Balls& a) {
    const Ball norm = norm_bound(a);
    return a.rows > 0 && norm.is_finite() && norm.exponent() < greatest_exponent(a) + 64 &&
           std::abs(greatest_exponent(a)) < limits::power_bits;
  }

  /// About the matrix less 2^exponent · shift · I. Only its factor is about every matrix in the balls.
  RoundedEvidence evidence(const Integer& shift) const {
    const auto lowered =
        rearranged(Grid<Integer>::filled(whole_.rows, 1, error_ + shift), Layout::diagonal_matrix);
    return rounded_evidence(zip(whole_, lowered, std::minus()));
  }

  Integer least_on_diagonal() const {
    const Grid<Integer> diagonal = rearranged(whole_, Layout::diagonal_of);
    return *std::min_element(diagonal.values.begin(), diagonal.values.end());
  }

  Index exponent = 0;

 private:
  Grid<Integer> whole_;
  Integer error_;
};

}  // namespace

std::optional<Ball> eigenvalue_floor(const Balls& symmetric) {
  if (!WholeNeighbour::exists(symmetric)) return std::nullopt;
  const WholeNeighbour near(symmetric);
  for (const Index bits_below : {14, 30, 46}) {
    const Integer shift = near.least_on_diagonal() >> bits_below;
    if (shift.sign() > 0 && near.evidence(shift).factor) return scalbln(Ball(shift), near.exponent);
  }
  return std::nullopt;
}

bool balls_are_positive(const Balls& symmetric, Definiteness wanted) {
  if (WholeNeighbour::exists(symmetric)) {
    const RoundedEvidence evidence = WholeNeighbour(symmetric).evidence(0);
    if (evidence.factor) return true;
    if (evidence.witness) {
      const Balls v = balls_of(*evidence.witness);
      if (ball_dot(v, ball_product(symmetric, v)).sign() == -1) return false;
    }
  }
  return Elimination<Ball>(symmetric, Pivoting::diagonal, Ball::cost()).shows(wanted, [](const Ball& pivot) {
    return certain_sign(pivot) > 0;
  });
}

}  // namespace parseval
