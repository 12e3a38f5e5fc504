// Generated expressions and systems, in one arithmetic against another.
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <iostream>

#include "checks/builtins/table.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "lib/tests/skip.hpp"
#include "parseval/formats/write.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/numbers/ball.hpp"
#include "support.hpp"

namespace parseval {
namespace {

class Generator {
 public:
  Generator(std::uint64_t seed, bool roots, std::string after_a_leaf = "")
      : random_(seed), roots_(roots), after_a_leaf_(std::move(after_a_leaf)) {}

  /// An expression of this shape.
  std::string matrix(Index m, Index n, int depth) {
    const Index k = random_.between(1, 4);
    const auto below = [&](Index rows, Index cols) { return matrix(rows, cols, depth - 1); };
    const auto two = [&](const char* format, Index m1, Index n1, Index m2, Index n2) {
      const std::string first = below(m1, n1);
      return fmt::format(fmt::runtime(format), first, below(m2, n2));
    };
    switch (depth <= 0 ? 0 : random_.between(0, 15)) {
      case 1: return two("({} + {})", m, n, m, n);
      case 2: return two("({} - {})", m, n, m, n);
      case 3:
      case 4: return two("({} * {})", m, k, k, n);
      case 5: return "(" + below(n, m) + ")'";
      case 6: return two("({1} / (1 + ({0})^2))", 1, 1, m, n);
      case 7: return n == 1 ? below(m, n) : two("hcat({}, {})", m, 1, m, n - 1);
      case 8: return m == 1 ? below(m, n) : two("vcat({}, {})", m - 1, n, 1, n);
      case 9: return fmt::format("({})[2..{}, 1..{}]", below(m + 1, n + 1), m + 1, n);
      case 10: return two("(inv(definite({})) * {})", m, m, m, n);
      case 11: return "pinv(" + below(n, m) + ")";
      case 12:
        return two(k == 1   ? "(det({}) * {})"
                   : k == 2 ? "(trace({}) * {})"
                            : "(definite({})[1, 1] * {})",
                   k, k, m, n);
      case 13: return two("kron({}, {})", m, 1, 1, n);
      case 14:
        return two(k == 1             ? "(diag(diag(definite({}))) * {})"
                   : k == 2 && roots_ ? "(chol(definite({})).L * {})"
                                      : "(ldl(definite({})).L * {})",
                   m, m, m, n);
      case 15:
        return two(k % 2 == 0 ? "(iterate(definite({0}), ones(rows({1}), 1)) * ({1})[1, :])"
                              : "(belief(definite({})) * {})",
                   m, m, m, n);
      default: return "(" + leaf(m, n) + after_a_leaf_ + ")";
    }
  }

 private:
  std::string leaf(Index m, Index n) {
    const Index seed = random_.between(1, 9999);
    switch (random_.between(0, roots_ ? 6 : 4)) {
      case 0: return fmt::format("tridiag({}, -1, 2, {})[1..{}, 1..{}]", std::max(m, n), seed % 3, m, n);
      case 1: return fmt::format("(randint({}, {}, -1, 1, {}) / 3)", m, n, seed);
      case 2:
        return fmt::format("hcat(randint({}, 1, -9, 9, {} + j) / (7^90 + j) * 7^90 for j in 1..{})", m, seed,
                           n);
      case 5:
        return fmt::format("hcat(randint({}, 1, -2, 2, {} + j) * sqrt(j + 1) for j in 1..{})", m, seed, n);
      case 6: return fmt::format("(sqrt(8) * randint({}, {}, -2, 2, {}))", m, n, seed);
      default: return fmt::format("randint({}, {}, -9, 9, {})", m, n, seed);
    }
  }

  Random random_;
  bool roots_;
  std::string after_a_leaf_;
};

const char* const functions = R"(definite(X) = X' * X + I
iterate(A, b) = last(cg(A, b, steps = 2))
last(c) = c.x[c.steps]
belief(A) = condition(A, ones(rows(A), 1), prior = inv(A), policy = random, steps = 1).Sigma[1] + I
)";

/// Nothing where the value is outside the arithmetic.
Matrix value_in(const std::string& expression, const Arithmetic& arithmetic) {
  const Program program(Source("test.case", functions, {}), builtins(), {.expression = expression});
  Files files;
  Session session(program, files, interpret);
  try {
    return as_matrix(evaluate(*program.items().back()->body, session.root(arithmetic)), arithmetic, "it")
        .formed();
  } catch (const Fault& fault) {
    BOOST_CHECK_MESSAGE(fault.kind == Fault::Kind::undecided, expression + ": " + fault.cause);
    return {};
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(differential)

BOOST_AUTO_TEST_CASE(every_arithmetic_agrees_with_the_tuned_exact_one) {
  int compared = 0;
  for (Index seed = 0; seed < 1500; ++seed) {
    const bool roots = seed % 3 == 0;
    const bool sparse = seed % 25 == 1;
    const std::string expression = Generator(seed, roots)
                                       .matrix(sparse ? 13 : 1 + seed % 4, sparse ? 13 : 1 + seed / 4 % 3,
                                               sparse  ? 1
                                               : roots ? 2
                                                       : 3);
    const Matrix exact = value_in(expression, exact_arithmetic());
    if (!exact) continue;
    ++compared;
    BOOST_CHECK_MESSAGE(convert(exact, textbook_arithmetic()) == value_in(expression, textbook_arithmetic()),
                        expression);
    const Arithmetic& modular = modular_arithmetic(draw_primes(seed).front());
    if (!roots) BOOST_CHECK_MESSAGE(convert(exact, modular) == value_in(expression, modular), expression);
    if (expression.find("pinv") != std::string::npos && !roots)
      continue;  // These leaves put singular values near the cut-off.
    const Matrix wide = convert(value_in(expression, wide_float_arithmetic(2000)), exact_arithmetic());
    BOOST_CHECK_MESSAGE(max_abs(wide - exact) < Surd(dyadic(1, -300)) * (max_abs(exact) + 1), expression);
  }
  BOOST_CHECK_GT(compared, 1400);
}

// Numbers of more than 512 bits do not stay exact among balls. The factor that makes them so long is
// nearly 1.
BOOST_AUTO_TEST_CASE(every_exact_value_lies_inside_its_ball) {
  Index enclosed = 0;
  Index narrow = 0;
  for (Index seed = 0; seed < 600; ++seed) {
    const bool sparse = seed % 15 == 1;
    const Index size = sparse ? 13 : 1 + seed % 4;
    const std::string expression =
        Generator(seed, seed % 6 == 0, " * (1 + 3^-330)")
            .matrix(size, sparse ? size : 1 + seed / 4 % 3, sparse || seed % 6 == 0 ? 1 : 2);
    const Matrix exact = value_in(expression, exact_arithmetic());
    for (const Index bits : {64, 300}) {
      const Matrix balls = exact ? value_in(expression, ball_arithmetic({bits})) : exact;
      if (!balls) continue;
      const Matrix entries = convert(balls, exact_arithmetic());
      for (Index at = 0; at < exact.rows() * exact.cols(); ++at) {
        const Surd found = exact_entry(entries, at / exact.cols(), at % exact.cols());
        const Surd truth = exact_entry(exact, at / exact.cols(), at % exact.cols());
        if (found.plain() != nullptr) {
          BOOST_CHECK_MESSAGE(found == truth, expression);
          continue;
        }
        const Ball ball = found.enclosure({});
        BOOST_CHECK_MESSAGE(arb_contains(ball.raw(), truth.enclosure({20'000}).raw()) != 0, expression);
        ++enclosed;
        narrow += ball.accuracy() > bits / 2 ? 1 : 0;
      }
    }
  }
  BOOST_CHECK_GT(enclosed, 8000);
  BOOST_CHECK_GT(narrow, enclosed * 3 / 4);
}

BOOST_AUTO_TEST_SUITE_END()

boost::test_tools::assertion_result with_pari(boost::unit_test::test_unit_id /*suite*/) {
  return needs(std::system("command -v gp > /dev/null") == 0, "PARI/GP");
}

BOOST_AUTO_TEST_SUITE(pari, *boost::unit_test::precondition(with_pari))

BOOST_AUTO_TEST_CASE(pari_agrees) {
  // In PARI, the k-th iterate is the Galerkin solution on the Krylov space: no recurrence is involved.
  std::string script =
      "krylov(A, b, k) = my(K = matconcat([A^(j - 1) * b | j <- [1..k]])); K * (K~ * A * K)^-1 * K~ * "
      "b;\nwrong = 0;\n";
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const Index n = random.between(2, 16);
    const Matrix x = Rational(1, 10) * random_integers(n, n, -99, 99, random);
    const Matrix b = random_integers(n, 1, 1, 9, random);
    const std::string system = fmt::format("definite({}), {}", to_literal(x), to_literal(b));
    const auto ours = [&](const std::string& expression) {
      return to_literal(value_in(expression, exact_arithmetic()));
    };
    script += fmt::format("X = {}; b = {}; A = X~ * X + 1;\n", to_literal(x), to_literal(b));
    script +=
        fmt::format("wrong += (matdet(X) != {}) + (A^-1 != {}) + (matrank(X[, 1..2] * X[1..2, ]) != {});\n",
                    to_literal(determinant(x)), ours("inv(definite(" + to_literal(x) + "))"),
                    rank(block(x, {0, n}, {0, 2}) * block(x, {0, 2}, {0, n})));
    script += fmt::format("wrong += krylov(A, b, {}) != {};\n", n - 1,
                          ours(fmt::format("cg({}).x[{}]", system, n - 1)));
  }
  const auto path = std::filesystem::temp_directory_path() / fmt::format("parseval-{}.gp", getpid());
  std::ofstream(path) << script << "quit(if(wrong, 1, 42))\n";
  setenv("SCRIPT", path.c_str(), 1);
  BOOST_CHECK_EQUAL(WEXITSTATUS(std::system("gp -q -f -D parisize=256M \"$SCRIPT\" < /dev/null")), 42);
  std::filesystem::remove(path);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
