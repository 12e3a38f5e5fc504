#define BOOST_TEST_MODULE solver
#include <boost/test/unit_test.hpp>
#include <parseval/audit/boost_test.hpp>
#include <parseval/solvers/cg.hpp>

#include "solvers.hpp"

const Eigen::MatrixXd a = example_matrix();
const Eigen::VectorXd b = Eigen::VectorXd::Ones(a.rows());

BOOST_AUTO_TEST_CASE(eigen_takes_the_steps_of_cg) {
  BOOST_TEST(parseval::is_consistent("cg", a, b, eigen_iterates(a, b, 8)));
}

BOOST_AUTO_TEST_CASE(a_restart_is_found_at_its_step) {
  const parseval::Audit found = parseval::audit("cg", a, b, buggy_iterates(a, b, 8));
  BOOST_TEST(found.step.value_or(0) == 5, found.reason());
}

BOOST_AUTO_TEST_CASE(on_this_matrix_the_iterates_stay_near_the_exact_ones) {
  const Eigen::MatrixXd ours = eigen_iterates(a, b, 8);
  const auto exact = parseval::cg(parseval::from_eigen(a), parseval::from_eigen(b), {.steps = 8});
  for (int k = 1; k <= 8; ++k) BOOST_TEST(parseval::relative_error(ours.col(k - 1), exact.x(k)) < 1e-12);
}
