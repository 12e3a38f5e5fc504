#include "checks/builtins/table.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "support.hpp"

namespace parseval {
namespace {

const std::vector<std::uint64_t>& five_first() {
  static const std::vector<std::uint64_t> primes{5, 1'000'003, 1'000'033, 1'000'037};
  return primes;
}

Attempt::State state_with_five_first(const std::string& text) {
  const Program program(Source("test.case", "check \"x\": " + text, {}), builtins(), {});
  Files files;
  Session session(program, files, interpret);
  const Statement& statement = *program.items().back();
  const Claim claim{statement, program.dependencies(statement), {}, 0, five_first};
  return attempt(claim, ArithmeticChoice::modular(), session).state;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(arithmetics)

BOOST_AUTO_TEST_CASE(floating_point_compares_within_its_tolerance) {
  expect("arithmetic float64\nA = hilbert(4)\nb = ones(4, 1)\nx = A \\ b\nc = cg(A, b, steps = 30)",
         {
             {"0.1 + 0.2 == 0.3", pass, "within 6.7e-15: worst residual 1.9e-16"},
             {"A * x == b", pass, "within 2.7e-14"},
             {"1 + 1e-9 == 1", fail, "the identity is false"},
             {"1e-200 * (1 + 1e-9) == 1e-200", fail, "the identity is false"},
             {"check \"x\": 1 + 1e-9 == 1 within 1e-8", pass},
             {"tolerance 1e-8\n1 + 1e-9 == 1", pass},
             {"gap = A * x - b\ngap == 0", pass},
             {"(1e100 * A) * x - 1e100 * b == 0", pass},
             {"1e-100 * b - 1e-100 * x == 0", fail},
             {"c.r[8] == 0", error, "within"},
             {"check \"x\": c.r[8] == 0 within 1e-10", pass, "(absolute)"},
             {"check \"x\": isdiag([1e20, 1; 0, 1]) and not 1 == 2 within 1e-14", pass},
             {"isdiag([1, 1e-9; 0, 1])", fail},
             {"(1e16 + 1) - 1e16 == 1", fail, "it holds and this is rounding"},
             {"(1e16 + 1) - 1e16 == 2", fail, "the identity is false"},
             {"1e308 * 10.5 == 1e308 * 10.5", fail, "NaN or infinite"},
             {"check \"x\": 1 / (1e308 * 10.5) == 0 within 1", fail, "NaN or infinite"},
             {"0.1 + 0.2 > 0.3", undecided},
             {"0.1 + 0.2 <= 0.3 and 0.2 < 0.3", pass},
             {"0.5 != 0.25", undecided},
             {"not 0.5 == 0.25", undecided},
             {"ifelse(0.1 + 0.2 == 0.3, 1, 2) == 1", undecided},
             {"rank(A) == 4", undecided},
             {"isinvertible(A)", undecided},
             {"isdefined(inv(A))", undecided},
             {"refute \"x\": 0.5 == 0.25", undecided, "no refutation"},
             {"isposdef(A) and ispossemidef(ones(3, 3) / 3)", pass},
             {"isposdef([0.1, 0.3; 0.3, 0.9])", fail, "the identity is false"},
             {"isposdef(hilbert(16))", fail, "it holds and this is rounding"},
             {"d = cg(diag([1; 1e-40]), [1; 1e-40])\nd.x[2] == [1; 1]", fail, "this is rounding"},
             {"c.x[31] == x", error, "no step 31"},
             {"1 / 0.0 == 1", error, "division by zero"},
             {"pinv([1, 2; 2, 4; 3, 6] / 7) == [1, 2, 3; 2, 4, 6] / 10", pass},
             {"pinv(diag([1; 1e-17]))[2, 2] < 1 and pinv(diag([1; 1e-15]))[2, 2] > 1", pass},
             {"chi2quantile(1e-9, 2) == 3e-9", fail,
              "the identity is false, to judge by a residual that stays the same"},
             {"(1 + chi2quantile(1/2, 2) * 1e-12 - 1) / 1e-12 == 2 * log(2)", fail,
              "this is rounding, to judge by a residual that shrinks"},
             {"ok = 1 + 1e-9 == 1\ncheck \"x\": ok within 1e-8", pass},
         });
}

BOOST_AUTO_TEST_CASE(the_arithmetics_meet) {
  expect("third = 1/3\nf(x) = float64(x)",
         {
             {"float64(0.1) == 3602879701896397 / 2^55", pass},
             {"float64(1e16 + 1 - 1e16) == 0 and float64(2^53 + 1) == 2^53 and float32(16777217) == 16777216",
              pass},
             {"f(0.1 + 0.2) == float64(0.1 + 0.2) != float64(0.3)", pass},
             {"float64(3 * third) == 1 != 3 * float64(third)", pass},
             {"0 < relerr(float32(cg(hilbert(3), ones(3, 1))).x[1], cg(hilbert(3), ones(3, 1)).x[1]) < 1e-6",
              pass},
             {"arithmetic float(53)\ncheck \"x\": hilbert(5) \\ ones(5, 1) == float64(hilbert(5) \\ ones(5, "
              "1)) within 0",
              pass},
             {"arithmetic exact, float64\n1 + 1e-20 == 1", fail},
             {"arithmetic float32\nones(10^6, 1) == 2 * ones(10^6, 1)", undecided, "state a tolerance"},
             {"arithmetic quad\n1 == 1", error, "the arithmetics are"},
         });
}

BOOST_AUTO_TEST_CASE(residues_decide_equations_only) {
  expect("arithmetic modular\nA = hilbert(30)",
         {
             {"inv(A) * A == I", pass, "modulo 3 random primes"},
             {"inv(A) * A == I * (1 + 1e-60)", fail, "for certain"},
             {"check \"x\": 1 + 1e-60 == 1 within 1", fail},
             {"refute \"x\": A == A' * 2", pass},
             {"rank(A) == 30 and rank(ones(3, 3)) == 1 and det(A) != 0", pass},
             {"inv(ones(2, 2)) == I", error, "singular"},
             {"0.5 < 1", undecided},
             {"isposdef(A)", undecided},
             {"sqrt(4) == 2", undecided},
         });
}

BOOST_AUTO_TEST_CASE(an_unlucky_prime_is_replaced_and_never_believed) {
  // Modulo 5, r'r vanishes for r = (1, 2), and so do a determinant, a denominator and a whole residual.
  for (const char* claim :
       {"cg([2, 1; 1, 3], [1; 2]).x[2] == [1; 3] / 5", "rank([2, 1; 1, 3]) == 2", "0.2 * 5 == 1",
        "cg(eye(2), [5; 10]).steps == 1", "pinv([2, 1; 1, 3]) * [2, 1; 1, 3] == I", "[5, 10] != 0",
        "isdefined(inv([2, 1; 1, 3]))", "ifelse([5, 5] == 0, 1, 2) == 2"}) {
    BOOST_CHECK_MESSAGE(state_with_five_first(claim) == Attempt::State::holds, claim);
  }
  BOOST_CHECK(state_with_five_first("[5, 10] == 0") == Attempt::State::fails);
  BOOST_CHECK(state_with_five_first("[1000003, 0] * 5 == 0") == Attempt::State::fails);
  BOOST_CHECK(draw_primes(1) != draw_primes(2));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
