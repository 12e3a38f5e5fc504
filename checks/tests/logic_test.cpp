// Generates claims from the whole logic of the language, over givens that are ranges, and compares each
// verdict with plain enumeration in C++.
#include <fmt/format.h>

#include "parseval/numbers/random.hpp"
#include "support.hpp"

namespace parseval {
namespace {

/// The values of m and n, and then of the indices from the outermost in.
using Values = std::vector<Index>;

/// A piece of a claim, and what it means. Nothing is undefined.
template <class T>
struct Piece {
  std::string text;
  std::function<std::optional<T>(const Values&)> value;
};
using Number = Piece<Index>;
using Formula = Piece<bool>;

/// A `for` clause.
struct Clause {
  std::string text;
  /// Each instance, or nothing in place of those that an undefined range or filter hides.
  std::function<std::vector<std::optional<Values>>(const Values&)> instances;
};

/// An instance that settles the matter outranks an undefined one.
std::optional<bool> quantify(bool all, const Clause& clause, const Formula& body, const Values& values,
                             bool skips) {
  bool undefined = false;
  for (const auto& instance : clause.instances(values)) {
    const auto holds = instance ? body.value(*instance) : std::nullopt;
    if (holds == !all) return !all;
    undefined = undefined || !holds;
  }
  return undefined && !skips ? std::nullopt : std::optional(all);
}

class ClaimGenerator {
 public:
  explicit ClaimGenerator(std::uint64_t seed) : random_(seed) {}

  std::string definitions;

  Clause clause(int depth, Index names) {
    const Number first = number(0, names);
    const Number last = number(depth - 1, names);
    std::optional<Formula> filter;
    if (random_.one_in(2)) filter = formula(depth - 1, names + 1);
    return {fmt::format("for {} in {}..{}{}", name(names), first.text, last.text,
                        filter ? " if " + filter->text : ""),
            [=](const Values& values) {
              const auto from = first.value(values);
              const auto to = last.value(values);
              std::vector<std::optional<Values>> instances(from && to ? 0 : 1);
              for (Index k = from.value_or(0); from && to && k <= *to; ++k) {
                Values inner = values;
                inner.push_back(k);
                const auto kept = filter ? filter->value(inner) : true;
                if (kept != false) instances.push_back(kept ? std::optional(inner) : std::nullopt);
              }
              return instances;
            }};
  }

  Formula formula(int depth, Index names) {
    const auto part = [&] { return formula(depth - 1, names); };
    switch (random_.between(0, depth <= 0 ? 2 : 12)) {
      case 0: {
        const bool constant = random_.one_in(2);
        return {constant ? "true" : "false", [=](const Values&) { return constant; }};
      }
      case 1:
      case 2:
      case 3: return comparison(depth, names);
      case 4: return apply<bool>("(not {})", part(), [](bool x) { return !x; });
      case 5:
      case 6: {
        const bool all = random_.one_in(2);
        const Formula x = part();
        const Formula y = part();
        return {fmt::format("({} {} {})", x.text, all ? "and" : "or", y.text), [=](const Values& values) {
                  const auto first = x.value(values);
                  return first == all ? y.value(values) : first;
                }};
      }
      case 7: return choice<bool>(part(), part(), part());
      case 8: return apply<bool>("(({}) == ({}))", part(), part(), std::equal_to());
      case 9: return named(depth);
      case 10: {
        const Formula x = part();
        return {"isdefined(" + x.text + ")",
                [=](const Values& values) { return x.value(values).has_value(); }};
      }
      default: {
        const bool all = random_.one_in(2);
        const Clause over = clause(depth, names);
        const Formula body = formula(depth - 1, names + 1);
        return {fmt::format("{}({} {})", all ? "all" : "any", body.text, over.text),
                [=](const Values& values) { return quantify(all, over, body, values, false); }};
      }
    }
  }

 private:
  static std::string name(Index k) { return k == 0 ? "m" : k == 1 ? "n" : fmt::format("i{}", k); }

  template <class Result, class T, class Function>
  static Piece<Result> apply(const char* form, const Piece<T>& x, Function function) {
    return {fmt::format(fmt::runtime(form), x.text), [=](const Values& values) {
              const auto value = x.value(values);
              return value ? std::optional<Result>(function(*value)) : std::nullopt;
            }};
  }
  template <class Result, class T, class Function>
  static Piece<Result> apply(const char* form, const Piece<T>& x, const Piece<T>& y, Function function) {
    return {fmt::format(fmt::runtime(form), x.text, y.text), [=](const Values& values) {
              const auto left = x.value(values);
              const auto right = y.value(values);
              return left && right ? std::optional<Result>(function(*left, *right)) : std::nullopt;
            }};
  }
  template <class T>
  static Piece<T> choice(const Formula& condition, const Piece<T>& x, const Piece<T>& y) {
    return {fmt::format("ifelse({}, {}, {})", condition.text, x.text, y.text), [=](const Values& values) {
              const auto holds = condition.value(values);
              return holds ? (*holds ? x : y).value(values) : std::nullopt;
            }};
  }

  Formula comparison(int depth, Index names) {
    const Number x = number(depth - 1, names);
    const Number y = number(depth - 1, names);
    switch (random_.between(0, 4)) {
      case 0: return apply<bool>("{} == {}", x, y, std::equal_to());
      case 1: return apply<bool>("{} != {}", x, y, std::not_equal_to());
      case 2: return apply<bool>("{} < {}", x, y, std::less());
      case 3: return apply<bool>("[{}; 1] == [{}; 1]", x, y, std::equal_to());
      default: return apply<bool>("{} >= {}", x, y, std::greater_equal());
    }
  }

  /// A definition sees the givens alone.
  Formula named(int depth) {
    const Formula truth = formula(depth - 1, 2);
    const std::string label = fmt::format("truth{}", definitions.size());
    definitions += fmt::format("{} = {}\n", label, truth.text);
    return {label, [=](const Values& values) { return truth.value({values[0], values[1]}); }};
  }

  Number number(int depth, Index names) {
    switch (random_.between(0, depth <= 0 ? 2 : 7)) {
      case 0: {
        const Index constant = random_.between(0, 2);
        return {std::to_string(constant), [=](const Values&) { return constant; }};
      }
      case 1:
      case 2: {
        const Index k = random_.between(0, names - 1);
        return {name(k), [=](const Values& values) { return values[k]; }};
      }
      case 3: return apply<Index>("({} - {})", number(0, names), number(depth - 1, names), std::minus());
      case 4:
        return apply<Index>("(0 / {})", number(depth - 1, names),
                            [](Index x) { return x == 0 ? std::nullopt : std::optional<Index>(0); });
      case 5: return choice<Index>(formula(depth - 1, names), number(0, names), number(0, names));
      default: return fold(depth, names);
    }
  }

  /// Each counts its instances, by way of a shape that an empty range must keep.
  Number fold(int depth, Index names) {
    const Clause over = clause(depth, names);
    constexpr std::array forms{"sum(1 {})", "rows([1 {}])", "sum([1, 0; 0, 2] {})[1, 1]",
                               "prod([1, 1; 0, 1] {})[1, 2]",
                               "(trace(prod([1, 1; 0, 1] {0})) - 2 + sum([1, 1] {0}) * [1; 0])"};
    return {fmt::format(fmt::runtime(forms.at(random_.between(0, forms.size() - 1))), over.text),
            [=](const Values& values) -> std::optional<Index> {
              const auto instances = over.instances(values);
              if (std::count(instances.begin(), instances.end(), std::nullopt) > 0) return std::nullopt;
              return static_cast<Index>(instances.size());
            }};
  }

  Random random_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(logic)

BOOST_AUTO_TEST_CASE(verdicts_agree_with_plain_enumeration) {
  std::map<Verdict, int> seen;
  for (std::uint64_t seed = 0; seed < 4000; ++seed) {
    ClaimGenerator generator(seed);
    const bool with_for = seed % 2 == 0;
    const bool where_defined = seed % 4 < 2;
    const Clause over = generator.clause(2, 2);
    const Formula body = generator.formula(3, with_for ? 3 : 2);
    // The first part makes the claim depend on both givens, and is no comparison.
    const std::string text = fmt::format(
        "given m in 0..2\ngiven n in m..2\n{}check \"x\": ifelse(true, true, m == n) and {} {}{}",
        generator.definitions, body.text, with_for ? over.text : "", where_defined ? " where defined" : "");

    bool is_false = false;
    bool is_undefined = false;
    for (Index m = 0; m <= 2; ++m) {
      for (Index n = m; n <= 2; ++n) {
        const auto holds = with_for ? quantify(true, over, body, {m, n}, where_defined) : body.value({m, n});
        is_false = is_false || holds == false;
        is_undefined = is_undefined || (!holds && !where_defined);
      }
    }
    const ItemResult result = decide_text(text);
    const std::string said = findings_text(result);
    // A claim that is true only because it says nothing is no pass.
    const bool says_nothing =
        said.find("no comparison") != std::string::npos || said.starts_with("exact: 0 of");
    const Verdict expected = is_false ? fail : is_undefined ? undecided : pass;
    BOOST_CHECK_MESSAGE(result.verdict == expected || (expected == pass && says_nothing),
                        text + "\n gave " + said);
    ++seen[result.verdict];
  }
  BOOST_CHECK(seen[pass] > 800 && seen[fail] > 800 && seen[undecided] > 100);
}

BOOST_AUTO_TEST_CASE(a_trial_that_is_false_without_a_comparison_is_false) {
  expect("given n in 1..3\ngiven x in scalars\ngiven A in spd(n)\ngiven b in vectors(n)\nc = cg(A, b)",
         {
             {"ifelse(n == 2, false, n > 0)", fail, "n = 2"},
             {"ifelse(x > 0, x == abs(x), false)", fail, "x = 0"},
             {"any(b[i] != 0 for i in 1..n if b[i] > 0)", fail, "it has no instance"},
             {"any(c.r[k] == 0 for k in 1..c.steps if k == n)", fail},
             {"refute \"x\": any(b[i] != 0 for i in 1..n if b[i] > 0)", pass},
             {"prove \"x\": ifelse(n == 2, false, n > 0)", fail},
             {"ifelse(n == 2, true, true)", pass},
         });
}

BOOST_AUTO_TEST_CASE(a_false_or_shows_each_of_its_parts) {
  std::string twelve = "x == 2";
  for (int k = 3; k <= 13; ++k) twelve += " or x == " + std::to_string(k);
  expect("x = 1", {
                      {"x > 2 or x < 0", fail,
                       "x > 2 is false: left 1, right 2\n  and x < 0 is false: left 1, right 0\n"},
                      {"k > 2 or (k > 0 and (x > 3 or all(j < k for j in 0..3))) for k in 1..2", fail,
                       "at k = 1: k > 2 is false: left 1, right 2\n  and x > 3 is false: left 1, right 3\n"
                       "  and at j = 1: j < k is false: left 1, right 1\n"},
                      {"(x > 2 or x > 0) and x > 3", fail, "false\n  x > 3 is false: left 1, right 3\n"},
                      {twelve, fail, "and x == 11 is false: left 1, right 11\n  and so are 2 more\n"},
                      {"any(k < x for k in 1..5)", fail, "left 1, right 1\n  and so are 4 more\n"},
                  });
}

BOOST_AUTO_TEST_CASE(where_defined_skips_an_instance) {
  expect("given n in 1..3",
         {
             {"check \"x\": n / k * k == n for k in 0..2 where defined", pass,
              "3 undefined instances were skipped"},
             {"check \"x\": all(1 / k > 0 for k in 0..2) where defined", pass,
              "1 undefined instance was skipped"},
             {"check \"x\": k < n for k in 0..2 if 1 / k > 0 where defined", fail, "at k = 1"},
             {"check \"x\": chi2quantile(1/2, 1 / k) < 0 * n for k in 0..2 where defined", undecided,
              "chi2quantile"},
             {"check \"x\": 1 / 0 == k for k in 0..2 where defined", undecided, "nothing was checked"},
             {"given A in spd(n)\nprove \"x\": inv(k * A) * k * A == I for k in 0..1 where defined", pass,
              "wherever its terms are defined"},
         });
}

BOOST_AUTO_TEST_CASE(what_is_empty_keeps_its_shape) {
  expect(
      "given m in 0..2\nA = [1, 2; 3, 4]\nc = cg(A' * A, [0; 0])\nu[k] = [1; 1] / 0\nU = sum(u[j] for j in "
      "1..0)",
      {
          {"rows([i for i in 1..2, j in 1..0]) == 0", fail, "left 2"},
          {"rows([A[i, j] for i in 1..2, j in 1..m]) == 2 == cols([A[i, j] for i in 1..m, j in 1..2])", pass},
          {"[1 for i in 1..2, j in 1..i-1] == 1", error, "cannot put"},
          {"trace(prod(A for k in 1..m)) == trace(A^m) and det(2 * prod(A for k in 1..m)) == 4 * det(A)^m",
           pass},
          {"prod(A for k in 1..m) + A == A^m + A and rows(sum(A for k in 1..m)) == 2", pass},
          {"rows(prod(A for k in 1..0)) == 1", fail},
          {"sum(A for k in 1..0) * [1, 2, 3] * [1, 2, 3] == 0", error, "cannot multiply"},
          {"sum(A for k in 1..0) == zeros(3, 3)", error, "cannot compare"},
          {"sum(A for k in 1..0) + 1 == 1", error, "nothing is broadcast"},
          {"X = A[:, 1..m]\ndet(I + sum(X[:, j] * X[:, j]' for j in 1..m)) == det(eye(m) + X' * X)", pass},
          {"sum(A for k in 1..3 if k > 3)^0 == eye(2)", pass},
          {"max(sum(k for k in 1..j) for j in 0..3) == 6 and min(prod(k + 1 for k in 1..j) for j in 0..3) == "
           "1",
           pass},
          {"q[k] = A[:, k] - sum(q[j] * (q[j]' * A[:, k]) / (q[j]' * q[j]) for j in 1..k-1)\nq[1]' * q[2] == "
           "0",
           pass},
          {"f(k) = 1 + sum(f(j) for j in k+1..3)\nf(1) == 4", pass},
          // This run has no step, and its fields still have their shapes.
          {"trace(prod(I - c.alpha[j] * A for j in 1..c.steps)) == 2", pass},
          {"0 < prod(c.alpha[j] for j in 1..c.steps) == 1 and norm(A * sum(c.p[j] for j in 1..c.steps)) == 0",
           pass},
          {"c.x[0] == sum(c.alpha[j] * c.p[j] for j in 1..c.steps)", pass},
          {"ispossemidef(sum(c.p[j] * c.p[j]' for j in 1..c.steps)) and sum(c.p[j] for j in 1..c.steps)[2] "
           "== 0",
           pass},
          {"rows(sum(c.p[j] for j in 1..c.steps)) == 1", fail, "left 2"},
          {"issymmetric(sum(c.p[j] for j in 1..c.steps))", fail, "not square"},
          {"sum(c.p[j] for j in 1..c.steps) * [1, 2, 3] * [1, 2, 3] == 0", error, "cannot multiply"},
          // This sequence has no term that shows a shape, and none is guessed.
          {"A[:, 1] + U == [1; 3] and norm(A * U) == 0 and [1, U[1]] == [1, 0] and prod(u[j][1] for j in "
           "1..0) > 0",
           pass},
          {"rows(U) == 1", error, "zeros(m, n)"},
          {"trace(prod(u[j][1] for j in 1..0)) == 1", error, "eye(n)"},
          {"U * [1, 2, 3] * [1, 2, 3] == 0", error, "do not fit"},
          {"issymmetric(U)", error, "zeros(m, n)"},
          {"ispossemidef(A * U)", error, "zeros(m, n)"},
          {"rows(U[:]) == 1", error, "zeros(m, n)"},
          {"(A * U)[1, 2] == 0", error, "outside"},
          {"rows([U]) == 1", error, "zeros(m, n)"},
      });
}

BOOST_AUTO_TEST_CASE(a_neighbour_of_size_one_gives_i_its_size) {
  expect("given n in 1..2\ngiven A in spd(n)\ngiven b in vectors(n)\ngiven x in scalars",
         {
             {"b' * I * b >= 0 and (A * b)' * I * (A * b) >= 0 and norm(I * (A * b)) == norm(A * b)", pass},
             {"trace(A * I) == trace(A) and det(I * A) == det(A) and rows(I * b) == n and isposdef(A \\ I)",
              pass},
             {"trace(I * (A * b) * (A * b)') == norm(A * b)^2", pass},
             {"b' * b * I + eye(3) == (b' * b + 1) * eye(3)", pass},
             {"trace(x * I) == x", error, "eye(n)"},
             {"2 * I > 0", error, "I has no order"},
         });
}

BOOST_AUTO_TEST_CASE(long_chains_need_neither_stack_nor_memory) {
  expect("",
         {
             {"e[0] = inv([2, 1; 1, 1])\ne[k] = -1 * e[k-1]\ne[300000] * [2; 1] == [1; 0]", pass},
             {"S[0] = eye(2)\nS[k] = -1 * infer([1; 0], [1; 0], mean = S[k-1], W = I).mean\nS[500] * [1; 1] "
              "== [-1; 1]",
              pass},
             {"f(u, v, depth) = ifelse(depth == 0, float64(u), f(u + 1, v, depth - 1))\nf(0, 0, 200) == 200",
              pass},
         });
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
