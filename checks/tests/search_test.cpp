#include "checks/builtins/table.hpp"
#include "checks/decide/sample/members.hpp"
#include "checks/decide/sample/point.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "checks/evaluate/sized_family.hpp"
#include "checks/report/json.hpp"
#include "parseval/runtime/activity.hpp"
#include "support.hpp"

namespace parseval {
namespace {

const char* const lemma = R"(given n in 2..3
given m in 1..n
given A in spd(n)
given A0 in spd(n)
given W in spd(n)
given S in matrices(n, m, rank = m)
check "the mean is invertible": isinvertible(infer(S, A * S, mean = A0, W = W).mean))";

const char* const system_and_scalar =
    "given n in 2..5\ngiven A in spd(n)\ngiven b in vectors(n)\ngiven x in scalars\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(searching)

BOOST_AUTO_TEST_CASE(every_draw_is_in_its_family) {
  using Kind = Family::Kind;
  Random random(1);
  for (int trial = 0; trial < 400; ++trial) {
    const Index n = random.between(1, 6);
    const Index m = random.between(1, 4);
    StructuredMembers structured(random);
    for (const SizedFamily& family :
         std::vector<SizedFamily>{{Kind::spd, n, n, {}},
                                  {Kind::psd, n, n, {}},
                                  {Kind::symmetric, n, n, {}},
                                  {Kind::invertible, n, n, {}},
                                  {Kind::matrices, n, m, random.between(0, std::min(n, m))},
                                  {Kind::vectors, n, 1, {}},
                                  {Kind::positive, 1, 1, {}}}) {
      BOOST_CHECK(family.contains(small_member(family, [&] { return random.between(-2, 2); })));
      BOOST_CHECK(family.contains(generic_member(family, random)));
      BOOST_CHECK(family.contains(structured.next(family)));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_false_lemma_is_caught_and_shrunk_on_every_seed) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const Finding finding = decide_text(lemma, {.seed = seed}).findings.at(0);
    BOOST_REQUIRE_MESSAGE(finding.verdict == fail, "seed " << seed);
    std::string small = "n == 2";
    for (const NamedValue& given : finding.counterexample)
      small = given.name + " = " + given.value + "\n" + small + " and max(abs(vec(" + given.name + "))) <= 5";
    expect("", {{small, pass}});
  }
}

BOOST_AUTO_TEST_CASE(thin_sets_and_generic_values_are_reached) {
  expect(
      "given n in 2..5\ngiven m in 1..n\ngiven A in spd(n)\ngiven b in vectors(n)\ngiven X in matrices(n, "
      "m)\ngiven Z in matrices(2, 2)\ngiven P in spd(2)\ngiven t in scalars",
      {
          {"b' * b > 0", fail, "b = [0; 0]"},
          {"check \"x\": cg(A, b).steps == n where b != 0", fail},
          {"check \"x\": rank([b, A * b]) == 2 where b != 0 and not isdiag(A) and n == 5", fail},
          {"check \"x\": rank([b, A * b, A^2 * b]) != 2 where n == 5 and not isdiag(A)", fail},
          {"rank(X) == m", fail},
          {"rows(X) == cols(X)", fail},
          {"Z != [2, -3; 4, 1]", fail},
          {"P != [5, 2; 2, 3]", fail},
          {"t != 7", fail},
          {"t^2 >= abs(t)", fail, "t = 1/2"},
          {"max(abs(vec(Z))) < 1000", fail, "1000"},
          {"det(A) > 1e-9", fail},
          {"rank(X) < 5", fail, "n = 5"},
          {"trace(A) > 0", pass, "sampled"},
      });
}

BOOST_AUTO_TEST_CASE(zero_is_tried_first_at_any_size) {
  expect("given X in matrices(40, 40)", {{"trace(X' * X) > 0", fail, "in trial 1\n"}});
}

BOOST_AUTO_TEST_CASE(every_move_stays_in_the_families) {
  const Program program(Source("test.case", R"(given n in 1..4
given A in spd(n)
given P in psd(n)
given S in symmetric(n)
given X in invertible(n)
given Y in matrices(n, 3, rank = 1)
given t in positive
check "x": isposdef(A) and ispossemidef(P) and S == S' and det(X) != 0 and rank(Y) == 1 and t > 0)",
                               {}),
                        builtins(), {});
  Files files;
  Session session(program, files, interpret);
  const Claim claim{*program.items().back(), program.dependencies(*program.items().back())};
  const Trials trials(claim, session);
  Random random(1);
  int moves = 0;
  for (Index trial = 0; trial < 100; ++trial) {
    BOOST_REQUIRE(trials.assign(trial, session));
    Point point(claim, session);
    for (int kind = 0; kind < Point::kinds_of_move; ++kind) {
      point = point.moved(kind, 0.5, random);
      if (!point.assign(claim, session)) continue;
      ++moves;
      BOOST_CHECK(evaluate_claim(claim, exact_arithmetic(), session).state == Attempt::State::holds);
    }
  }
  BOOST_CHECK_GT(moves, 500);
}

BOOST_AUTO_TEST_CASE(a_bound_that_is_barely_false_is_caught_on_every_seed) {
  for (const char* claim : {
           "isposdef(2 * diag(diag(A)) - 0.41 * A)",  // At 100 * ones(5, 5) + I.
           "b' * (2 * diag(diag(A)) - 0.401 * A) * b >= 0",
           "b' * hilbert(n) * b <= 1.567 * b' * b",      // The largest eigenvalue is 1.56705.
           "not b' * hilbert(n) * b < 3.3e-6 * b' * b",  // The least is 3.288e-6.
           "isposdef(A) and (x < 0 or (x - 3.3) * (x - 3.301) >= 0)",
       }) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      const ItemResult result =
          decide_text(std::string(system_and_scalar) + "check \"x\": " + claim, {.seed = seed});
      BOOST_CHECK_MESSAGE(result.verdict == fail, claim << " on seed " << seed);
    }
  }
  expect(system_and_scalar,
         {{"refute \"x\": (x - 37.123)^2 >= 1e-6", pass, "found by climbing"},
          {"arithmetic float64\nexp(x^2 / (1 + x^2)) * (x - 37.123)^2 >= 1e-6", fail, "found by climbing"},
          {"prove \"x\": ispossemidef(1.567 * b' * b * I - hilbert(n) * (b' * b))", fail}});
}

BOOST_AUTO_TEST_CASE(a_pass_reports_its_least_slack) {
  expect(
      system_and_scalar,
      {
          {"b' * hilbert(n) * b <= 2 * b' * b", pass, "least slack found: 0.22\n"},      // 1 − 1.567 / 2
          {"isposdef(2 * diag(diag(A)) - 0.3 * A)", pass, "least slack found: 0.25\n"},  // (2 − 5 · 0.3) / 2
          {"(b' * A * b)^2 <= b' * b * (b' * A * A * b)", pass, "least slack found: 0, and "},
          {"x < 1 or 2 * x >= x", pass, "least slack found: 0.5\n"},
      });
  BOOST_CHECK(decide_text(std::string(system_and_scalar) + "check \"x\": A == A'")
                  .findings.at(0)
                  .search->least_slack.empty());
}

BOOST_AUTO_TEST_CASE(a_sampled_verdict_says_what_it_rests_on) {
  expect("given n in 2..3\ngiven X in matrices(n, n)\ngiven Y in matrices(n, n)",
         {
             {"inv(X) * X == I", undecided, "may be the counterexample"},
             {"check \"x\": inv(X) * X == I where defined", pass, "were undefined"},
             {"inv(X) * Y == Y * inv(X)", fail},
             {"assume det(X) != 0\ninv(X) * X == I", pass, "where det(X) != 0: met by"},
             {"check \"x\": X * Y == Y * X where X == Y", undecided, "for prove"},
             {"check \"x\": X == Y where n > 3", undecided},
             {"refute \"x\": (X * Y)' == Y' * X'", undecided, "no counterexample in"},
             {"X[3, 3] == X[3, 3]", error, "outside"},
             {"X == X for k in 1..0", error, "no comparison"},
             {"show \"x\": X", error, "is a given"},
             {"given k in 1..n\nk * n <= 9", pass, "all 5 cases"},
             {"given k in 1..5000\nk != 4321", fail, "k = 4321"},
             {"given k in 1..3\nrefute \"x\": k > 0", fail},
             {"given k in 2..1\nk > 0", error, "no values"},
             {"given Q in unitary(n)\n1 == 1", error, "a family is"},
             {"arithmetic modular, float64\n(X + Y)' == X' + Y'", pass},
         });
}

BOOST_AUTO_TEST_CASE(a_set_matrix_fixes_the_sizes) {
  const auto with = [](const std::string& setting) {
    return decide_text(
        "given n in 2..3\ngiven A in spd(n)\ngiven b in vectors(n)\ncheck \"x\": n == 7 and rows(A * b) == 7",
        {}, {{parse_setting(setting)}});
  };
  BOOST_CHECK(with("A=hilbert(7)").verdict == pass);
  BOOST_CHECK(with("n=7").verdict == pass);
  BOOST_CHECK(findings_text(with("A=-hilbert(7)")).find("not in its family") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(threads_change_nothing) {
  for (const std::string& text :
       {std::string(lemma), std::string("given X in matrices(2, 2)\ncheck \"x\": X != [2, -3; 4, 1]"),
        system_and_scalar + std::string("check \"x\": b' * hilbert(n) * b <= 1.567 * b' * b"),
        system_and_scalar + std::string("check \"x\": b' * A * b <= trace(A) * b' * b"),
        std::string("given X in matrices(3, 3)\ncheck \"x\": inv(X) * X == I where defined")}) {
    const std::string alone = encode(decide_text(text));
    activity().threads = 3;
    BOOST_CHECK_EQUAL(encode(decide_text(text)), alone);
    activity().threads = 1;
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
