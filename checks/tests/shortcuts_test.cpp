// What is remembered or put off for the sake of speed must change no verdict.
#include "support.hpp"

namespace parseval {

BOOST_AUTO_TEST_SUITE(shortcuts)

BOOST_AUTO_TEST_CASE(entries_with_a_long_denominator) {
  expect(
      "A = randint(6, 6, -9, 9, 1) * 10^40 + randint(6, 6, -9, 9, 2)\nX = inv(A)\nd = det(A)\n"
      "plain(i, j) = (A \\ unit(6, j))' * unit(6, i)",
      {{"sum(X[i, j] * A[j, i] for i in 1..6, j in 1..6) == 6", pass},
       {"X[i, j] == plain(i, j) and X[i, j] - X[i, j] == 0 for i in 1..6, j in 1..6", pass},
       {"3 * X[1, 2] - X[2, 1] * 5 + 0 == 3 * plain(1, 2) - 5 * plain(2, 1)", pass},
       {"X[1, 2] + (2 * X)[2, 1] + X[3, 3] / 7 == plain(1, 2) + 2 * plain(2, 1) + plain(3, 3) / 7", pass},
       {"X[1, 2] * X[2, 1] + sqrt(2) * X[1, 1] == plain(1, 2) * plain(2, 1) + sqrt(2) * plain(1, 1)", pass},
       {"(X[i, j] > 0) == (plain(i, j) > 0) == ((-X)[i, j] < 0) for i in 1..6, j in 1..6", pass},
       {"floor(d * X[2, 3]) == d * plain(2, 3) and [X[1, 1], X[1, 2]] == X[1, 1..2]", pass},
       {"X[1, 2] == X[2, 1]", fail},
       {"1 / (X[1, 2] - X[1, 2]) == 1", error, "division by zero"}});
}

BOOST_AUTO_TEST_CASE(the_scale_of_a_zero_follows_its_indices) {
  // With the scale of k = 1, the entries at k = 2 would count as zero.
  const std::string terms = "arithmetic float64\nu = [1; 1]\nbig(k) = ifelse(k == 1, 1e20, 1)\n";
  expect(terms + "w[k] = big(k) * u - (big(k) + 1) * u\nv(c) = c * u - (c + 1) * u",
         {{"w[k][i] == 0 for k in 1..1, i in 1..2 within 1e-10", pass},
          {"w[k][i] == 0 for k in 1..2, i in 1..2 within 1e-10", fail},
          {"v(big(k) / 3)[i] == 0 for k in 1..2, i in 1..2 within 1e-10", fail}});
}

BOOST_AUTO_TEST_CASE(a_mistake_shows_through_a_chain_of_definitions) {
  expect("a = b + 1\nb = f(2)\nf(x) = ifelse(x == 0, nowhere, 1)",
         {{"a == 2", error, "nowhere is not defined"}});
}

BOOST_AUTO_TEST_CASE(hilbert_in_each_arithmetic) {
  expect("", {{"float64(hilbert(40)) == float64([1 / (i + j - 1) for i in 1..40, j in 1..40])", pass},
              {"arithmetic modular\nhilbert(40) == [1 / (i + j - 1) for i in 1..40, j in 1..40]", pass},
              {"arithmetic float32\nrows(hilbert(0)) == 0", pass}});
}

BOOST_AUTO_TEST_CASE(singular_values_of_a_large_matrix) {
  expect("X = randint(64, 90, -9, 9, 1)\nv = randint(64, 1, 1, 9, 2)",
         {{"relerr(float64(svdvals(X)), svdvals(X)) < 1e-13 and relerr(float64(svdvals(X')), svdvals(X)) < "
           "1e-13",
           pass},
          {"0 <= float64(svdvals(v * X[1, :]))[64] < 1e-11", pass}});
}

BOOST_AUTO_TEST_CASE(pseudoinverse_of_a_large_matrix) {
  expect(
      "X = randint(64, 70, -9, 9, 1)\nY = vcat(X, X[1, :] + X[2, :])\nis_near(M) = relerr(float64(pinv(M)), "
      "pinv(M)) < 1e-11",
      {{"is_near(X) and is_near(X') and is_near(Y)", pass}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace parseval
