// A user's recurrence on long vectors: its bounded history, and the operations that are fused.
#include "checks/evaluate/interpreter.hpp"
#include "parseval/runtime/budget.hpp"
#include "support.hpp"

namespace parseval {
namespace {

/// Each vector takes 0.7 MB, so a hundred fill the budget.
const std::string large_system = R"(A = poisson2d(300)
b = randint(rows(A), 1, -9, 9, 1)
)";

const std::string large_own_cg = large_system + R"(x[0] = 0 * b
r[0] = b
p[1] = b
ν[k] = r[k]' * r[k]
q[k] = A * p[k]
α[k] = ν[k-1] / (p[k]' * q[k])
x[k] = α[k] * p[k] + x[k-1]
r[k] = r[k-1] - α[k] * q[k]
p[k+1] = r[k] + ν[k] / ν[k-1] * p[k]
c = cg(A, b, steps = 120)
)";

struct Outcome {
  Matrix value;
  double work;
};

Outcome outcome_of(const std::string& text, const std::string& expression,
                   const Arithmetic& arithmetic = float64_arithmetic()) {
  const Program program(Source("test.case", text, {}), builtins(), {.expression = expression});
  Files files;
  Session session(program, files, interpret);
  const WorkBudget meter(1e11);
  return {as_matrix(evaluate(*program.items().back()->body, session.root(arithmetic)), arithmetic, "it"),
          meter.spent()};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(sequences)

BOOST_AUTO_TEST_CASE(dropped_terms_come_back_in_any_order) {
  for (const Arithmetic* arithmetic : {&float64_arithmetic(), &modular_arithmetic(1'000'000'007)}) {
    const std::string gaps =
        "hcat(hcat(x[k] - c.x[k], r[k] - c.r[k], p[k] - c.p[k]) for k in [120, 3, 77, 76, 119, 1, 64])";
    BOOST_CHECK(is_zero(outcome_of(large_own_cg, gaps, *arithmetic).value));
  }
}

BOOST_AUTO_TEST_CASE(each_walk_costs_about_one_run) {
  const double one_run = outcome_of(large_own_cg, "sum(x[k][1] for k in 1..120)").work;
  const double twice =
      outcome_of(large_own_cg, "sum(x[k][1] for k in 1..120) + sum(x[k][1] for k in 1..120)").work;
  BOOST_CHECK_GT(twice, 1.3 * one_run);  // So terms were dropped.
  BOOST_CHECK_LT(twice, 2.1 * one_run);
  BOOST_CHECK_LT(outcome_of(large_own_cg, "x[120]").work, 2.1 * one_run);
  BOOST_CHECK_LT(outcome_of(large_own_cg, "sum(x[k + 40][1] - x[k][1] for k in 1..80)").work, 2.1 * one_run);
  BOOST_CHECK_LT(outcome_of(large_own_cg, "sum(r[i][1] for j in 1..120, i in 1..j)").work, 11 * one_run);
}

BOOST_AUTO_TEST_CASE(recurrences_of_other_forms_take_no_more_than_a_few_runs) {
  const Arithmetic& field = modular_arithmetic(1'000'000'007);
  // Each is a multiple of b, and the same rule on the number 1 gives the factor.
  for (const auto& [rule, last] :
       {std::pair("y[0] = b\ny[k] = ifelse(k < 25, b, y[k-1] + 3 * y[k-25])", "y[300]"),
        {"y[300] = b\ny[k] = 2 * b + 3 * y[k+1]", "y[0]"},
        {"y[0] = b\nz[k] = 3 * y[k]\ny[k] = sum(z[j] for j in 0..k-1 if j < 3 or j > k - 40)", "y[120]"},
        {"y[1] = b\ny[k] = ifelse(any(k == 2^j for j in 1..40), 3 * y[k / 2], b + y[k-1])", "y[2^40 + 2]"}}) {
    const Outcome vectors = outcome_of(large_system + rule, last, field);
    const Matrix factor = outcome_of(std::string("b = 1\n") + rule, last, field).value;
    BOOST_CHECK_MESSAGE(vectors.value == factor * outcome_of(large_system, "b", field).value, rule);
    BOOST_CHECK_MESSAGE(vectors.work < 2e9, rule);
  }
}

BOOST_AUTO_TEST_CASE(a_far_term_has_the_cause_of_the_early_one_that_it_needs) {
  expect("u[0] = 3\nu[k] = u[k-1] - 1 + 0 / (u[k-1] + 50)\nx[0] = 1\nx[k] = cos(x[k-1])",
         {{"u[30000] < 0", error, "division by zero"},
          {"not isdefined(u[30000])", pass},
          {"x[30000] > 0", pass, "in certified balls"}});
}

BOOST_AUTO_TEST_CASE(fused_operations_round_as_they_are_written) {
  // A function forms its argument, and so keeps it out of the operation around it.
  const std::string text = R"(n = 4900
u = randn(n, 1, 1) / 3
v = randn(n, 1, 2) / 7
a = 1 / 3
S = poisson2d(70) / 7
V = S + diag(u)
U = V + tridiag(n, 1, 0, 0)
f(x) = x
)";
  std::vector<std::pair<std::string, std::string>> pairs{{"u + a * v", "u + f(a * v)"},
                                                         {"u - v * a", "u + f(-f(v * a))"},
                                                         {"a * u - 3 * v", "f(a * u) + f(-f(3 * v))"},
                                                         {"a * u + v", "f(a * u) + v"},
                                                         {"a * u - v", "f(a * u) + f(-v)"},
                                                         {"u - u", "0 * u"},
                                                         {"u' * v", "f(u') * v"},
                                                         {"a * u' * v", "f(a * f(u')) * v"},
                                                         {"u' * a * v", "f(f(u') * a) * v"},
                                                         {"a * u * a / 5", "f(f(a * u) * a) / 5"},
                                                         {"u' - v'", "f(u') - f(v')"},
                                                         {"(a * u)' * v", "f(f(a * u)') * v"}};
  for (const std::string m : {"S", "V", "U", "inv(S)"}) {
    pairs.emplace_back("u' * " + m + " * v", "f(f(u') * " + m + ") * v");
    pairs.emplace_back("u' * " + m, "f(u') * " + m);
    pairs.emplace_back("u - a * " + m + " * v", "u + f(-f(f(a * " + m + ") * v))");
  }
  for (const Arithmetic* arithmetic : {&float64_arithmetic(), &float32_arithmetic(),
                                       &wide_float_arithmetic(70), &modular_arithmetic(1'000'000'007)}) {
    for (const auto& [fused, plain] : pairs) {
      if (arithmetic != &float64_arithmetic() && fused.find("inv") != std::string::npos) continue;
      BOOST_CHECK_MESSAGE(
          outcome_of(text, fused, *arithmetic).value == outcome_of(text, plain, *arithmetic).value, fused);
    }
  }
  expect("arithmetic float64\n" + text,
         {{"w = u - a * v\nw + a * v - u == 0 and w == u - a * v and u == randn(n, 1, 1) / 3", pass},
          {"u + a * v == u", fail},
          {"u + a * v' == u", error, "cannot add"},
          {"u * v == u", error, "cannot multiply"},
          {"check \"x\": u + (1e300 * 1e300) * v == u within 1", fail}});
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
