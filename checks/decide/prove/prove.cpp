#include "checks/decide/prove/prove.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checks/decide/attempt/finding.hpp"
#include "checks/decide/prove/theorem.hpp"
#include "checks/decide/sample/trials.hpp"
#include "checks/verify/verify.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

constexpr Index trials_before_proving = 100;
constexpr Index trials_without_proof = 20'000;
constexpr Index trials_for_an_instance = 200'000;
constexpr double budget_for_an_instance = 2e9;

/// Leaves in the session givens on which the hypotheses hold and every inverse exists. It prefers small
/// ones with no zero among them, which show more.
bool find_instance(const Claim& claim, const ArithmeticChoice& exact, Session& session) {
  const auto is_instance = [&] {
    const Attempt result = attempt(claim, exact, session);
    return result.state == Attempt::State::holds && result.skipped_instances == 0;
  };
  if (claim.dependencies.givens.empty()) return is_instance();
  std::optional<Givens> found;
  try {
    const WorkBudget budget(budget_for_an_instance);
    const Trials trials(claim, session);
    for (Index trial = 0; trial < (found ? 100 : trials_for_an_instance); ++trial) {
      if (!trials.assign(trial, session) || !is_instance()) continue;
      const bool dull =
          std::any_of(session.givens.begin(), session.givens.end(), [](const std::optional<Value>& value) {
            const auto* matrix = value ? std::get_if<Matrix>(&*value) : nullptr;
            return matrix != nullptr && (std::max(matrix->rows(), matrix->cols()) > 2 || is_zero(*matrix));
          });
      if (!dull) return true;
      if (!found) found = session.givens;
    }
  } catch (const OverBudget&) {  // What was found so far stands.
  }
  if (found) session.givens = *found;
  return found.has_value();
}

Finding undecided(std::string summary, const std::string& detail) {
  Finding finding;
  finding.arithmetic = "proof";
  finding.verdict = Verdict::undecided;
  finding.summary = std::move(summary);
  finding.details = {printable(detail)};
  return finding;
}

}  // namespace

Finding prove(const Claim& claim, Session& session, const SearchOptions& options) {
  const ArithmeticChoice exact = ArithmeticChoice::exact();
  const auto hunt = [&](Index trials, bool climbs) -> std::optional<Finding> {
    SearchOptions hunting = options;
    hunting.trials = std::max(trials, options.trials.value_or(0));
    hunting.climbs = climbs;
    Finding finding = claim.dependencies.givens.empty()
                          ? finding_of(claim, exact, attempt(claim, exact, session))
                          : search(claim, exact, session, hunting);
    return finding.verdict >= Verdict::fail ? std::optional(std::move(finding)) : std::nullopt;
  };
  if (auto failure = hunt(trials_before_proving, /*climbs=*/false)) return std::move(*failure);

  Proof proof;
  std::string obstacle;
  try {
    const SymbolicArithmetic arithmetic;
    proof = find_proof(theorem_of(claim, session.program, session.files, arithmetic));
  } catch (const Fault& fault) {
    obstacle = "at every size, " + fault.headline();
  } catch (const Undecided& error) {
    obstacle = error.what();
  }
  if (!obstacle.empty())
    return hunt(trials_without_proof, /*climbs=*/true)
        .value_or(undecided("no proof, and no counterexample", obstacle));

  const verify::Result checked = verify::check_certificate(proof.certificate);
  if (checked.status != verify::Status::valid)
    return undecided("the checker did not accept the proof that was found", checked.text);
  if (!find_instance(claim, exact, session)) {
    return undecided("the proof may be about nothing",
                     "no instance was found on which the hypotheses hold and the inverses exist");
  }

  Finding finding;
  finding.arithmetic = "proof";
  finding.verdict = Verdict::pass;
  finding.strength = "proved";
  const auto& used = claim.dependencies.definitions;
  const bool any_size = std::any_of(used.begin(), used.end(), [&](std::size_t slot) {
    const auto& family = session.program.definitions()[slot].family;
    return family && family->kind == Family::Kind::range;
  });
  finding.summary = any_size ? "proved for every size" : "proved at the stated sizes";
  std::vector<std::string> parts;
  for (const Expr* condition : claim.conditions()) parts.push_back(compact_text(condition->where));
  if (!parts.empty()) finding.details.push_back(fmt::format("assuming {}", fmt::join(parts, ", ")));
  if (!proof.inverted.empty())
    finding.details.push_back(
        fmt::format("wherever these are invertible: {}", fmt::join(proof.inverted, "; ")));
  parts.clear();
  for (const NamedValue& given : given_values(claim, session))
    parts.push_back(given.name + " = " + given.shown);
  if (!parts.empty()) finding.details.push_back(fmt::format("for instance {}", fmt::join(parts, ", ")));
  finding.certificate = std::move(proof.certificate);
  return finding;
}

}  // namespace parseval
