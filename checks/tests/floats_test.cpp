// What a floating-point pass must survive, and what a miss is told.
#include <fmt/format.h>

#include "checks/builtins/table.hpp"
#include "support.hpp"

namespace parseval {
namespace {

const char* const in_float64 =
    "arithmetic float64\nH = hilbert(4)\nb = ones(4, 1)\nx = H \\ b\nc = cg(H, b, steps = 30)\ntiny = 1e-200";

Finding finding_for(const std::string& claim) {
  return decide_text(std::string(in_float64) + "\ncheck \"x\": " + claim).findings.at(0);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(floats)

BOOST_AUTO_TEST_CASE(close_is_not_equal) {
  const std::string close = "close, but not";
  expect(in_float64,
         {
             {"hilbert(11) * inv(hilbert(11)) == 0", fail,
              "close, but not equal: the sides differ modulo a prime"},
             {"A = [1e3, 0; 0, 1e-3]\nA * inv(A) * A * inv(A) * A * inv(A) == 0", fail, close},
             {"[1e8, 1e-8] * [1e-8; 1e8] == 0", fail, "write within 1.3e-14"},
             {"D = diag([1e15; 1]) + eye(2)\nD[2, 2] == 0", fail, close},
             {"[1e15; 1] == [1e15; -1]", fail, "entry [2, 1]"},
             {"ispossemidef([1e15, 0; 0, -1])", fail, "close, but not true: it fails in exact arithmetic"},
             {"isdiag([1e20, 1; 0, 1])", fail, close},
             {"issymmetric([1e20, 1; 0, 1])", fail, close},
             {"sqrt(2) + 1e-100 == sqrt(2)", fail, "in exact arithmetic"},
             {"exp(1) + 1e-250 == exp(1)", fail, "in exact arithmetic"},
             {"chi2quantile(1/2, 2) + 1e-50 == 2 * log(2)", fail, "by the same amount at"},
             {"ispossemidef([exp(40), 0; 0, -1])", fail, close},
             {"1 + 1e-15 <= 1", fail, close},
             {"max(1, 1 + 1e-20) == 1", fail, close},
             {"c.steps > 4 and [1e15; 1] == [1e15; -1]", fail, close},
             {"2.5 < 1 or 1 + 1e-20 == 1", fail},
             {"any(1 + 10^(-20-k) == 1 for k in 1..3)", fail, close},
             {"same(u, v) = u == v\nok = same(1 + 1e-20, 1)\nok", fail, close},
             {"given t in scalars\nt + 1e-20 * t == t", fail, close},
             {"given k in 1..3\n1 + (k - 1) * 1e-20 == 1", fail, "k = 2"},
             {"0 * inv([0.1, 0.3; 0.3, 0.9]) == zeros(2, 2)", error, "without rounding this is undefined"},
             {"check \"x\": k / (1e16 + k - 1e16) == ifelse(k == 1, 7, 1) for k in 1..2 where defined", fail,
              "k = 1"},
             {"exp(0) + 1e-300^3 == 1", fail, close},
             {"refute \"x\": 1 + 1e-20 == 1", undecided, "no refutation"},
             {"check \"x\": [1e15; 1] == [1e15; -1] within 1e-14", pass},
             {"tolerance 1e-14\n[1e15; 1] == [1e15; -1]", pass},
         });
}

BOOST_AUTO_TEST_CASE(a_pass_says_how_it_was_confirmed) {
  struct Row {
    std::string claim, strength, confirmation, says;
  };
  for (const Row& row : std::vector<Row>{
           {"H * x == b", "tolerance", "modular", "; confirmed modulo a prime"},
           {"sqrt(2)^2 == 2 and isposdef(H)", "tolerance", "exact", "; confirmed exactly"},
           {"0.1 + 0.2 <= 0.3", "tolerance", "exact", "; confirmed exactly"},
           {"exp(1) * exp(2) == exp(3)", "tolerance", "exact", "; confirmed exactly"},
           {"sum(eigvals(hilbert(9))) == trace(hilbert(9))", "tolerance", "precision", "; confirmed at "},
           {"c.steps > 4 and H * x == b", "tolerance", "modular", "but for its orders and counts"},
           {"1 + 1e-20 == 1 or 0.5 == 0.5", "tolerance", "modular", "confirmed"},
           {"c.p[k+1] == c.r[k] + c.beta[k] * c.p[k] for k in 1..c.steps-1", "tolerance", "modular",
            "confirmed"},
           {"norm(cg(poisson2d(300), ones(90000, 1), steps = 90).x[90]) * 1 == norm(cg(poisson2d(300), "
            "ones(90000, 1), steps = 90).x[90])",
            "tolerance", "none", "not confirmed, since that would pass the budget"},
           {"H * x == b within 1e-10", "tolerance", "", "within 1e-10"},
           {"1 + 1e-20 <= 1", "computed", "", "holds as computed"},
           {"c.steps > 4", "computed", "", "holds as computed"},
       }) {
    const Finding finding = finding_for(row.claim);
    BOOST_CHECK_MESSAGE(finding.verdict == pass && finding.strength == row.strength &&
                            finding.confirmation == row.confirmation &&
                            finding.summary.find(row.says) != std::string::npos,
                        row.claim + ": " + finding.summary);
  }
}

BOOST_AUTO_TEST_CASE(what_underflow_or_overflow_has_touched_never_passes) {
  const std::string touched = "underflow or overflow has touched";
  expect(
      in_float64,
      {
          {"det(hilbert(40)) == -det(hilbert(40))", fail, "the identity is false"},
          {"check \"x\": det(eye(400) / 10) == 2 * det(eye(400) / 10) within 1e-3", fail, touched},
          {"det(eye(400) / 10) <= 0", fail, touched},
          {"norm([1e-170; 0]) == norm([5e-170; 0])", fail, "left 1e-170, right 5e-170"},
          {"check \"x\": tiny * tiny == 0 within 1", fail, touched},
          {"check \"x\": 1e-400 == 2e-400 within 1e-3", fail, touched},
          {"check \"x\": 1e-320 == 1.0001e-320 within 1e-6", fail, touched},
          {"check \"x\": ([1, tiny] * diag([1; tiny]))[2] == 0 within 1", fail, touched},
          {"check \"x\": (tridiag(40, -1, 1e10, -1) \\ unit(40, 1))[40] == 0 within 1", fail, touched},
          {"check \"x\": ((poisson2d(20) + 1e20 * I) \\ unit(400, 1))[400] == 0 within 1", fail, touched},
          {"given t in positive\nG = inv(tridiag(40, -1, 1e10, -1))\ne = ones(40, 1)\nt * (e' * G * e) >= 0 "
           "and G[40, 1] <= 0",
           fail, touched},
          {"exp(-1000) <= 0", fail, touched},
          {"ifelse(det(eye(400) / 10) > 0, 1, 2) == 2", fail, touched},
          {"tiny * tiny * 1e300 == 1e-100", fail, "float(53), with the same precision and a wider range"},
          {"1 / tiny / tiny * tiny == 1e200", fail, "float(53), with the same precision and a wider range"},
          // Here something underflows on the way, and changes nothing that is compared.
          {"[1, tiny] * [1; tiny] <= 1 and [1; 1e400][1] == 1", pass},
          {"M = poisson2d(20) + 1e20 * I\nM * (M \\ ones(400, 1)) == ones(400, 1) and isposdef(M)", pass},
          {"check \"x\": norm(tridiag(40, -1, 1e10, -1) \\ unit(40, 1)) == 1e-10 within 1e-9", pass},
      });
  expect("", {{"arithmetic float(100)\n0.5^(2^31) <= 0", fail, touched},
              {"arithmetic float32\n1e-30 * 1e-30 <= 0", fail, touched},
              {"float64(1e-200 * 1e-200) == 0", pass}});
}

BOOST_AUTO_TEST_CASE(an_underflow_belongs_to_the_claims_that_depend_on_it) {
  const Program program(Source("test.case", R"(arithmetic float64
d = det(eye(400) / 10)
show "computes it": d
check "uses it": d <= 0
check "uses it again": 2 * d <= 0
check "does not": 0.5 <= 1)",
                               {}),
                        builtins(), {});
  Judge judge(program, {});
  std::vector<Verdict> verdicts;
  for (const Statement* item : program.items()) verdicts.push_back(judge.decide(*item).verdict);
  BOOST_CHECK(verdicts == std::vector({pass, fail, fail, pass}));
}

BOOST_AUTO_TEST_CASE(solvers_work_far_from_one_and_past_convergence) {
  for (const auto& [format, scale] :
       {std::pair("float64", "1e-200"), {"float64", "1e200"}, {"float32", "1e-25"}, {"float32", "1e20"}}) {
    for (const char* last :
         {"cg(A, b, steps = 200).x", "cg(A, b, precond = 1e12 * I, steps = 200).x",
          "steepest(A, b, steps = 2000).x", "condition(A, b, prior = inv(A), policy = greedy, steps = 30).mu",
          "matrix_solver(A, b, model = matrix, mean = I / 100, W = A, x0 = 0 * b, steps = 30).x"}) {
      const std::string text = last;
      const std::size_t dot = text.rfind('.');
      expect(fmt::format("A = tridiag(5, -1, 2.1, -1)\nb = {} * [3; 1; 4; 1; 5] / 3\ns = {}({})", scale,
                         format, text.substr(0, dot)),
             {{fmt::format("relerr(s{}[s.steps], A \\ b) < 1e-5", text.substr(dot)), pass}});
    }
  }
  expect(
      "arithmetic float64\nA = [2, 1; 1, 2]\nb = [1e-200; 2e-200]\nc = cg(A, b)\ng = condition(A, b, prior = "
      "inv(A), policy = greedy)",
      {
          {"norm([3e-200; 4e-200]) == 5e-200 and frobenius([3e200, 0; 0, 4e200]) == 5e200", pass},
          {"c.r[1] == b - A * c.x[1] and c.p[2] == c.r[1] + c.beta[1] * c.p[1]", pass},
          {"g.mu[1] == g.v[1] * g.xi[1] and g.u[1] == b", pass},
          {"g.d[1] <= 0", fail, "underflow"},
      });
}

BOOST_AUTO_TEST_CASE(a_miss_names_its_first_step_and_bits_that_do) {
  const std::string claim =
      "A = hilbert(8)\nb = ones(8, 1)\nc = cg(A, b)\ncheck \"x\": c.p[k]' * A * c.p[1] == 0 for k in 2..8 "
      "within 1e-10";
  const Finding finding = decide_text("arithmetic float64\n" + claim).findings.at(0);
  BOOST_CHECK_EQUAL(finding.diagnosis, "rounding");
  BOOST_CHECK(finding.details.front().starts_with("first miss at k = ") && finding.figure.has_value());
  const std::string& advice = finding.details.back();
  const int bits = std::stoi(advice.substr(advice.find("; ") + 2));
  for (const int width : {bits * 3 / 4, bits, bits + 1, 1001})
    BOOST_CHECK(decide_text(fmt::format("arithmetic float({})\n{}", width, claim)).verdict ==
                (width < bits ? fail : pass));
}

BOOST_AUTO_TEST_CASE(a_residual_names_its_scale) {
  expect("arithmetic float64",
         {
             {"[8; 1] == [8; 3]", fail,
              "left 1, right 3; residual 0.25 is relative to 8, the size of the larger side"},
             {"5e-20 - 4e-20 == 0", fail,
              "right 0; residual 0.2 is relative to 5e-20, the size of the operands"},
             {"5e-20 - 4e-20 <= 0", fail,
              "right 0; residual 0.2 is relative to 5e-20, the size of the operands"},
             {"isdiag([4, 1; 0, 2])", fail, "residual 0.25 is relative to 4, the size of the matrix"},
             {"exp(1) == 0 within 1", fail, "residual 2.7 is absolute"},
             {"k == 0.5 for k in 1..2", fail,
              "worst at k = 2: left 2, right 0.5; residual 0.75 is relative to 2"},
         });
}

BOOST_AUTO_TEST_CASE(a_diagnosis_says_only_what_it_has_seen) {
  expect(in_float64,
         {
             {"0.1 + 0.2 - 0.3 == 0.1 + 0.7 - 0.8", fail, "more bits meet the tolerance only by luck"},
             {"(1e16 + 1) - 1e16 == 1", fail, "if the claim says within 6.7e-15, 59 bits meet"},
             {"check \"x\": (1e40 + 1) - 1e40 == 1.0001 within 1e-3", fail, "it holds and this is rounding"},
             {"check \"x\": 1 + 1e-3 == 1 within 1e-8", fail, "nor is it this close"},
             {"check \"x\": float32(c).x[k] == c.x[k] for k in 1..4 within 1e-10", fail, "this is rounding"},
         });
  const std::string drift =
      "c = cg(hilbert(8), ones(8, 1))\ncheck \"x\": float64(c).x[k] == c.x[k] for k in 1..8 within 1e-10";
  for (const std::string format : {"float32", "float(200)"})
    BOOST_CHECK_EQUAL(decide_text("arithmetic " + format + "\n" + drift).findings.at(0).diagnosis,
                      "rounding");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
