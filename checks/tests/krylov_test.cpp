// What the Krylov methods refuse, and their short cuts. cases/krylov has their defining properties.
#include "support.hpp"

namespace parseval {

BOOST_AUTO_TEST_SUITE(krylov)

BOOST_AUTO_TEST_CASE(a_diagonal_preconditioner_acts_as_a_dense_one_does) {
  // Q is a dense rotation, so the turned system meets no short cut.
  expect(
      "A = poisson2d(4)\nb = randint(16, 1, -9, 9, 1)\nM = diag([(2 * i - 17) / 3 for i in 1..16])\n"
      "u = ones(16, 1)\nQ = I - u * u' / 8\n"
      "turned(K) = Q * gmres(Q * A * Q, Q * b, precond = Q * K * Q, steps = 4).x[4]",
      {{"gmres(A, b, precond = M, steps = 4).x[4] == turned(M)", pass},
       {"gmres(A, b, precond = inv(M), steps = 4).x[4] == turned(inv(M))", pass},
       {"gmres(A, b, precond = inv(M), steps = 4).x[4] == turned(M)", fail},
       {"cg(A, b, precond = 3 * inv(M^2)).p[1] == M^2 * b / 3", pass},
       {"M \\ b == Q * ((Q * M * Q) \\ (Q * b))", pass},
       {"cg(A, b, precond = M - M[2, 2] * I).steps > 0", error, "singular"}});
}

BOOST_AUTO_TEST_CASE(an_asymmetry_of_rounding_is_shown) {
  expect("A = [2, 0.1; 0.1 + 1e-17, 2]", {{"cg(A, [1; 2]).steps == 2", error,
                                           "they differ by 1e-17, and if that is rounding, use (X + X') / 2"},
                                          {"cg((A + A') / 2, [1; 2]).steps == 2", pass}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace parseval
