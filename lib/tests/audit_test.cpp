// Eigen's solvers are the right ones here. checks/tests/program has SciPy's, and the planted bugs.
#include <Eigen/IterativeLinearSolvers>
#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <iostream>
#include <unsupported/Eigen/IterativeSolvers>

#include "parseval/audit/boost_test.hpp"
#include "parseval/formats/read.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/solvers/krylov.hpp"
#include "skip.hpp"

namespace parseval {
namespace {

using SparseDoubles = Eigen::SparseMatrix<double>;

std::filesystem::path public_matrices() {
  const char* const named = std::getenv("PARSEVAL_DATA");
  return std::filesystem::path(named != nullptr ? named : PARSEVAL_SOURCE_DIR "/../shared/data") / "matrices";
}

/// Eigen shows only its last iterate, so it runs once for each.
template <class Solver>
Eigen::MatrixXd iterates_of(const SparseDoubles& a, const Eigen::VectorXd& b, int steps) {
  Solver solver(a);
  Eigen::MatrixXd iterates(a.cols(), steps);
  for (int k = 1; k <= steps; ++k) iterates.col(k - 1) = solver.setMaxIterations(k).solve(b);
  return iterates;
}

void audit_eigen(const Matrix& exact, int steps) {
  const SparseDoubles a = to_sparse_eigen<double>(exact);
  const Eigen::VectorXd b = Eigen::VectorXd::LinSpaced(a.rows(), 1, 2);
  using None = Eigen::IdentityPreconditioner;
  constexpr int whole = Eigen::Lower | Eigen::Upper;
  BOOST_TEST(is_consistent(
      "lsqr", a, b, iterates_of<Eigen::LeastSquaresConjugateGradient<SparseDoubles, None>>(a, b, steps)));
  BOOST_TEST(is_consistent("gmres", a, b, iterates_of<Eigen::GMRES<SparseDoubles, None>>(a, b, steps),
                           {.restart = 30}));
  if (a.diagonal().minCoeff() > 0) {
    const AuditOptions jacobi{.precond = diag(diag(exact))};
    BOOST_TEST(
        is_consistent("bicgstab", a, b, iterates_of<Eigen::BiCGSTAB<SparseDoubles>>(a, b, steps), jacobi));
    if (exact == transpose(exact))
      BOOST_TEST(is_consistent("cg", a, b, iterates_of<Eigen::ConjugateGradient<SparseDoubles>>(a, b, steps),
                               jacobi));
  }
  if (exact == transpose(exact))
    BOOST_TEST(is_consistent("minres", a, b, iterates_of<Eigen::MINRES<SparseDoubles, whole>>(a, b, steps)));
}

template <class Solve>
Matrix exact_iterates(Solve solve, const Matrix& a, const Matrix& b) {
  const SolverRun run = solve(a, b, DescentOptions{});
  std::vector<Matrix> columns;
  for (Index k = 1; k <= run.steps(); ++k) columns.push_back(run.x(k));
  return hcat(columns);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(audits)

BOOST_AUTO_TEST_CASE(eigen_raises_no_alarm) {
  audit_eigen(hilbert(9), 20);
  audit_eigen(poisson2d(7) + tridiagonal(49, -1, 0, 1), 40);
}

BOOST_AUTO_TEST_CASE(the_predicate_fails_with_the_reason) {
  const SparseDoubles a =
      to_sparse_eigen<double>(poisson2d(4) + diag(transpose(block(hilbert(16), {0, 1}, {0, 16}))));
  const Eigen::VectorXd b = Eigen::VectorXd::Ones(16);
  Eigen::MatrixXd iterates = iterates_of<Eigen::ConjugateGradient<SparseDoubles>>(a, b, 6);
  auto plain = is_consistent("cg", a, b, iterates);
  BOOST_TEST(!plain);
  BOOST_TEST(plain.message().str().find("Eigen's default") != std::string::npos);

  const AuditOptions jacobi{.precond = from_eigen(Eigen::VectorXd(a.diagonal()).asDiagonal())};
  std::vector<Eigen::VectorXf> singles;
  for (const auto& column : iterates.colwise()) singles.emplace_back(column.cast<float>());
  BOOST_TEST(is_consistent("cg", a, b, singles, jacobi));
  BOOST_TEST(!is_consistent("cg", a, b, std::vector<Eigen::VectorXd>(), jacobi));
  iterates(3, 4) = std::nan("");
  BOOST_TEST(audit("cg", a, b, iterates, jacobi).step.value_or(0) == 5);
}

// The predictions share no code with the solvers, so each checks the other.
BOOST_AUTO_TEST_CASE(exact_runs_pass_through_their_stagnation) {
  const Matrix saddle = kron(matrix_of({{0, 1}, {1, 0}}), tridiagonal(3, 1, 3, 1));
  const Matrix shift = tridiagonal(12, 1, 0, 0) + unit_vector(12, 0) * transpose(unit_vector(12, 11));
  const auto checked = [](std::string_view method, auto solve, const Matrix& a) {
    const Matrix b = unit_vector(a.rows(), 0);
    const Audit found = audit(method, a, b, exact_iterates(solve, a, b));
    BOOST_TEST((found.outcome == Audit::Outcome::consistent), found.reason());
    return found.checked_through;
  };
  const auto by_gmres = [](const Matrix& a, const Matrix& b, const DescentOptions& options) {
    return gmres(a, b, options);
  };
  BOOST_TEST(checked("minres", minres, saddle) == 6);
  BOOST_TEST(checked("gmres", by_gmres, saddle) == 6);
  BOOST_TEST(checked("gmres", by_gmres, shift) == 12);
  BOOST_TEST(checked("lsqr", lsqr, block(tridiagonal(6, 1, 3, 2), {0, 6}, {0, 4})) == 4);
  BOOST_TEST(checked("bicgstab", bicgstab, tridiagonal(4, 1, 3, 2)) == 4);
  BOOST_TEST(checked("steepest", steepest, tridiagonal(5, 1, 3, 1)) == 5);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(audits_on_public_data,
                      *boost::unit_test::precondition([](boost::unit_test::test_unit_id) {
                        return needs(std::filesystem::is_directory(public_matrices()),
                                     "the public data; set PARSEVAL_DATA");
                      }))

BOOST_AUTO_TEST_CASE(eigen_raises_no_alarm) {
  for (const auto& file : std::filesystem::directory_iterator(public_matrices())) {
    BOOST_TEST_CONTEXT(file.path().filename()) { audit_eigen(load(file.path()), 12); }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace parseval
