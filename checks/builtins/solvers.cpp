#include "checks/builtins/groups.hpp"
#include "checks/builtins/runs.hpp"
#include "parseval/solvers/condition.hpp"
#include "parseval/solvers/gaussian.hpp"
#include "parseval/solvers/matrix_solver.hpp"

namespace parseval {
namespace {

Policy policy_of(const Call& call, Extent size) {
  const Value value = call.value(call.position("policy"));
  const auto* word = std::get_if<std::string>(&value);
  const auto seed = call.optional_index("seed");
  StandIns* const stand_ins = call.context.session().stand_ins;
  if (word != nullptr && *word == "random")
    return random_policy(call.arithmetic, size.count(), seed.value_or(1));
  if (seed) throw Invalid("only the random policy takes a seed");
  if (word == nullptr) {
    const Matrix actions = fitted(value, call.arithmetic, size, size, "the policy");
    return stand_ins != nullptr ? stand_ins->columns_of(actions) : fixed_policy(actions);
  }
  if (*word == "greedy") return greedy_policy();
  if (*word == "coordinate")
    return stand_ins != nullptr ? stand_ins->columns_of(identity(call.arithmetic, size))
                                : coordinate_policy(call.arithmetic, size.count());
  throw Invalid("the policy is greedy, coordinate, random, or a matrix whose columns are the actions");
}

Value run_condition(const Call& call) {
  const Matrix a = call.matrix(0);
  const Extent n = a.height();
  const ConditionOptions options{call.optional_matrix("mean", n, 1), call.flag("forget", false),
                                 steps_of(call)};
  return run_of(call, condition_method(a, call.matrix(1, n, 1), call.optional_matrix("prior", n, n),
                                       policy_of(call, n), options));
}

Symmetry symmetry_of(const Call& call, bool fallback) {
  return call.flag("symmetric", fallback) ? Symmetry::symmetric : Symmetry::asymmetric;
}

Value run_matrix_solver(const Call& call) {
  const Value model = call.value(call.position("model"));
  const auto* word = std::get_if<std::string>(&model);
  if (word == nullptr || (*word != "matrix" && *word != "inverse"))
    throw Invalid("the model is matrix or inverse");
  const Matrix a = call.matrix(0);
  const Extent n = a.height();
  const MatrixSolverOptions options{symmetry_of(call, true), call.optional_matrix("x0", n, 1),
                                    steps_of(call)};
  return run_of(call, matrix_solver_method(
                          a, call.matrix(1, n, 1), *word == "matrix" ? Model::matrix : Model::inverse,
                          call.optional_matrix("mean", n, n), call.optional_matrix("W", n, n), options));
}

Value run_gaussian(const Call& call) {
  const Matrix mean = call.matrix(0);
  const Index n = mean.rows();
  return make_record({"mean", "cov"},
                     [belief = gaussian(mean, call.matrix(1, n, n), call.matrix(2, n, n), call.matrix(3))](
                         std::size_t k) { return k == 0 ? belief.mean : belief.cov; });
}

Value run_infer(const Call& call) {
  const Matrix s = call.matrix(0);
  const Extent n = s.height();
  MatrixBelief belief = infer(s, call.matrix(1, n, s.width()), call.optional_matrix("mean", n, n),
                              call.optional_matrix("W", n, n), symmetry_of(call, false));
  return make_record({"mean", "W", "inverse"},
                     [belief = std::move(belief), inverse = Matrix()](std::size_t k) mutable {
                       if (k == 2 && !inverse) inverse = belief.inverse();
                       return k == 0 ? belief.mean() : k == 1 ? belief.w() : inverse;
                     });
}

Builtin word_for(std::string_view keyword, std::string_view word, std::string_view summary) {
  Builtin row(word, summary, "", [](const Call& call) -> Value { return call.expr.name; });
  row.word_for = keyword;
  return row;
}

}  // namespace

std::vector<Builtin> solver_builtins() {
  return {
      running_a_method(
          {"condition(A, b; prior, policy, mean?, forget?, seed?, steps?)",
           "Conditions a Gaussian belief about x on one action at a time: s[1..], y[k] = A's[k], u[k] = "
           "Sigma[k−1] y[k], d[k] = y[k]'u[k], "
           "e[k] = s[k]'b − y[k]'mu[k−1], v[k] = u/√d, xi[k] = e/√d, mu[0..], Sigma[0..] and steps. The "
           "policy "
           "is greedy, coordinate, "
           "random, or a matrix whose columns are the actions. With forget = true, every step starts from "
           "the "
           "prior covariance.",
           "condition([3, 2; 2, 6], [2; -8], prior = I, policy = coordinate).Sigma[2] == 0", run_condition}),
      {"gaussian(m, C, L, z)",
       "mean and cov of N(m, C) given L x = z. L C L' may be singular; impossible data are undefined.",
       "gaussian([0; 0], I, [1, 1], 2).mean == [1; 1]", run_gaussian},
      {"infer(S, Y; mean, W, symmetric?)",
       "The belief about a matrix X given X S = Y. With Δ = Y − A₀S and U = W₀S (S'W₀S)⁻¹: mean = A₀ + ΔU', "
       "or, with symmetric = true, "
       "A₀ + ΔU' + UΔ' − U S'Δ U'; W = W₀ − U S'W₀; and inverse, of the mean. For a belief about the "
       "inverse, swap S and Y.",
       "infer([1; 0], [3; 2], mean = I, W = I, symmetric = true).mean == [3, 2; 2, 1]", run_infer},
      running_a_method(
          {"matrix_solver(A, b; model, mean, W, symmetric?, x0?, steps?)",
           "Learns A (model = matrix) or its inverse (model = inverse) while it solves: x[0..], r[0..], "
           "s[1..], "
           "y[1..], mean[0..], W[0..], "
           "H[0..] and steps. H[k] estimates A⁻¹. Step k takes d = H[k−1] r[k−1], s[k] = d (d'r[k−1]) / (d'A "
           "d) "
           "and y[k] = A s[k]. "
           "It is symmetric by default, and starts at H[0] b.",
           "matrix_solver([3, 2; 2, 6], [2; -8], model = inverse, mean = I, W = I).x[2] == [2; -2]",
           run_matrix_solver}),
      word_for("policy", "greedy", "A policy: each action is the residual."),
      word_for("policy", "coordinate", "A policy: the unit vectors, in order."),
      word_for("policy", "random", "A policy: independent seeded integer vectors; seed = N chooses others."),
      word_for("model", "matrix", "A model: the belief is about A."),
      word_for("model", "inverse", "A model: the belief is about A⁻¹."),
  };
}

}  // namespace parseval
