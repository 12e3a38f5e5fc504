#include "parseval/kernels/simd/lanes.hpp"
#include "parseval/kernels/integer/loops.hpp"
#include "parseval/kernels/simd/spectrum.hpp"
#include "support.hpp"

namespace parseval {
namespace {

/// Each digit is as large as a digit can be. All have one sign, or the signs alternate.
Integer straining(Index bits, Index digit_bits, bool alternates) {
  const Integer unit = Integer(1) << digit_bits;
  const Integer half = Integer(1) << (digit_bits - 1);
  const Integer period = alternates ? unit * unit : unit;
  const Integer ones = divide(Integer(1) << bits, period - 1).quotient;  // Σ periodᵏ, but for its last bits.
  const Integer whole_periods = ones >> (bits % (period.bits() - 1));
  return whole_periods * (alternates ? half + (half - 1) * unit : half - 1);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lanes_paths, *boost::unit_test::precondition(at_the_level_asked_for))

// At the longest factors and the most terms that each size of transform takes.
BOOST_AUTO_TEST_CASE(spectra_are_exact_for_the_worst_digits) {
  for (Index bits = 100; bits < 400'000; bits += bits / 3) {
    const TransformSize size(2 * bits, 1);
    while (TransformSize(2 * (bits + bits / 200 + 1), 1).points == size.points) bits += bits / 200 + 1;
    const TransformSize fullest(2 * bits, 1);
    const std::array values{straining(bits, fullest.digit_bits, false),
                            -straining(bits, fullest.digit_bits, true)};
    LaneSpectrum x(fullest);
    LaneSpectrum sum(fullest);
    x.set(values.data(), 2);
    while (!sum.is_full()) sum.add_product(x, x);
    BOOST_CHECK_THROW(LaneSpectrum(fullest).set(std::array{Integer(1) << 3 * bits}.data(), 1),
                      std::logic_error);
    std::array<Integer, 2> squares;
    sum.take(bits / 32 + 2, squares);
    for (const int k : {0, 1})
      BOOST_CHECK_MESSAGE(squares[k] == values[k] * values[k] * fullest.most_terms, bits);
  }
}

BOOST_AUTO_TEST_CASE(lanes_notice_a_remainder) {
  Random random(3);
  for (Index trial = 0; trial < 200; ++trial) {
    const Integer divisor = (abs(random_integer(random, random.between(1, 5000))) + 2) << (trial % 3);
    const auto quotients = random_grid(random, 11, 1, 5000);
    auto x = combination(divisor, quotients, 0, quotients);
    Grid<Integer>::Values result(11);
    BOOST_CHECK(lane_combination(1, x.values, 0, x.values, divisor, result) && result == quotients.values);
    const Integer error = Integer(1) << random.between(0, 12'000);
    if (is_zero(divide(error, divisor).remainder)) continue;
    x.values[trial % 11] = x.values[trial % 11] + error;
    BOOST_CHECK(!lane_combination(1, x.values, 0, x.values, divisor, result));
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
