#include "checks/decide/attempt/out_of_range.hpp"

#include <fmt/format.h>

#include "checks/evaluate/compare.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/random.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

/// Word operations; some ten seconds.
constexpr double budget = 2e10;

void fold_in(const Matrix& x, std::uint64_t& digest) {
  if (!x) return;
  const Matrix exact = convert(x, exact_arithmetic());
  digest = seed_from(x.shape(), digest);
  exact_entries(exact).for_each([&](Index i, Index j, const Surd& value) {
    constexpr ulong prime = (ulong{1} << 61) - 1;
    const Rational entry = value.approximation(64);
    for (const ulong word :
         {static_cast<ulong>(i * x.cols() + j), fmpz_fdiv_ui(entry.numerator().raw(), prime),
          static_cast<ulong>(entry.denominator().bits())})
      digest = Random(digest, word).next();
  });
}

/// Of all that the claim compares, in a session in which nothing has been computed yet. Nothing unless it
/// holds.
std::optional<std::uint64_t> digest_in(const Arithmetic& arithmetic, const Claim& claim,
                                       const Session& original) {
  Session session = original.fresh();
  std::uint64_t digest = 0;
  session.review = [&](const Comparison& comparison, Truth truth) {
    fold_in(comparison.left, digest);
    fold_in(comparison.right, digest);
    return truth;
  };
  if (evaluate_claim(claim, arithmetic, session).state != Attempt::State::holds) return std::nullopt;
  return digest;
}

}  // namespace

std::optional<Fault> objection_from_range(const Claim& claim, const Arithmetic& format,
                                          const Session& session) {
  const Location where = claim.statement.claim;
  if (const Arithmetic* wider = format.with_wider_range()) {
    try {
      const WorkBudget limit(budget);
      const auto unbounded = digest_in(*wider, claim, session);
      if (unbounded && unbounded == digest_in(format, claim, session)) return std::nullopt;
    } catch (const OverBudget&) {
      return Fault(
          where,
          fmt::format("something underflowed or overflowed, and to see whether that touched the result "
                      "would pass the budget of work; {} has a wider range",
                      wider->name()),
          Fault::Kind::undecided);
    }
  }
  return Fault(where, "underflow or overflow has touched the result", Fault::Kind::rounding);
}

}  // namespace parseval
