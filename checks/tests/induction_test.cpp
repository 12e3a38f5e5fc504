// Proofs about recurrences. The prover is called without the sampling before it, so no counterexample
// protects it.
#include <fmt/format.h>

#include <iostream>
#include <set>

#include "checks/decide/prove/proof_search.hpp"
#include "checks/decide/sample/trials.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "checks/verify/verify.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/numbers/random.hpp"
#include "parseval/runtime/budget.hpp"
#include "support.hpp"

namespace parseval {
namespace {

const char* const any_system = R"(given n in 2..4
given A in spd(n)
given b in vectors(n)
given S in matrices(n, n)
)";

const char* const own_cg = R"(r[0] = b
p[0] = b
x[0] = 0 * b
α[k] = (r[k]' * r[k]) / (p[k]' * A * p[k])
x[k+1] = x[k] + α[k] * p[k]
r[k+1] = r[k] - α[k] * A * p[k]
p[k+1] = r[k+1] + (r[k+1]' * r[k+1]) / (r[k]' * r[k]) * p[k]
)";

/// A theorem in which each <true|false|false> is one choice. Its claim runs over 12 steps at the size 13.
const std::vector<std::string>& theorems() {
  static const std::vector<std::string> all{
      R"(r[0] = b
p[0] = <b|A * b>
α[k] = <1|2|ifelse(k == 6, 2, 1)|ifelse(n >= 7, 2, 1)|ifelse(k == 11, 2, 1)> * (r[k]' * r[k]) / (p[k]' * A * p[k])
r[k+1] = r[k] <-|+> α[k] * A * <p[k]|r[k]|ifelse(k < 8, p[k], r[k])>
p[k+1] = r[k+1] + (r[k+1]' * r[k+1]) / (r[k]' * r[k]) * p[k]
<|p[7] = r[7]|r[9] = r[8]>
prove "x": <r[i]' * r[j]|p[i]' * A * p[j]|r[i]' * A * r[j]|p[i]' * p[j]|r[j]' * p[i]|r[i]' * p[j]> == 0
    for j in 1..n-1, i in 0..<j-1|j|j-2> where defined)",
      R"(c = cg(A, b<|, steps = 12|, x0 = S[:, 1]>)
g = condition(A, b, prior = <inv(A)|A|2 * inv(A)>, policy = <greedy|coordinate><|, forget = true, steps = 4>)
prove "x": g.mu[k] == <c.x[k]|c.x[k] + ifelse(k == 7, b, 0 * b)|c.x[min(k, 8)]> for k in 0..min(c.steps, g.steps))",
      R"(c = cg(A, b<|, steps = 7|, steps = n - 1|, steps = n + 1>)
prove "x": <c.r[c.steps] == 0|A * c.x[c.steps] == b|c.steps == n|c.r[c.steps - 1] == 0|c.steps <= 7>)",
      R"(g = condition(A, b, prior = inv(A), policy = <greedy|coordinate|S><|, steps = 6|, steps = n - 1>)
prove "x": sum(g.xi[k]^2 for k in <1|2>..<g.steps|min(g.steps, 7)|g.steps-1>) <==|<=|<|>=> b' * (A \ b))",
      R"(H[0] = <A|eye(n)|S * S'>
s[k] = S[:, <k|min(k, 7)>]
y[k] = <A|A * A|-A|S> * s[k]
Q[k] = I - s[k] * y[k]' / (y[k]' * s[k])
H[k] = Q[k] * H[k-1] * Q[k]' <+|-> <1|ifelse(k == 9, -1, 1)|ifelse(k > 6, 0, 1)> * s[k] * s[k]' / (y[k]' * s[k])
prove "x": <isposdef(H[k])|H[k] * y[k] == s[k]|issymmetric(H[k])|H[k] * y[1] == s[1]|ispossemidef(H[k] - H[k-1])> for k in 1..n-1 where defined)",
      R"(t[0] = <1|0|-1>
t[k] = t[k-1] + <2 * k + 1|2 * k - 1|2 * k + 1 + (k - 1) * (k - 2) * (k - 3) * (k - 4)|ifelse(k == 12, 0, 2 * k + 1)>
<|t[8] = 80|t[8] = 81>
prove "x": t[k] <==|>=|>> <(k + 1)^2|k^2|(k + 1)^2 + (n - 2) * (n - 3) * (n - 4)> for k in 0..n-1)",
      R"(v[0] = b
v[k] = <A|-A|A - 3 * I> * v[k-1]
w[k] = 1 / (k - <20|7>)
prove "x": <v[k] == A^k * b|b' * v[k] >= 0|w[k] < 0|w[k] * b' * b != 1|v[k] == (-1)^k * A^k * b|v[k]' * v[k] >= 0> for k in 0..n-1 where defined)",
      R"(q[k] = S[:, k] - sum(q[j] * (q[j]' * <I|A> * S[:, k]) / (q[j]' * q[j]) for j in <1|2|max(1, k-6)>..<k-1|k-2|min(k-1, 7)>)
Q = hcat(q[k] / <norm(q[k])|1> for k in 1..n-1)
prove "x": <Q' * Q == I|isdiag(Q' * Q)|Q * Q' == I|istril(Q' * S)|istriu(Q' * S)> where defined)",
  };
  return all;
}

/// With up to two choices that are not the first. A < or > that is no bracket has a space after it, or is =>,
/// <= or >=.
std::string variant_of(const std::string& theorem, Random& random) {
  std::vector<std::vector<std::string>> pieces(1, {""});
  bool is_choice = false;
  for (std::size_t at = 0; at < theorem.size(); ++at) {
    const char c = theorem[at];
    const bool is_spaced = theorem[at + 1] == ' ' && at > 0 && theorem[at - 1] == ' ';
    const bool opens = !is_choice && c == '<' && !is_spaced;
    const bool closes =
        is_choice && c == '>' && !is_spaced && theorem[at + 1] != '=' && theorem[at + 1] != '>';
    if (opens || closes) {
      pieces.push_back({""});
      is_choice = opens;
    } else if (is_choice && c == '|') {
      pieces.back().emplace_back();
    } else {
      pieces.back().back() += c;
    }
  }
  for (Index changes = random.between(1, 2); changes > 0; --changes) {
    auto& options = pieces[2 * random.between(0, std::ssize(pieces) / 2 - 1) + 1];
    std::swap(options.front(), options[random.between(1, std::ssize(options) - 1)]);
  }
  std::string text;
  for (const auto& options : pieces) text += options.front();
  return text;
}

/// On a random system of size 13. Numbers that outgrow the budget are taken modulo primes, where orders have
/// no answer.
Attempt::State at_twelve_steps(Claim claim, const Program& program, Files& files, std::uint64_t seed) {
  Session session(program, files, interpret);
  Random random(seed);
  assign_givens(claim, session,
                {[](Range, std::size_t) { return 13; },
                 [&](const SizedFamily& family, std::size_t) {
                   const Matrix x = random_integers(family.rows, family.cols, -3, 3, random);
                   return family.is_symmetric() ? x * transpose(x) + identity(exact_arithmetic(), 13) : x;
                 }});
  try {
    const WorkBudget budget(1e9);
    Session own = session.fresh();
    return attempt(claim, ArithmeticChoice::exact(), own).state;
  } catch (const OverBudget&) {
    const std::vector<std::uint64_t> primes = draw_primes(seed);
    claim.primes = [&] { return std::cref(primes); };
    return attempt(claim, ArithmeticChoice::modular(), session).state;
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(induction)

BOOST_AUTO_TEST_CASE(a_verdict_says_how_far_the_proof_goes) {
  const std::string every = "proved for every size and every step";
  expect(
      any_system + std::string(own_cg) + "c = cg(A, b)\nm = first(k for k in 0..n if r[k] == 0)\n",
      {
          {"prove \"x\": r[k] == b - A * x[k] for k in 0..1", pass, every},
          {"prove \"x\": r[i]' * r[j] == 0 for j in 1..m, i in 0..j-1", pass,
           "wherever its terms are defined"},
          {"prove \"x\": A * x[m] == b", pass, every},
          {"prove \"x\": r[i]' * r[j] == 0 for i in 0..2*n, j in 0..2*n if i != j where defined", pass,
           every},
          {"prove \"x\": p[k]' * b == b' * b for k in 0..0", pass, "but only for k in 0..0"},
          {"prove \"x\": r[k+1]' * b * (k - 1) * k == r[k+1]' * A * b * (k - 1) * k for k in 0..1 where "
           "defined",
           pass, "every size"},
          {"prove \"x\": c.alpha[k] > 0 for k in 1..c.steps", pass, "the run c cannot break down"},
          {"prove \"x\": c.r[c.steps] == 0", pass, "n = 3"},
          {"prove \"x\": c.steps == m", pass},
          {"prove \"x\": cg(A, b, steps = 5).r[cg(A, b, steps = 5).steps] == 0", undecided},
          {"v[0] = b\nv[7] = 2 * b\nv[k] = v[k-1]\nprove \"x\": v[k] == b for k in 0..n", undecided,
           "v[j] == b"},
          {"v[0] = b\nv[7] = b\nv[k] = v[k-1]\nprove \"x\": v[k] == b for k in 0..n", pass, every},
          {"v[k] = ifelse(n > 6, 2, 1) * b\nprove \"x\": v[k] == b for k in 0..n", undecided},
          {"v[k] = ifelse(n > 6, 2, 1) * b\nprove \"x\": v[k] == b for k in 0..n where n <= 6", pass, every},
          {"v[k] = ifelse(b' * b == 1/7, 2, 1) * b\nprove \"x\": v[k] == b for k in 0..n", undecided,
           "compares indices"},
          {"prove \"x\": x[k]' * x[k] <= (A \\ b)' * (A \\ b) for k in 0..m", undecided,
           "these seem true, and were not proved"},
          {"v[0] = b\nv[20] = b\nv[k] = v[k-1]\nprove \"x\": v[k] == b for k in 0..n", pass, every},
          {"prove \"x\": S[:, 1..k]' * b == vcat(S[:, j]' * b for j in 1..k) for k in 1..n", pass, every},
          // At k = 0 the sum is empty, and its term, which divides by zero there, is not computed.
          {"w[k] = k * b\nprove \"x\": 0 * sum(w[j] / k for j in 1..k) == ifelse(k == 0 and n > 6, 1, 0) * b "
           "for k in 0..n",
           undecided},
          {"w[k] = k * b\nprove \"x\": sum(w[j] / k for j in 1..k) == (k + 1) / 2 * b for k in 1..n", pass,
           every},
          // Each is the other's only reason.
          {"u[k] = ifelse(k < 9, 0, 1)\nw[k] = u[k]\nprove \"a\": u[k] == 0 for k in 0..n\nprove \"b\": w[k] "
           "== 0 for k in 0..n",
           undecided, "no proof was found for w[j] == 0"},
      });
}

BOOST_AUTO_TEST_CASE(a_run_that_can_break_down_is_not_called_safe) {
  const ItemResult result = decide_text(R"(given n in 2..4
given A in symmetric(n)
given b in vectors(n)
c = cg(A, b)
prove "x": c.r[k]' * c.r[k-1] == 0 for k in 1..c.steps)");
  BOOST_CHECK(result.verdict == pass);
  BOOST_CHECK(findings_text(result).find("cannot break down") == std::string::npos);
  BOOST_CHECK(findings_text(result).find("wherever its terms are defined") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_lemma_helps_from_anywhere_in_the_file) {
  // The invariant has coefficients that no guess tries.
  const std::string terms =
      any_system + std::string("u[0] = 5 * b\nv[0] = 3 * b\nu[k] = A * u[k-1]\nv[k] = A * v[k-1]\n");
  const std::string claim = "prove \"claim\": 3 * norm(u[n]) == 5 * norm(v[n])\n";
  const std::string lemma = "prove \"lemma\": u[k] / 5 == v[k] / 3 for k in 0..n\n";
  const auto verdict = [&](const std::string& text, std::size_t item) {
    const Program program(Source("test.case", terms + text, {}), builtins(), {});
    return Judge(program, {}).decide(*program.items()[item]).verdict;
  };
  BOOST_CHECK(verdict(claim, 0) == undecided);
  BOOST_CHECK(verdict(claim + lemma, 0) == pass);
  BOOST_CHECK(verdict(lemma + claim, 1) == pass);
}

BOOST_AUTO_TEST_CASE(orders_traces_and_signs_as_hypotheses) {
  expect(any_system + std::string("given t in scalars\ngiven Q in psd(n)\n"),
         {
             {"prove \"x\": trace(A * S) == trace(S' * A)", pass},
             {"prove \"x\": trace(A * Q) >= 0", pass},
             {"prove \"x\": S == 0 where S' * S == 0", pass},
             {"prove \"x\": S == 0 where trace(S' * A * S) == 0", pass},
             {"prove \"x\": Q * b == 0 where b' * Q * b == 0", pass},
             {"prove \"x\": t * b' * A * b > 0 where t > 0, b != 0", pass},
             {"prove \"x\": t * b' * A * b > 0 where t > 0", fail},
             {"prove \"x\": isposdef(A + t * Q) where t >= 0", pass},
             {"prove \"x\": b' * A * b <= t * b' * b where ispossemidef(t * I - A)", pass},
             {"prove \"x\": (b' * b)^2 <= (b' * A * b) * (b' * inv(A) * b)", pass},
             {"prove \"x\": norm(t * b) == abs(t) * norm(b)", pass},
             {"prove \"x\": t * t != 2", undecided},
         });
}

BOOST_AUTO_TEST_CASE(no_mutant_is_proved_unless_it_holds_for_twelve_steps) {
  std::set<std::string> seen;
  int proved = 0;
  int refuted = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const std::string text = variant_of(theorems()[seed % theorems().size()], random);
    if (!seen.insert(text).second) continue;
    const Program program(Source("test.case", any_system + text, {}), builtins(), {});
    BOOST_REQUIRE_MESSAGE(!program.fault() && !program.items().back()->fault, text);
    const Claim claim{*program.items().back(), program.dependencies(*program.items().back())};
    Files files;
    const Attempt::State state = at_twelve_steps(claim, program, files, seed);
    refuted += state == Attempt::State::fails ? 1 : 0;
    const ProofSearch proof = search_for_proof(claim, program, files);
    if (proof.certificate.empty()) continue;
    ++proved;
    BOOST_CHECK_MESSAGE(state == Attempt::State::holds || state == Attempt::State::undefined, text);
    const verify::Result checked = verify::check_certificate(proof.certificate);
    BOOST_CHECK_MESSAGE(checked.status == verify::Status::valid, text + checked.text);
  }
  std::cout << "of " << seen.size() << " mutants, " << proved << " were proved and " << refuted
            << " refuted\n";
  BOOST_CHECK(proved > 25 && refuted > 60);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
