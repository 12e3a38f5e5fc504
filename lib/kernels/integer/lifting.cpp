#include "parseval/kernels/integer/lifting.hpp"

#include <flint/fmpq.h>

#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

/// Fractions over one denominator of at most `denominator_bits` that are congruent to `images`.
std::optional<IntegerQuotient> reconstruct(const Grid<Integer>& images, const Integer& modulus,
                                           Index denominator_bits) {
  const Integer most_below = Integer(1) << denominator_bits;
  const Integer most_above = modulus >> (denominator_bits + 2);
  Integer denominator = 1;
  const auto balanced = [&](const Integer& image) {
    return Integer::from(fmpz_smod, (image * denominator).raw(), modulus.raw());
  };
  for (const Integer& image : images.values) {
    Integer residue = balanced(image);
    if (abs(residue) <= most_above) continue;
    if (residue.sign() < 0) residue = residue + modulus;
    Integer above;
    Integer below;
    if (_fmpq_reconstruct_fmpz_2(above.raw(), below.raw(), residue.raw(), modulus.raw(), most_above.raw(),
                                 most_below.raw()) == 0)
      return std::nullopt;
    denominator = denominator * below;
    if (denominator > most_below) return std::nullopt;
  }
  return IntegerQuotient{
      map_nonzeros(images, [&](Index, Index, const Integer& image) { return balanced(image); }), denominator};
}

}  // namespace

// The solution comes digit by digit in base p, keeping B = A·X + pᵏ·rest.
IntegerQuotient lift(const Grid<Integer>& matrix, const Lifting& lifting, const Grid<Integer>& right_side) {
  const Index given_bits = longest_bits(right_side);
  Grid<Integer> rest = right_side;
  auto images = Grid<Integer>::zeros(rest.rows, rest.cols);
  Integer modulus = 1;
  for (Index spare_bits = 32; longest_bits(rest) > 0;) {
    const Grid<Integer> digits = lifting.solve_modulo(rest);
    charge(images.stored() * product_cost(modulus.bits(), 64));
    digits.for_each(
        [&](Index i, Index j, const Integer& digit) { add_product(images(i, j), modulus, digit); });
    rest = zip(rest, lifting.times_digits(digits),
               [&](const Integer& a, const Integer& b) { return divide_exactly(a - b, lifting.prime); });
    modulus = modulus * lifting.prime;
    if (modulus.bits() < given_bits + spare_bits) continue;
    spare_bits = modulus.bits() - given_bits;
    if (auto guess = reconstruct(images, modulus, spare_bits / 2 - 4)) {
      if (longest_bits(combination(1, integer_product(matrix, guess->numerators), -guess->denominator,
                                   right_side)) == 0)
        return std::move(*guess);
    }
    spare_bits += spare_bits / 6;
  }
  return {std::move(images), 1};
}

}  // namespace parseval
