#include "checks/builtins/groups.hpp"
#include "checks/evaluate/compare.hpp"
#include "checks/evaluate/logic.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

template <Region region>
Value vanishes_in(const Call& call) {
  const Matrix x = call.matrix_or_zero(0).formed();
  return equal_beside(restrict_to(x, region), zeros(call.arithmetic, x.rows(), x.cols()), x, call.expr,
                      call.context);
}

Value issymmetric(const Call& call) {
  const Matrix x = call.matrix(0).formed();
  if (!x.is_square()) return decided(false, call.expr.where, "the matrix is not square");
  return equal_beside(x, transpose(x), x, call.expr, call.context);
}

Value isinvertible(const Call& call) {
  const Matrix x = call.matrix_or_zero(0);
  if (!x.is_square()) return decided(false, call.expr.where, "the matrix is not square");
  const Index found = rank(x);
  return decided(found == x.rows(), call.expr.where,
                 found == x.rows() ? "" : "a " + x.shape() + " matrix has rank " + std::to_string(found));
}

Value samespan(const Call& call) {
  const Matrix x = call.matrix(0);
  const Matrix y = call.matrix(1);
  const Index together = rank(hcat({x, y}));
  return decided(rank(x) == together && rank(y) == together, call.expr.where);
}

Value isdefined(const Call& call) {
  if (!call.arithmetic.zeros_are_true())
    throw Undecided("floating point cannot decide isdefined: rounding moves a zero");
  try {
    call.value(0);
    return decided(true, call.expr.where);
  } catch (const Fault& fault) {
    if (fault.kind != Fault::Kind::undefined) throw;
    call.context.session().believed_equation = true;
    return decided(false, call.expr.where, fault.cause);
  }
}

Value ifelse(const Call& call) {
  const Truth condition = as_condition(call.argument(0), call.context);
  Value chosen = call.value(condition.holds ? 1 : 2);
  if (auto* const truth = std::get_if<Truth>(&chosen)) truth->comparisons += condition.comparisons;
  return chosen;
}

}  // namespace

std::vector<Builtin> predicate_builtins() {
  return {
      {"issymmetric(X)", "X == X'.", "issymmetric([1, 2; 2, 3])", issymmetric},
      {"isdiag(X)", "All entries off the diagonal are zero.", "not isdiag([1, 2; 0, 3])",
       vanishes_in<Region::off_diagonal>},
      {"istriu(X)", "All entries below the diagonal are zero.", "istriu([1, 2; 0, 3])",
       vanishes_in<Region::below_diagonal>},
      {"istril(X)", "All entries above the diagonal are zero.", "istril([1, 0; 2, 3])",
       vanishes_in<Region::above_diagonal>},
      {"isposdef(X)", "Symmetric, with x'Xx > 0 for every x ≠ 0.", "isposdef([2, 1; 1, 1])",
       [](const Call& call) -> Value {
         return positive(call.matrix_or_zero(0), Definiteness::definite, call.expr, call.context);
       }},
      {"ispossemidef(X)", "Symmetric, with x'Xx ≥ 0 for every x.", "ispossemidef(ones(2, 2))",
       [](const Call& call) -> Value {
         return positive(call.matrix(0), Definiteness::semidefinite, call.expr, call.context);
       }},
      {"isinvertible(X)", "Square, and of full rank.", "not isinvertible(ones(2, 2))", isinvertible},
      {"samespan(X, Y)", "The columns of X and of Y span one space.", "samespan([1; 2], [2, 0; 4, 0])",
       samespan},
      {"isdefined(expr)",
       "False for a division by zero, a singular inverse or a breakdown. A mistake stays an error.",
       "not isdefined(1 / 0)", isdefined},
      {"ifelse(c, a, b)", "a if c holds, else b. Only the one is computed.", "ifelse(1 < 2, 3, 1 / 0) == 3",
       ifelse},
      {"true", "For options such as symmetric = true.", "(1 < 2) == true",
       [](const Call&) -> Value { return Truth{true}; }},
      {"false", "For options such as symmetric = false.", "(2 < 1) == false",
       [](const Call& call) -> Value {
         return Truth{false, Basis::certain, 0, decided(false, call.expr.where).failure};
       }},
  };
}

}  // namespace parseval
