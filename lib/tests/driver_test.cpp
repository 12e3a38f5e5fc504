// What the driver does for every method.
#include "parseval/proof/prover.hpp"
#include "parseval/solvers/cg.hpp"
#include "parseval/solvers/condition.hpp"
#include "parseval/solvers/matrix_solver.hpp"
#include "support.hpp"

namespace parseval {
namespace {

using Methods = std::vector<std::shared_ptr<const Method>>;

Methods every_method(const Matrix& a, const Matrix& b, const Matrix& spd, const Policy& fixed, Index steps) {
  return {cg_method(a, b, {.steps = steps}),
          cg_method(a, b, {b, spd, steps}),
          steepest_method(a, b, {.steps = steps}),
          condition_method(a, b, spd, greedy_policy(), {.steps = steps}),
          condition_method(a, b, spd, fixed, {.forget = true, .steps = steps}),
          matrix_solver_method(a, b, Model::matrix, spd, a, {.steps = steps}),
          matrix_solver_method(a, b, Model::inverse, spd, spd, {Symmetry::asymmetric, {}, steps})};
}

/// Actions that are counted as they are asked for.
Policy counting(Policy policy, Index& asked) {
  policy.action = [inner = policy.action, &asked](Index k, const Matrix& r) { return ++asked, inner(k, r); };
  return policy;
}

/// A system of open size, and one step of a method from a state of letters.
struct Letters {
  SymbolicArithmetic arithmetic;
  Extent n = arithmetic.open_size("n");
  Theorem theorem;
  Matrix a = letter("A", n, n, Property::symmetric);
  Matrix b = letter("b", n, 1);
  std::map<std::string_view, Matrix> before;
  std::map<std::string_view, Matrix> after;
  std::vector<Guard> guards;

  Matrix letter(std::string name, Extent rows, Extent cols, Property property = Property::none) {
    return theorem.letters.emplace_back(arithmetic.letter(std::move(name), rows, cols, property));
  }

  void step(const Method& method) {
    State state{.k = 5};
    for (const Field& field : method.fields()) {
      const bool square = field.form == Form::square;
      state.parts.push_back(before[field.name] =
                                letter(std::string(field.name), field.form == Form::scalar ? 1 : n,
                                       square ? n : 1, square ? Property::symmetric : Property::none));
    }
    TracedStep traced = trace_step(method, state);
    for (const Field& field : method.fields())
      after[field.name] = traced.after.parts[method.field(field.name)];
    guards = traced.guards;
  }

  void assume(const Matrix& left, const Matrix& right) { theorem.hypotheses.push_back({left, right}); }
  bool proves(const Matrix& left, const Matrix& right) {
    theorem.equations = {{left.formed(), right.formed()}};
    return complaint<Undecided>([&] { find_proof(theorem); }) == "nothing was thrown";
  }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(driver)

BOOST_AUTO_TEST_CASE(a_thinned_history_gives_back_what_a_whole_one_holds) {
  Random random(1);
  for (const Arithmetic* arithmetic : {&float64_arithmetic(), &modular_arithmetic(1'000'000'007)}) {
    const Matrix a = convert(poisson2d(6), *arithmetic);
    const Matrix b = convert(shifted(random_integers(36, 1, -9, 9, random), 200), *arithmetic);
    const Matrix spd = convert(tridiagonal(36, 1, 9, 1), *arithmetic);
    for (const auto& method : every_method(a, b, spd, random_policy(*arithmetic, 36, 1), 14)) {
      const Run whole(method);
      BOOST_REQUIRE_EQUAL(whole.steps(), 14);
      for (const Index budget : {0, 3000}) {
        const Run thinned(method, budget);
        for (int read = 0; read < 150; ++read) {
          const auto field = random.between(0, static_cast<Index>(method->fields().size()) - 1);
          const Index k = random.between(1, 14);
          if (method->fields()[field].name == "v" || method->fields()[field].name == "xi")
            continue;  // No residue has a root.
          const Matrix expected = whole.term_if_any(field, k);
          BOOST_CHECK(expected ? thinned.term(field, k) == expected : !thinned.term_if_any(field, k));
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(steps_are_taken_again_a_bounded_number_of_times) {
  const Arithmetic& arithmetic = float64_arithmetic();
  const Matrix a = convert(tridiagonal(100, -1, 3, -1), arithmetic);
  const Matrix b = convert(filled(100, 1, 1), arithmetic);
  Index asked = 0;
  const Run run(condition_method(a, b, a, counting(coordinate_policy(arithmetic, 100), asked)), 20'000);
  for (Index k = 1; k <= 100; ++k) run.term("v", k), run.term("d", k), run.term("Sigma", k);
  BOOST_CHECK_EQUAL(asked, 100);
  for (Index k = 1; k < 100; ++k) run.term("mu", k + 1), run.term("mu", k - 1), run.term("y", k);
  BOOST_CHECK(asked > 150 && asked <= 200);
  for (Index k = 1; k <= 100; ++k) {
    for (Index i = 1; i < k; ++i) run.term("y", i);
  }
  BOOST_CHECK_LE(asked, (Retention::patience + 3) * 100);
}

BOOST_AUTO_TEST_CASE(a_callers_own_policy_is_asked_once_for_each_step) {
  const Matrix a = convert(poisson2d(6), float64_arithmetic());
  Index asked = 0;
  const Policy own{counting(greedy_policy(), asked).action, std::nullopt};
  const Run run(condition_method(a, block(a, {0, 36}, {0, 1}), a, own, {.steps = 9}), 0);
  for (Index k = 9; k > 0; --k) BOOST_CHECK(run.term("y", k) == a * run.term("s", k));
  BOOST_CHECK_EQUAL(asked, 9);
}

BOOST_AUTO_TEST_CASE(a_large_covariance_is_the_same_with_one_vector_for_each_step) {
  Random random(2);
  const Matrix u = convert(random_integers(10'000, 1, -99, 99, random), float64_arithmetic());
  const Matrix y = convert(random_integers(10'000, 1, -99, 99, random), float64_arithmetic());
  const Matrix base = identity(float64_arithmetic(), 10'000);
  const Matrix lean = rank_one_update(base, u, constant(float64_arithmetic(), -7));
  const Matrix plain = low_rank_update(base, u / constant(float64_arithmetic(), -7), u);
  BOOST_CHECK(lean * y == plain * y && transpose(y) * lean == transpose(y) * plain);
  BOOST_CHECK(trace_of_product(base, lean) == trace_of_product(base, plain));
}

BOOST_AUTO_TEST_CASE(the_terms_of_a_run_read_like_a_vector) {
  const Matrix a = matrix_of({{3, 2}, {2, 6}});
  const ConditionRun run = condition(a, matrix_of({{2}, {-8}}), a, greedy_policy());
  BOOST_CHECK(run.mu.size() == 3 && run.mu.back() == matrix_of({{2}, {-2}}) && *run.mu.rbegin() == run.mu[2]);
  BOOST_CHECK(hcat(run.mu) == hcat({run.mu.front(), run.mu.at(1), run.mu[2]}));
  for (auto& seen : run.observations) BOOST_CHECK(seen.y == a * seen.s);
  BOOST_CHECK_THROW(run.mu.at(3), std::out_of_range);
}

BOOST_AUTO_TEST_CASE(descent_is_traced_on_letters) {
  for (const auto make : {cg_method, steepest_method}) {
    Letters proof;
    proof.step(*make(proof.a, proof.b, {}));
    BOOST_CHECK_EQUAL(proof.guards.size(), 2);
    BOOST_CHECK(!proof.proves(proof.after["r"], proof.b - proof.a * proof.after["x"]));
    proof.assume(proof.before["r"], proof.b - proof.a * proof.before["x"]);
    BOOST_CHECK(proof.proves(proof.after["r"], proof.b - proof.a * proof.after["x"]));
  }
}

BOOST_FIXTURE_TEST_CASE(conditioning_is_traced_on_letters, Letters) {
  step(*condition_method(a, b, a, greedy_policy()));
  BOOST_CHECK(guards.size() == 1 && guards.front().else_idle && guards.front().value.same_object(after["d"]));
  BOOST_CHECK(proves(after["Sigma"] * after["y"], zeros(arithmetic, n, 1)));
  BOOST_CHECK(!proves(before["Sigma"] * after["y"], zeros(arithmetic, n, 1)));
}

BOOST_FIXTURE_TEST_CASE(the_matrix_solver_is_traced_on_letters, Letters) {
  step(*matrix_solver_method(a, b, Model::matrix, a, a));
  BOOST_CHECK(proves(after["y"], a * after["s"]) && proves(after["r"] + after["y"], before["r"]));
  BOOST_CHECK(!proves(after["y"], after["s"]));
}

BOOST_FIXTURE_TEST_CASE(an_open_size_is_no_number_and_a_letter_has_no_sign, Letters) {
  BOOST_CHECK(a.height() == n && a.height() != arithmetic.open_size("n") && b.shape() == "n×1");
  BOOST_CHECK_THROW(a.rows(), Undecided);
  BOOST_CHECK_THROW(cg(a, b), Undecided);
  BOOST_CHECK(arithmetic.is_zero(b) == Answer::cannot_tell);
  BOOST_CHECK_THROW(is_zero(b), Undecided);
  BOOST_CHECK_THROW(sign(dot(b, b)), Undecided);
  static_assert(!std::is_convertible_v<Answer, bool> && !std::is_convertible_v<Extent, Index>);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
