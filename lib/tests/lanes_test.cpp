#include "parseval/kernels/simd/lanes.hpp"
#include "parseval/kernels/integer/loops.hpp"
#include "parseval/kernels/simd/dispatch.hpp"
#include "support.hpp"

namespace parseval {
namespace {

boost::test_tools::assertion_result with_lanes(boost::unit_test::test_unit_id /*suite*/) {
  return needs(has_lanes(), "AVX-512 IFMA");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lanes, *boost::unit_test::precondition(with_lanes))

BOOST_AUTO_TEST_CASE(lanes_notice_a_remainder) {
  Random random(3);
  for (Index trial = 0; trial < 100; ++trial) {
    const Integer divisor = (abs(random_integer(random, 5000)) + 2) << (trial % 3);
    auto x = combination(divisor, random_grid(random, 11, 1, 5000), 0, Grid<Integer>::zeros(11, 1));
    std::vector<Integer> result(11);
    BOOST_CHECK(lane_combination(1, x.values, 0, x.values, divisor, result));
    const Integer error = Integer(1) << random.between(0, 4000);
    if (is_zero(divide(error, divisor).remainder)) continue;
    x.values[trial % 11] = x.values[trial % 11] + error;
    BOOST_CHECK(!lane_combination(1, x.values, 0, x.values, divisor, result));
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
