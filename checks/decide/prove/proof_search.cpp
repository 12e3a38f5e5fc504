#include "checks/decide/prove/proof_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checks/decide/prove/conjectures.hpp"
#include "checks/decide/prove/theorem.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/proof/induction/induction.hpp"

namespace parseval {
namespace {

constexpr double budget_for_an_induction = 6e9;

/// search(), with the reason as a remark if it throws.
template <class Search>
ProofSearch guarded(Search search) {
  try {
    return search();
  } catch (const Fault& fault) {
    return {.remarks = {"at every size, " + fault.headline()}};
  } catch (const std::runtime_error& error) {
    return {.remarks = {error.what()}};
  }
}

std::vector<std::string> without_repeats(std::vector<std::string> facts) {
  for (auto fact = facts.begin(); fact != facts.end(); ++fact)
    facts.erase(std::remove(fact + 1, facts.end(), *fact), facts.end());
  return facts;
}

ProofSearch by_induction(OpenClaim& open) {
  std::vector<Conjecture> safety;
  for (const auto& entry : open.safety) safety.insert(safety.end(), entry.second.begin(), entry.second.end());
  const std::size_t wanted = safety.size();
  const Induction induction = prove_by_induction(open.theory, safety, budget_for_an_induction);
  ProofSearch result{induction.certificate, open.has_ranges, open.short_loops};
  for (const Conjecture& conjecture : open.theory.conjectures) {
    for_each_part(conjecture.claim.difference(), [&](const Matrix& part) {
      const Term& term = term_of(part);
      result.is_about_steps =
          result.is_about_steps || (term.rule != nullptr && (term.rule->column || term.place.variable != 0));
    });
  }
  if (induction.certificate.empty()) {
    result.remarks = {induction.obstacle};
    if (!induction.unproved.empty())
      result.remarks.push_back("these seem true, and were not proved: " +
                               first_few(without_repeats(induction.unproved), 12));
    return result;
  }
  for (const auto& entry : safety.size() == wanted ? open.safety : decltype(open.safety)())
    result.remarks.push_back("the run " + entry.first + " cannot break down");
  if (open.has_other_gaps || safety.size() != wanted)
    result.outline.provisos.emplace_back("wherever its terms are defined");
  result.outline.invariants = without_repeats(induction.invariants);
  return result;
}

}  // namespace

ProofSearch search_for_proof(const Claim& claim, const Program& program, Files& files) {
  const auto by_completion = [&](bool is_brief) {
    return guarded([&] {
      const SymbolicArithmetic arithmetic;
      ProofSearch result;
      Proof proof = find_proof(theorem_of(claim, program, files, arithmetic, result.short_loops), is_brief);
      result.certificate = std::move(proof.certificate);
      result.outline.premises = std::move(proof.premises);
      if (!proof.inverted.empty())
        result.outline.provisos = {
            fmt::format("wherever these are invertible: {}", fmt::join(proof.inverted, "; "))};
      return result;
    });
  };
  ProofSearch brief = by_completion(true);
  if (!brief.certificate.empty() && brief.short_loops.empty()) return brief;

  ProofSearch first;
  bool may_keep_ends = true;
  for (const bool drops_ends : {true, false}) {
    if (!drops_ends && !brief.certificate.empty()) return brief;
    if (!may_keep_ends) break;
    ProofSearch result = guarded([&] {
      const SymbolicArithmetic arithmetic;
      OpenClaim open = open_claim(claim, program, files, arithmetic, drops_ends);
      may_keep_ends = open.has_dropped_an_end;
      return by_induction(open);
    });
    if (!result.certificate.empty()) return result;
    if (drops_ends) first = std::move(result);
  }
  ProofSearch last = by_completion(false);
  const bool was_read = !last.remarks.empty() && !last.remarks.front().starts_with("at every size");
  return !last.certificate.empty() || (was_read && !first.is_about_steps) ? last : first;
}

}  // namespace parseval
