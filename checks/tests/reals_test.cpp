// Eigenvalues, transcendental numbers, and the choice between exact numbers, balls and a prime.
#include <fmt/format.h>

#include "parseval/runtime/budget.hpp"
#include "support.hpp"

namespace parseval {
namespace {

const char* const small = R"(H = hilbert(4)
λ = eigvals(H)
T(n) = tridiag(n, -1, 2, -1)
X = [1, 2, 3; 4, 5, 7]
)";

/// Its exact numbers would be 3⁴⁰ bits long.
const char* const long_run = R"(A = tridiag(20, -1, 3, -1) / 10
b = [i^2 for i in 1..20]
s = steepest(A, b, steps = 40)
error(k) = norm(A \ b - s.x[k], A)
)";

}  // namespace

BOOST_AUTO_TEST_SUITE(reals)

BOOST_AUTO_TEST_CASE(a_tie_is_a_tie_and_a_tiny_gap_is_none) {
  for (const auto& [left, right] : std::vector<std::pair<std::string, std::string>>{
           {"sqrt(2 + sqrt(3))", "(sqrt(6) + sqrt(2)) / 2"},
           {"norm([1 + sqrt(2); 0])", "1 + sqrt(2)"},
           {"sum(λ)", "trace(H)"},
           {"cond(inv(H))", "λ[4] / λ[1]"},
           {"eigvals(T(20))[3]", "2 - 2 * cos(pi / 7)"},
           {"eigvals(T(104))[104]", "2 + 2 * cos(pi / 105)"},
           {"eigvals(T(210) - diag(T(210) * ones(210, 1)) + I / 3)[1]", "1/3"},
           {"eigvals(H, T(4))[2]", "1 / eigvals(T(4), H)[3]"},
           {"eigvals([2, sqrt(2), 0; sqrt(2), 2, sqrt(3); 0, sqrt(3), 2])[3]", "2 + sqrt(5)"},
           {"eigvals(sqrtm([2, 0, -1; 0, 2, 0; -1, 0, 2]))[2]", "sqrt(2)"},
           {"opnorm(I - H / λ[4])", "1 - 1 / cond(H)"},
           {"opnorm(X)^2 + svdvals(X')[2]^2", "104"},
           {"(sqrtm(H)^2)[1, 2]", "1/2"},
           {"cond(sqrtm(H))", "sqrt(cond(H))"},
           {"trace(logm(H))", "logdet(H)"},
           {"sin(1)^2 + cos(1)^2", "1"},
           {"exp(log(2) * 3)", "8"},
           {"sin(pi / 9) * sin(2 * pi / 9) * sin(4 * pi / 9)", "sqrt(3) / 8"},
           {"max(sum(λ), trace(H))", "176/105"},
       }) {
    const auto claim = [&, &left = left, &right = right](const char* form) {
      return fmt::format(fmt::runtime(form), left, right);
    };
    expect(small, {{claim("{0} == {1} and {0} <= {1}"), pass, "holds exactly"},
                   {claim("{} < {}"), fail},
                   {claim("{} != {}"), fail},
                   {claim("{} + 1e-200 == {}"), fail},
                   {claim("{} + 1e-200 <= {}"), fail, "left − right ≈1e-200"},
                   {claim("1 / ({} - ({})) > 0"), error, "division by zero"}});
  }
}

BOOST_AUTO_TEST_CASE(cosines_of_fractions_of_pi_are_right_all_around_the_circle) {
  expect("", {{"abs(cos(k * pi / n) - float64(cos(k * pi / n))) < 1e-13 and abs(sin(k * pi / n) - "
               "float64(sin(k * pi / n))) < 1e-13 "
               "for n in 1..13, k in -2*n..3*n",
               pass},
              {"cos(2 * k * pi / n) == 2 * cos(k * pi / n)^2 - 1 for n in 1..15, k in 0..n", pass}});
}

BOOST_AUTO_TEST_CASE(what_cannot_be_settled_is_undecided) {
  expect(small,
         {
             {"sum(eigvals(hilbert(10))) == trace(hilbert(10))", undecided, "limit of degree"},
             {"sum(eigvals(hilbert(10))) <= trace(hilbert(10))", undecided},
             {"abs(sum(eigvals(hilbert(10))) - trace(hilbert(10))) < 1e-100", pass},
             {"sum(eigvals(hilbert(10))) + 1e-200 <= trace(hilbert(10))", fail},
             {"eigvals(T(300))[1] == 2 - 2 * cos(pi / 301)", undecided, "too large for exact eigenvalues"},
             {"cond(T(300)) == eigvals(T(300))[300] / eigvals(T(300))[1]", pass},
             {"sum(log(k) for k in 1..100) == log(prod(k for k in 1..100))", undecided},
             {"floor(exp(1e30)) > 0", undecided, "limit"},
             {"arithmetic modular\nλ[1] == λ[1]", undecided, "eigenvalues"},
             {"arithmetic modular\npi == pi", undecided, "irrational"},
             {"prove \"x\": λ[1] > 0", undecided, "eigvals"},
         });
}

BOOST_AUTO_TEST_CASE(each_function_keeps_to_its_domain) {
  for (const char* const arithmetic :
       {"arithmetic exact\n", "arithmetic float64\n", "arithmetic float(100)\n"}) {
    expect(
        std::string(arithmetic) + small,
        {
            {"eigvals(X[:, 1..2])[1] < 9", error, "must be symmetric"},
            {"eigvals(X)[1] < 9", error, "must be square"},
            {"eigvals(H, T(3))[1] < 9", error, "must be 4×4"},
            {"eigvals(H, H - I)[1] < 9", error, "not positive definite"},
            {"cond([1, 0; 0, 0]) > 1", error, "singular"},
            {"sqrtm(H - I)[1, 1] < 9", error, "negative eigenvalue"},
            {"logm(diag([1; 0]))[1, 1] < 9", error, "not positive definite"},
            {"logdet(diag([1; -1])) < 9", error, "not positive"},
            {"log(0) < 9", error, "not positive"},
            {"norm([1; 0], -eye(2)) < 9", error, "negative"},
            {"norm([1; 0], 2) < 9", error, "no p-norm"},
            {"mod(1, 0) == 1", error, "division by zero"},
            {"1i == 1", error, "there are no complex numbers"},
            {"2.5im == 1", error, "there are no complex numbers"},
            {"sum(λ) == trace(H) and prod(eigvals(T(4), 2 * I)) == 5/16 and logdet(-2 * eye(2)) == log(4)",
             pass},
            {"svdvals(diag([1; -3; 2])) == [3; 2; 1] and cond(diag([1; -3; 2])) == opnorm(diag([1; -3; 2])) "
             "== 3",
             pass},
            {"sqrtm(ones(3, 3))^2 == ones(3, 3) and norm([1, 1], T(2)) == sqrt(2)", pass},
            {"tril(X, -1) + triu(X) == X and triu(X, 2) == [0, 0, 3; 0, 0, 0] and tril(X, 5) == X", pass},
            {"floor(-pi) == -4 and ceil(7 / 2) == 4 and mod([5, -5], 3) == [2, 1] and mod(5.5, -2) == -0.5",
             pass},
            {"[7; 8; 9][floor(sqrt(5))] == 8 and rows(eigvals(zeros(0, 0))) == 0", pass},
            {"floor(3 - 1e-100) == 3", fail},
            {"abs(cond(poisson2d(24)) * (sin(pi / 50) / cos(pi / 50))^2 - 1) < 1e-11", pass},
        });
  }
  expect(small, {{"[7; 8; 9][log10(1000)] == 9 and floor(exp(log(3))) == 3 and floor(1e25 * pi) == "
                  "31415926535897932384626433",
                  pass},
                 {"[7; 8; 9][exp(1)] == 9", error, "whole number"},
                 {"arithmetic modular\nn = 7\n[7; 8; 9][floor(n / 2)] == 9 and mod(n / 2, 2) == 3/2", pass}});
}

BOOST_AUTO_TEST_CASE(balls_and_primes_decide_what_exact_numbers_cannot_reach) {
  const std::string balls = "decided in certified balls";
  expect(long_run,
         {
             {"s.alpha[k] > 0 for k in 1..40", pass, balls},
             {"error(k) <= ((cond(A) - 1) / (cond(A) + 1))^k * error(0) for k in 0..40", pass, balls},
             {"error(k) < ((cond(A) - 1) / (cond(A) + 1))^k * error(0) for k in 0..40", fail, "at k = 0"},
             {"s.alpha[40] + 1e-200 <= s.alpha[40]", fail, "left − right ≈1e-200"},
             {"s.alpha[40] < s.alpha[40]", fail},
             {"isposdef(s.x[40] * s.x[40]' + A) and not ispossemidef(A - s.x[40] * s.x[40]')", pass, balls},
             {"s.r[1]' * s.r[0] == 0 and s.r[4]' * s.r[3] == 0 and s.alpha[40] > 0", pass, balls},
             {"1 / (s.alpha[40] - s.alpha[40]) > 0", error, "division by zero"},
             {"s.x[41][1] > 0", error, "no step 41"},
             {"s.r[40] != 0", pass, "decided by a nonzero residue"},
             {"s.alpha[40] + 1e-200 == s.alpha[40]", fail, "decided by a nonzero residue"},
             {"norm(s.r[40]) + 1e-200 == norm(s.r[40])", fail, balls},
             {"given t in positive\nsteepest(A + t * I, b, steps = 14).alpha[14] > 0", pass, "sampled"},
         });
  // Exact numbers give up on so long a chain, here before any interlude.
  expect(
      "x[0] = 1\nx[k] = cos(x[k-1])\ny = x[6000] * steepest(hilbert(9), ones(9, 1), steps = 900).alpha[900]",
      {{"y > 0", pass, balls}});
  // What they cannot settle falls to the exact numbers, here at the end of a run and at a tie.
  expect("A = randint(36, 36, -9, 9, 1)' * randint(36, 36, -9, 9, 1) + I\nc = cg(A, ones(36, 1), steps = 99)",
         {{"c.steps == 36 and c.alpha[36] > 0", pass},
          {"c.r[35]' * c.r[3] <= 0", pass},
          {"c.r[35]' * c.r[3] < 0", fail, "left 0, right 0"},
          {"c.r[35]' * c.r[3] != 0", fail},
          {"c.r[35]' * c.r[3] + 1e-2000 <= 0", fail}});
}

BOOST_AUTO_TEST_CASE(an_outer_budget_ends_the_other_ways_too) {
  const WorkBudget budget(1e8);
  BOOST_CHECK_THROW(decide_text("check \"x\": cg(poisson2d(90), ones(8100, 1), steps = 99).alpha[99] > 0"),
                    OverBudget);
}

BOOST_AUTO_TEST_CASE(a_definiteness_among_balls_has_a_certificate_if_its_matrix_is_exact) {
  const auto covers = [](const std::string& claim) {
    const JudgeOptions options{.search = {.certificate_bytes = DefinitenessLog::usual_bytes}};
    return decide_text(std::string(long_run) + "check \"x\": " + claim, options)
        .findings.at(0)
        .certificate_covers;
  };
  BOOST_CHECK_EQUAL(covers("isposdef(A) and s.alpha[40] > 0 and isposdef(2 * A)"),
                    "2 of 2 decisions of definiteness");
  BOOST_CHECK_EQUAL(covers("isposdef(A) and isposdef(s.alpha[40] * A)"), "0 of 2 decisions of definiteness");
}

BOOST_AUTO_TEST_CASE(a_shown_value_has_only_certain_digits) {
  const auto shown = [](const std::string& text) { return decide_text(text).values.at(0); };
  BOOST_CHECK_EQUAL(shown("show \"x\": [pi; sin(1)^2 + cos(1)^2 - 1; cos(pi / 4)]").value,
                    "[≈3.1415926535897932385; 0; 1/2*sqrt(2)]");
  BOOST_CHECK_EQUAL(shown("show \"x\": exp(pi * sqrt(163)) - 262537412640768744").shown, "≈-7.49927e-13");
  BOOST_CHECK_EQUAL(shown("show \"x\": cond(hilbert(30))").shown, "≈4.22781e43");
  const std::string cancelled =
      std::string(long_run) + "show \"x\": (s.alpha[40] + 1e-300 / 3) - s.alpha[40]";
  BOOST_CHECK_EQUAL(shown(cancelled).shown, "≈3.33333e-301");
}

BOOST_AUTO_TEST_CASE(intervals_are_open_and_orthogonal_matrices_of_both_kinds) {
  expect(
      "given n in 1..4\ngiven Q in orthogonal(n)\ngiven x in vectors(n)\ngiven ω in reals(0, 2)\ngiven t in "
      "reals(-sqrt(2), exp(ω))",
      {
          {"Q' * Q == I", pass},
          {"det(Q) == 1", fail},
          {"Q == Q' where n > 1", fail},
          {"Q[1, 1] < 0.99 or Q[1, 1] == 1", fail},
          {"0 < ω < 2 and -sqrt(2) < t < exp(ω)", pass},
          {"ω < 1.999999", fail},
          {"t > -1.41421", fail},
          {"ω != 1", fail},
          {"given e in reals(1, 1)\ne > 0", error, "no values"},
          {"prove \"x\": norm(Q * x) == norm(x) and Q * Q' == I", pass, "every size"},
          {"prove \"x\": (1 - ω)^2 < 1", pass},
          {"prove \"x\": (1 - ω)^2 < 1 - 1e-30", undecided},
          {"given A in spd(n)\nprove \"x\": norm(x, A)^2 == x' * A * x", pass},
      });
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
