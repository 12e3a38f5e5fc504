#include "checks/builtins/groups.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/spectral.hpp"

namespace parseval {
namespace {

/// A sufficient test. Where nothing is rounded, it also knows a matrix that has been computed again.
bool are_the_same(const Matrix& x, const Matrix& y) {
  if (x.same_object(y)) return true;
  const Arithmetic& arithmetic = x.arithmetic();
  return arithmetic.is_certain() &&
         are_written_alike(arithmetic.to_exact(x.formed()), arithmetic.to_exact(y.formed()));
}

template <class Compute>
Matrix remembered(const Call& call, std::vector<Matrix> arguments, Compute compute) {
  auto& known = call.context.scope->last_calls;
  const auto last = known.find(&call.expr);
  if (last != known.end() &&
      std::equal(arguments.begin(), arguments.end(), last->second.first.begin(), are_the_same))
    return last->second.second;
  Matrix result = compute(arguments);
  known[&call.expr] = {std::move(arguments), result};
  return result;
}

template <Matrix (*function)(const Matrix&)>
Value of_matrix(const Call& call) {
  return remembered(call, {call.matrix(0)}, [](const auto& x) { return function(x.front()); });
}

Value eigvals(const Call& call) {
  std::vector arguments{call.matrix(0)};
  if (call.has(1))
    arguments.push_back(call.matrix(1, arguments.front().height(), arguments.front().height()));
  return remembered(call, arguments,
                    [&](const auto& x) { return eigenvalues(x.front(), call.has(1) ? x.back() : Matrix()); });
}

}  // namespace

std::vector<Builtin> spectrum_builtins() {
  return {
      {"eigvals(A, B?)",
       "The eigenvalues of a symmetric A, or of A v = λ B v with an spd B: a column, ascending, with "
       "multiplicity.",
       "eigvals([3, 2; 2, 6]) == [2; 7] and eigvals(eye(2), diag([1; 4])) == [1/4; 1]", eigvals},
      {"svdvals(X)", "The singular values: a column, descending.", "svdvals([0, 2; -3, 0; 0, 0]) == [3; 2]",
       of_matrix<singular_values>},
      {"opnorm(X)", "The 2-norm, which is the greatest singular value.",
       "opnorm([1, 1; 0, 1]) == (1 + sqrt(5)) / 2", of_matrix<operator_norm>},
      {"cond(X)", "The greatest singular value over the least. Undefined where that is zero.",
       "cond([3, 2; 2, 6]) == 7/2", of_matrix<condition_number>},
      {"sqrtm(A)", "The semidefinite square root of a symmetric semidefinite matrix.",
       "sqrtm([5, 4; 4, 5]) == [2, 1; 1, 2]", of_matrix<matrix_sqrt>},
      {"logm(A)", "The symmetric logarithm of an spd matrix.", "trace(logm([3, 2; 2, 6])) == log(14)",
       of_matrix<matrix_log>},
      {"logdet(A)",
       "The logarithm of the determinant of a symmetric matrix, where that is positive. It does not "
       "overflow.",
       "logdet([3, 2; 2, 6]) == log(14)", of_matrix<log_determinant>},
  };
}

}  // namespace parseval
