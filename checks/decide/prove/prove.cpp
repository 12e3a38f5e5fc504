#include "checks/decide/prove/prove.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checks/decide/attempt/finding.hpp"
#include "checks/decide/prove/proof_search.hpp"
#include "checks/decide/prove/witness.hpp"
#include "checks/verify/verify.hpp"
#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

constexpr Index trials_before_proving = 100;
constexpr Index trials_without_proof = 20'000;

Finding undecided(std::string summary, const std::vector<std::string>& details) {
  Finding finding;
  finding.arithmetic = "proof";
  finding.verdict = Verdict::undecided;
  finding.summary = std::move(summary);
  for (const std::string& detail : details) finding.details.push_back(printable(detail));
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

  ProofSearch proof = search_for_proof(claim, session.program, session.files);
  if (proof.certificate.empty())
    return hunt(trials_without_proof, /*climbs=*/true)
        .value_or(undecided("no proof, and no counterexample", proof.remarks));

  const verify::Result checked = verify::check_certificate(proof.certificate);
  if (checked.status != verify::Status::valid)
    return undecided("the checker did not accept the proof that was found", {checked.text});
  if (!find_witness(claim, session)) {
    return undecided("the proof may be about nothing",
                     {"no instance was found on which the hypotheses hold and the terms are defined"});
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
  if (!proof.short_loops.empty()) {
    finding.summary += fmt::format(", but only for {}", fmt::join(proof.short_loops, ", "));
  } else if (proof.is_about_steps) {
    finding.summary += " and every step";
  }
  std::vector<std::string> parts;
  for (const Expr* condition : claim.conditions()) parts.push_back(compact_text(condition->where));
  auto& provisos = proof.outline.provisos;
  if (!parts.empty()) provisos.insert(provisos.begin(), fmt::format("assuming {}", fmt::join(parts, ", ")));
  finding.details = std::move(proof.remarks);
  finding.details.insert(finding.details.end(), provisos.begin(), provisos.end());
  parts.clear();
  for (const NamedValue& given : given_values(claim, session))
    parts.push_back(given.name + " = " + given.shown);
  if (!parts.empty()) finding.details.push_back(fmt::format("for instance {}", fmt::join(parts, ", ")));
  finding.proof = std::move(proof.outline);
  for (Lines lines(checked.text); const auto line = lines.next();)
    finding.proof->statement.emplace_back(line->substr(std::string_view("  ").size()));
  finding.certificate = std::move(proof.certificate);
  return finding;
}

}  // namespace parseval
