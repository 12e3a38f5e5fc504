#include "checks/builtins/groups.hpp"
#include "checks/evaluate/chain.hpp"
#include "checks/evaluate/operators.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/transcendental.hpp"

namespace parseval {
namespace {

/// trace(X * Y) need not form the product, nor a solver's covariance in it.
Value trace_of(const Call& call) {
  const Expr& argument = call.argument(0);
  const bool one_product =
      argument.kind == Expr::Kind::product && argument.operators == std::vector{Operator::times};
  if (!one_product) return trace(call.matrix_or_zero(0));
  const Value left = evaluate(*argument.operands[0], call.context);
  const Value right = evaluate(*argument.operands[1], call.context);
  if (std::holds_alternative<Matrix>(left) && std::holds_alternative<Matrix>(right))
    return trace_of_product(std::get<Matrix>(left), std::get<Matrix>(right));
  return trace(as_matrix_or_zero(chain_step(argument, 0, left, right, call.context), call.arithmetic,
                                 "the argument of trace"));
}

Value norm(const Call& call) {
  const Matrix x = call.vector(0);
  if (x.height() != 1 && x.width() != 1)
    throw Invalid("languages read norm(X) differently for a matrix; write frobenius(X)");
  return frobenius(x);
}

Value relerr(const Call& call) {
  const auto [x, y] = aligned(call.value(0), call.value(1), call.arithmetic);
  return constant(call.arithmetic, relative_error(x, y));
}

/// `function` takes the arguments, and then the bits that are wanted.
template <auto function, std::size_t... argument>
Value transcendental(const Call& call) {
  const std::array arguments{call.scalar(argument)...};
  return call.arithmetic.approximation(call.expr.name, [&](Index bits) {
    return function(value_of(arguments[argument]).rational().value()..., bits);
  });
}

}  // namespace

std::vector<Builtin> algebra_builtins() {
  return {
      {"inv(A)", "The inverse. It is formed only where its entries are needed: inv(A) * y is a solve.",
       "inv([2, 1; 1, 1]) == [1, -1; -1, 2]",
       [](const Call& call) { return raised(call.value(0), -1, call.arithmetic); }},
      {"pinv(X)", "The Moore–Penrose pseudoinverse.", "pinv([1; 1]) == [1/2, 1/2]",
       [](const Call& call) -> Value { return pseudoinverse(call.matrix(0)); }},
      {"det(A)", "The determinant.", "det([3, 2; 2, 6]) == 14",
       [](const Call& call) -> Value { return determinant(call.matrix_or_zero(0)); }},
      {"rank(X)", "The rank.", "rank(ones(3, 3)) == 1",
       [](const Call& call) -> Value { return Integer(rank(call.matrix_or_zero(0))); }},
      {"trace(A)", "The sum of the diagonal.", "trace([3, 2; 2, 6]) == 9", trace_of},
      light({"rows(X)", "The number of rows.", "rows(ones(2, 3)) == 2",
             [](const Call& call) { return size_value(call.matrix(0).height()); }}),
      light({"cols(X)", "The number of columns.", "cols(ones(2, 3)) == 3",
             [](const Call& call) { return size_value(call.matrix(0).width()); }}),
      {"kron(X, Y)", "The Kronecker product.", "kron([1, 2], [1; 3]) == [1, 2; 3, 6]",
       [](const Call& call) -> Value { return kron(call.matrix(0), call.matrix(1)); }},
      {"symkron(W, V)", "G * kron(W, V) * G, where G maps vec(X) to vec((X + X') / 2).",
       "rank(symkron(eye(2), eye(2))) == 3",
       [](const Call& call) -> Value { return symmetric_kron(call.matrix(0), call.matrix(1)); }},
      {"vec(X)", "The columns, stacked.", "vec([1, 2; 3, 4]) == [1; 3; 2; 4]",
       [](const Call& call) -> Value { return vec(call.matrix(0)); }},
      {"ldl(A)", "Fields L and D with A = L D L', without pivoting.", "ldl([2, 1; 1, 2]).D == diag([2; 3/2])",
       [](const Call& call) {
         return make_record({"L", "D"}, [factors = ldl(call.matrix(0))](std::size_t k) {
           return k == 0 ? factors.L : diag(factors.pivots);
         });
       }},
      {"chol(A)", "Fields L and R = L' with A = L L' and a positive diagonal.",
       "chol([2, 0; 0, 4]).R == diag([sqrt(2); 2])",
       [](const Call& call) {
         return make_record({"L", "R"}, [lower = cholesky(call.matrix(0))](std::size_t k) {
           return k == 0 ? lower : transpose(lower);
         });
       }},
      {"sqrt(x)", "The square root of a number.", "sqrt(2) + sqrt(8) == sqrt(18)",
       [](const Call& call) -> Value { return sqrt(call.scalar(0)); }},
      {"abs(X)", "The magnitude of each entry.", "abs([1, -2]) == [1, 2]",
       [](const Call& call) { return magnitude(call.value(0), call.arithmetic); }},
      {"norm(v)", "The Euclidean length of a vector.", "norm([3; 4]) == 5", norm},
      {"frobenius(X)", "The square root of the sum of the squared entries.", "frobenius(ones(2, 2)) == 2",
       [](const Call& call) -> Value { return frobenius(call.matrix_or_zero(0)); }},
      {"relerr(X, Y)", "The largest entry of abs(X − Y) over the largest of abs(Y); 0 where X = Y.",
       "relerr([1; 5], [1; 4]) == 1/4", relerr},
      {"exp(x)", "The exponential. Floating point only.", "float64(exp(0)) == 1",
       transcendental<exp_approximation, 0>},
      {"log10(x)", "The decimal logarithm. Floating point only.", "float64(log10(1000)) == 3",
       transcendental<log10_approximation, 0>},
      {"chi2quantile(p, dof)",
       "The value that a χ² variable stays below with probability p. Floating point only.",
       "abs(float64(chi2quantile(0.9, 27)) - 36.7412) < 1e-4",
       transcendental<chi2_quantile_approximation, 0, 1>},
  };
}

}  // namespace parseval
