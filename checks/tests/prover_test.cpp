#include <fmt/format.h>

#include <iostream>

#include "checks/builtins/table.hpp"
#include "checks/decide/prove/theorem.hpp"
#include "checks/decide/sample/members.hpp"
#include "checks/decide/sample/trials.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "checks/evaluate/sized_family.hpp"
#include "checks/verify/verify.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/random.hpp"
#include "parseval/runtime/budget.hpp"
#include "support.hpp"

namespace parseval {
namespace {

const char* const letters = R"(given n in 1..3
given m in 1..3
given A in matrices(n, n)
given B in matrices(n, n)
given P in spd(n)
given U in matrices(n, m)
given V in matrices(m, n)
given x in vectors(n)
given y in vectors(n)
given t in scalars
)";

/// Two spellings of one formula. Each rewriting is a law of matrix algebra, or, now and then, a fallacy.
class Identities {
 public:
  using Sides = std::pair<std::string, std::string>;
  explicit Identities(std::uint64_t seed) : random_(seed), fallacious_(seed % 2 == 0) {}

  /// A dimension is 'n', 'm' or '1'.
  Sides of_shape(char rows, char cols, int depth) {
    if (depth == 0) return leaf(rows, cols);
    const char inner = "nnm1"[random_.between(0, 3)];
    const bool slip = fallacious_ && random_.one_in(3);
    const Sides a = of_shape(rows, inner, depth - 1);
    const Sides b = of_shape(inner, cols, depth - 1);
    const Sides c = leaf(inner, cols);
    const bool swappable = rows == inner && inner == cols;
    const auto both = [&](const char* left, const char* right) {
      return Sides(fmt::format(fmt::runtime(left), a.first, b.first, c.first),
                   fmt::format(fmt::runtime(right), a.second, b.second, c.second));
    };
    switch (random_.between(0, 6)) {
      case 0:
        return both("({0} * ({1} + {2}))", slip ? "({0} * {1} - {0} * {2})" : "({0} * {2} + {0} * {1})");
      case 1: return both("({0} * {1})", slip && swappable ? "({0}' * {1}')'" : "({1}' * {0}')'");
      case 2:
        return both("((x' * A * y) * {0} * {1})",
                    slip ? "({0} * {1} * (y' * A * x))" : "({0} * {1} * (y' * A' * x))");
      case 3: return both("({0} * pinv({0}) * {0} * {1})", slip ? "({0} * {0}' * {0} * {1})" : "({0} * {1})");
      case 4:
        if (inner == 'n')
          return both("({0} * inv(A * P) * {1})",
                      slip ? "({0} * inv(A) * inv(P) * {1})" : "({0} * inv(P)' * inv(A) * {1})");
        return both("({0} * {2})", slip ? "({0} * pinv({2})')" : "([{0}, {0}] * [{2} - {1}; {1}])");
      case 5:
        if (inner == 'n')
          return both("({0} * (x * y') * P * {1})",
                      slip ? "({0} * P * (x * y') * {1})" : "({0} * x * (P * y)' * {1})");
        [[fallthrough]];
      default: return both("({0} * {1})", slip && swappable ? "({1} * {0})" : "({0} * {1})");
    }
  }

 private:
  Sides leaf(char rows, char cols) {
    const std::map<std::string, std::vector<std::string>> choices{
        {"nn", {"A", "B", "P", "A'"}}, {"nm", {"U", "V'"}},  {"mn", {"V", "U'"}},
        {"mm", {"(V * U)"}},           {"n1", {"x", "y"}},   {"1n", {"x'", "y'"}},
        {"m1", {"(V * x)"}},           {"1m", {"(y' * U)"}}, {"11", {"t", "(x' * y)", "2"}}};
    const auto& all = choices.at({rows, cols});
    const std::string& chosen = all[random_.between(0, static_cast<Index>(all.size()) - 1)];
    return {chosen, chosen};
  }

  Random random_;
  bool fallacious_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(prover)

BOOST_AUTO_TEST_CASE(it_passes_only_with_a_proof) {
  expect(letters,
         {
             {"prove \"x\": (x' * A * y) * B == B * (y' * A' * x)", pass, "proved for every size"},
             {"prove \"x\": inv(A * B) == inv(B) * inv(A)", pass, "invertible: A * B; B; A"},
             {"prove \"x\": A == B where P * A == P * B", pass, "assuming P * A == P * B"},
             {"prove \"x\": A^k * A == A * A^k for k in 1..3", pass, "every step"},
             {"prove \"x\": ispossemidef(U' * inv(P) * U + t^2 * V * V' + (x' * P * x) * I)", pass},
             {"prove \"x\": A * B == B * A", fail, "counterexample"},
             {"prove \"x\": V * U == I where U * V == I", fail},
             {"prove \"x\": x * y' * A == A * x * y'", fail},
             {"prove \"x\": ispossemidef(A * P * A)", fail},
             {"prove \"x\": ispossemidef(t * P)", fail},
             {"given k in 1..1\ngiven C in matrices(k, k)\ngiven D in matrices(k, k)\nprove \"x\": C * D == "
              "D * C",
              undecided, "remainder"},
             {"given k in 1..1\ngiven C in matrices(k, k)\nprove \"x\": k * C == C", undecided},
             {"given k in 1..1\ngiven u in vectors(k)\nprove \"x\": u * u' == u' * u", undecided},
             // Each of these holds on every trial, and is false at some size.
             {"given k in 2..3\ngiven l in 4..5\ngiven C in matrices(k, l)\nprove \"x\": "
              "ifelse(issymmetric(C), 1, 2) == 2",
              undecided, "issymmetric"},
             {"prove \"x\": ifelse(isdefined(1 / (t - 123456)), 1, 2) == 1", undecided, "isdefined"},
             {"given k in 0..0\ngiven u in vectors(k)\nprove \"x\": sum(u) == 0", undecided, "entries"},
             {"prove \"x\": A == B where A == 0 and A == I", undecided, "no instance"},
             {"prove \"x\": inv(A - A) == B", undecided, "no instance"},
             {"prove \"x\": det(A * B) == det(A) * det(B)", undecided},
             {"prove \"x\": isposdef(P)", pass},
             {"prove \"x\": A == A or A == B", undecided},
             {"prove \"x\": A == A for k in 1..0", error, "no comparison"},
         });
}

BOOST_AUTO_TEST_CASE(nothing_that_evaluation_refutes_is_proved) {
  int proved = 0;
  int refuted = 0;
  constexpr int count = 3000;
  for (int seed = 0; seed < count; ++seed) {
    const auto [left, right] =
        Identities(seed).of_shape("nnm1"[seed / 2 % 4], "nm1"[seed / 8 % 3], 1 + seed / 24 % 2);
    const Program program(
        Source("test.case", letters + ("check \"x\": " + left + " == " + right + " where defined"), {}),
        builtins(), {});
    const Statement& statement = *program.items().back();
    const Claim claim{statement, program.dependencies(statement)};
    Files files;
    Session session(program, files, interpret);
    Random random(seed);
    const auto size = [&](Range, std::size_t) { return random.between(2, 3); };
    assign_givens(claim, session, {size, [&](const SizedFamily& family, std::size_t) {
                                     return generic_member(family, random);
                                   }});
    const Attempt::State state = attempt(claim, ArithmeticChoice::exact(), session).state;
    BOOST_REQUIRE_MESSAGE(state != Attempt::State::mistake, statement.claim.text());
    refuted += state == Attempt::State::fails ? 1 : 0;
    try {
      const WorkBudget budget(6e6);
      const SymbolicArithmetic arithmetic;
      std::vector<std::string> unrolled;
      const Proof proof = find_proof(theorem_of(claim, program, files, arithmetic, unrolled));
      BOOST_CHECK_MESSAGE(state != Attempt::State::fails, statement.claim.text());
      const verify::Result checked = verify::check_certificate(proof.certificate);
      BOOST_CHECK_MESSAGE(checked.status == verify::Status::valid,
                          std::string(statement.claim.text()) + checked.text);
      ++proved;
    } catch (const Undecided&) {  // No proof was found, which is always allowed.
    }
  }
  std::cout << "of " << count << " identities, " << proved << " were proved and " << refuted << " refuted\n";
  BOOST_CHECK(refuted > count / 10 && proved > (count - refuted) * 9 / 10);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
