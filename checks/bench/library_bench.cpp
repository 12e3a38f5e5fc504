// The library's part of the sweep. Alone, it lists its jobs; given one and a size, it prints the CPU seconds.
#include <ctime>
#include <iostream>

#include "parseval/audit/eigen.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/solvers/cg.hpp"

namespace parseval {
namespace {

struct Job {
  std::string_view name;
  Index size;
  int power;  ///< Of the size, in the work that it needs.
  /// Makes the input, and returns what is timed.
  std::function<std::function<void()>(Index)> prepare;
};

Eigen::SparseMatrix<double> chain(Index n) { return to_sparse_eigen<double>(tridiagonal(n, -1, 2, -1)); }

std::vector<Job> jobs() {
  return {
      {"`from_eigen`, sparse", 1'000'000, 1, [](Index n) { return [a = chain(n)] { from_eigen(a); }; }},
      {"`from_eigen` and `to_eigen`, dense", 1000, 2,
       [](Index n) {
         return [a = Eigen::MatrixXd(Eigen::MatrixXd::Random(n, n))] { to_eigen<double>(from_eigen(a)); };
       }},
      {"exact `solve`", 400, 3,
       [](Index n) {
         Random random(1);
         return [a = random_integers(n, n, -9, 9, random), n] { solve(a, filled(n, 1, 1)); };
       }},
      {"exact `cg` on a chain", 400, 3,
       [](Index n) { return [n] { cg(tridiagonal(n, -1, 2, -1), unit_vector(n, n / 3)); }; }},
      {"`audit`, 20 steps of CG", 200'000, 1,
       [](Index n) {
         Random random(1);
         const Matrix b = random_integers(n, 1, -9, 9, random);
         const auto run = cg(convert(from_eigen(chain(n)), float64_arithmetic()),
                             convert(b, float64_arithmetic()), {.steps = 20});
         Eigen::MatrixXd iterates(n, 20);
         for (Index k = 1; k <= 20; ++k) iterates.col(k - 1) = to_eigen<double>(run.x(k));
         return [a = chain(n), right_side = to_eigen<double>(b), iterates] {
           audit("cg", a, right_side, iterates);
         };
       }},
  };
}

}  // namespace
}  // namespace parseval

int main(int argc, char** argv) try {
  for (const auto& [name, size, power, prepare] : parseval::jobs()) {
    if (argc < 3) std::cout << size << ' ' << power << ' ' << name << '\n';
    if (argc < 3 || name != argv[1]) continue;
    const auto work = prepare(std::stol(argv[2]));
    const std::clock_t start = std::clock();
    work();
    std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
