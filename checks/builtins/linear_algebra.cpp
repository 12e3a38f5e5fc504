#include "checks/builtins/groups.hpp"
#include "checks/evaluate/chain.hpp"
#include "checks/evaluate/operators.hpp"
#include "parseval/matrix/spectral.hpp"
#include "parseval/numbers/outcome.hpp"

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
    throw Invalid("languages read norm(X) differently for a matrix; write frobenius(X) or opnorm(X)");
  if (!call.has(1)) return frobenius(x);
  const Matrix column = x.width() == 1 ? x : transpose(x);
  const Matrix weight = call.matrix(1, column.height(), column.height());
  if (weight.is_scalar() && !column.is_scalar())
    throw Invalid("norm(v, A) takes a matrix, and there is no p-norm; write sum(abs(v)) or max(abs(v))");
  return energy_norm(column, weight);
}

Value relerr(const Call& call) {
  const auto [x, y] = aligned(call.value(0), call.value(1), call.arithmetic);
  return constant(call.arithmetic, relative_error(x, y));
}

/// tril keeps the diagonals up to k, and triu those from k.
template <bool is_lower>
Value triangle(const Call& call) {
  const Index k = call.has(1) ? call.index(1) : 0;
  return restrict_to(call.matrix(0), is_lower ? Region{.highest = k} : Region{.lowest = k});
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
      needing_reals({"chol(A)", "Fields L and R = L' with A = L L' and a positive diagonal.",
                     "chol([2, 0; 0, 4]).R == diag([sqrt(2); 2])",
                     [](const Call& call) {
                       return make_record({"L", "R"}, [lower = cholesky(call.matrix(0))](std::size_t k) {
                         return k == 0 ? lower : transpose(lower);
                       });
                     }}),
      {"tril(X, k?)", "X with zeros above its diagonal, or above diagonal k, which counts upwards.",
       "tril([1, 2; 3, 4], -1) == [0, 0; 3, 0]", triangle<true>},
      {"triu(X, k?)", "X with zeros below it.", "triu([1, 2; 3, 4]) == [1, 2; 0, 4]", triangle<false>},
      needing_reals({"norm(v, A?)", "The Euclidean length of a vector, or √(v'Av).",
                     "norm([3; 4]) == 5 and norm([1; 1], [3, 2; 2, 6]) == sqrt(13)", norm}),
      needing_reals({"frobenius(X)", "The square root of the sum of the squared entries.",
                     "frobenius(ones(2, 2)) == 2",
                     [](const Call& call) -> Value { return frobenius(call.matrix_or_zero(0)); }}),
      needing_reals({"relerr(X, Y)",
                     "The largest entry of abs(X − Y) over the largest of abs(Y); 0 where X = Y.",
                     "relerr([1; 5], [1; 4]) == 1/4", relerr}),
  };
}

}  // namespace parseval
