#include "checks/builtins/table.hpp"
#include "support.hpp"

namespace parseval {
namespace {
const char* const system_2x2 = "A = [3, 2; 2, 6]\nb = [2; -8]\nc = cg(A, b)";
}

BOOST_AUTO_TEST_SUITE(language)

BOOST_AUTO_TEST_CASE(it_reads_as_written) {
  expect(system_2x2,
         {
             {"0.1 + 0.2 == 0.3 and 1e-3 == 1/1000 and 010 == 10 and .5 == 1/2", pass},
             {"[1 -2] == [1, -2] and [1 - 2] == -1 and [1-2] == -1 and [b' b'] == [2, -8, 2, -8] and [1 (2)] "
              "== [1, 2]",
              pass},
             {"M = [3 2\n     2 6]\nM == A", pass},
             {"M = [3, 2;  # a comment\n 2, 6;]\nM == A", pass},
             {"-2^2 == -4 and 2^-1 == 1/2 and A^-1 * A == I and A'^2 == A * A and 12 / 2 * 3 == 18", pass},
             {"A \\ b * 2 == [4; -4] and 2 \\ 6 == 3 and (A \\ I) * b == [2; -2]", pass},
             {"1 < 2 <= 2 != 3 and not 1 == 2 and (1 == 2 or 1 == 1)", pass},
             {"[A, b; b', 0][3, 1..2] == b' and [A, I][:, 3..4] == I and A[:, 2] == [2; 6] and b'[2] == -8",
              pass},
             {"[1 / (i + j) for i in 1..2, j in 1..3] == [1/2, 1/3, 1/4; 1/3, 1/4, 1/5]", pass},
             {"A - sum(A for k in 1..0) == A and A - A == 0 and 2 * I + A == [5, 2; 2, 8]", pass},
             {"total = later +\n  1\nlater = 2\nΣ₀ = total\nΣ₀ == 3", pass},
             {"check \"x\":\n  i != j\n  for i in 1..3, j in 1..3 if i < j\n  where 1 < 2", pass},
             {"f(x, y) = x - y\nf(5, 3) == 2", pass},
             {"F[0] = 0\nF[1] = 1\nF[k+1] = F[k] + F[k-1]\nF[90] == 2880067194370816120", pass},
             {"x[0] = 0\nx[k] = y[k] + 1\ny[k] = x[k-1]\nx[200000] == 200000", pass},
             {"x[k] = ifelse(k == 0, 0, x[k-1] + 1)\nx[200000] == 200000", pass},
             {"x[9000] = 0\nx[k] = x[k+1] + 1\nx[0] == 9000", pass},
             {"det = 7\ndet == 7", pass},
             {"greedy = 5\ncondition(A, b, prior = I, policy = greedy).steps == 2", pass},
             {"1 == 1 or 1 / 0 == 1", pass},
             {"# one\u2028x = 1 # two\u2029y = 2 # three\u0085z = 3 # four\fw = [4\u20285]\ncheck "
              "\"a\u2028b\": x + y + z == w[2] + 1",
              pass},
             {"title “pasted”\nb′ * b − 68 ≤ 0", pass},
             {"chol(A).L * chol(A).R == A and chol(A).R[1, 1] == sqrt(3) and inv(A + sqrt(2) * I) * (A + "
              "sqrt(2) * I) == I",
              pass},
             {"randint(1, 4, -9, 9, 1) == [1, 5, 9, -1] and randn(1, 1, 1) * 2^32 == 3196527366", pass},
         });
}

BOOST_AUTO_TEST_CASE(look_alikes_say_how_to_write_them) {
  expect(system_2x2, {
                         {"[[1, 2], [3, 4]] == A", error, "[1, 2; 3, 4]"},
                         {"M = [1, 2,\n 3, 4]\nM == M", error, "comma at the end of a line"},
                         {"[i for i in 1..2 for j in 1..2] == 0", error, "second for"},
                         {"A^2' == A", error, "(A^2)'"},
                         {"2^3^2 == 64", error, "(a^b)^c"},
                         {"A .* A == A", error, "entrywise"},
                         {"2.*A == A", error, "entrywise"},
                         {"1 ~= 2", error, "!="},
                         {"zeros(2) == 0", error, "zeros(m, n)"},
                         {"[A; b'] \\ [b; 1] == b", error, "pinv"},
                         {"A + 1 == A", error, "nothing is broadcast"},
                         {"A == 1", error, "nothing is broadcast"},
                         {"A < A", error, "isposdef"},
                         {"A[1] == 3", error, "X[i, :]"},
                         {"sqrt(A) == A", error, "chol"},
                         {"norm(A) == 1", error, "frobenius"},
                         {"max(A) == 6", error, "vec(X)"},
                         {"A / A == I", error, "inv(Y)"},
                         {"A(1, 1) == 3", error, "index with [ ]"},
                         {"A[1:2, 1] == b", error, "1..n"},
                         {"A[end, 1] == 2", error, "rows(X)"},
                         {"A.T == A", error, "X'"},
                         {"2A == A", error, "a product needs *"},
                         {"2 ** 2 == 4", error, "^"},
                         {"1. == 1", error, "needs a digit"},
                         {"A = A", error, "=="},
                         {"cg(A, b, 1e-6).steps == 2", error, "call it as"},
                         {"1 – 1 == 0", error, "dash"},
                     });
}

BOOST_AUTO_TEST_CASE(mistakes_are_errors_with_their_place) {
  expect(system_2x2, {
                         {"A * [1, 2] == b", error,
                          "test.case:4:16: error: cannot multiply a 2×2 matrix by a 1×2 matrix\n    check "
                          "\"claim\": A * [1, 2] == b\n                   ^~~~~~~~~~\n"},
                         {"check \"é\": Σ == 1", error, "test.case:4:12: error: Σ is not defined"},
                         {"b[0] == 2", error, "indices start at 1"},
                         {"c.x[3] == b", error, "the run ended after 2"},
                         {"c.p[0] == b", error, "starts at step 1"},
                         {"c.step == 2", error, "did you mean steps?"},
                         {"isposdf(A)", error, "did you mean isposdef?"},
                         {"1 == 1 or typo == 1", error, "typo"},
                         {"unused = typo\n1 == 1", error, "typo"},
                         {"A = 1\n1 == 1", error, "defined twice"},
                         {"check \"x\": 1 == 1\ncheck \"x\": 2 == 2", error, "label is used twice"},
                         {"x = y\ny = x\n1 == 1", error, "circle"},
                         {"x[k] = x[k]\nx[1] == 1", error, "circle"},
                         {"x[b] = 1\nx[1] == 1", error, "also a defined name"},
                         {"b[k] == 0 for k in 1..0", error, "no comparison"},
                         {"true", error, "no comparison"},
                         {"not any(k == 1 for k in 1..0)", error, "no comparison"},
                         {"A[:, 1..0] == 0", error, "no comparison"},
                         {"det(A)", error, "true or false"},
                         {"not isdefined(b[3])", error, "outside"},
                         {"refute \"x\": b[3] == 1", error},
                         {"refute \"x\": 1 / 0 == 1", error, "division by zero"},
                         {"check \"x\": 1 == 1 within 1 for k in 1..2", error, "order for, where, within"},
                         {"Check \"x\": 1 == 1", error, "did you mean check?"},
                     });
}

BOOST_AUTO_TEST_CASE(verdicts_stay_apart) {
  expect(system_2x2, {
                         {"c.x[k] == [2; -2] for k in 0..2", fail, "at k = 0, entry [1, 1]: left 0, right 2"},
                         {"1 + 1e-60 == 1", fail, "left ≈1, right 1, left − right ≈1e-60"},
                         {"check \"x\": 1 + 1e-60 == 1 within 1e-3", fail},
                         {"isposdef([1, 1; 1, 1 - 1e-60])", fail},
                         {"ispossemidef([1, 1; 1, 1 - 1e-60])", fail},
                         {"isposdef([1, 1; 1, 1 + 1e-60])", pass},
                         {"isposdef([2, 1; 0, 2])", fail, "not symmetric"},
                         {"chol(A).R == -chol(A).R", fail},
                         {"1 / k == 1 for k in 0..2", fail, "k = 2"},
                         {"1 / k == 1 for k in 0..1", error, "division by zero (at k = 0)"},
                         {"refute \"x\": 1 == 1", fail, "not refuted"},
                         {"sum(eigvals(hilbert(9))) == trace(hilbert(9))", undecided, "limit of degree"},
                         {"refute \"x\": chi2quantile(1/2, 2) == 3", undecided},
                         {"check \"x\": 1 == 1 where 1 == 2", undecided},
                     });
}

BOOST_AUTO_TEST_CASE(limits_are_refused_at_once) {
  expect("",
         {
             {"2^(10^12) > 0", undecided, "limit"},
             {"(3/2)^(10^12) == 9^(10^12 / 2) / 2^(10^12)", undecided, "limit"},
             {"det([1, 1; 1, 0]^(10^12)) == 1", undecided, "limit"},
             {"(-1)^(10^12) == 1 and [0, 1; 1, 0]^(10^12) == I", pass},
             {"1e999999999999 > 0", error, "limit"},
             {"ones(10^6, 10^6) == 0", undecided, "limit"},
             {"eye(2 * 10^9) == 0", undecided, "limit"},
             {"f(x) = f(x + 1)\nf(0) == 0", error, "deeper than the limit"},
             {"x[k] = x[k-1]\nx[5] == 0", error, "first term"},
             {std::string(200'000, '(') + "1" + std::string(200'000, ')') + " == 1", error, "nested deeper"},
             {std::string(200'000, '[') + "1", error, "nested deeper"},
             {std::string(200'000, '-') + "1 == 1", error, "nested deeper"},
             {"1" + std::string(200'000, '\'') + " == 1", error, "nested deeper"},
         });
}

BOOST_AUTO_TEST_CASE(the_examples_of_the_builtins_hold) {
  for (const Signature* builtin : builtins()) {
    if (!builtin->example.empty()) expect("", {{std::string(builtin->example), pass}});
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
