#include "checks/decide/attempt/finding.hpp"

#include <fmt/format.h>

#include "checks/decide/attempt/diagnose.hpp"
#include "parseval/formats/write.hpp"
#include "parseval/numbers/decimal.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using State = Attempt::State;

std::string entry_of(const Evidence& evidence) {
  return evidence.entry ? fmt::format("[{}, {}]", evidence.entry->row + 1, evidence.entry->col + 1) : "";
}

/// "k = 3, entry [2, 1]"
std::string place_of(const Evidence& evidence) {
  if (!evidence.entry) return evidence.instance;
  return evidence.instance + (evidence.instance.empty() ? "entry " : ", entry ") + entry_of(evidence);
}

/// Shortening may hide a small difference, so that is then given too.
std::string two_values(const Evidence& evidence) {
  const std::string left = describe(evidence.left);
  const std::string right = describe(evidence.right);
  const std::string both = fmt::format("left {}, right {}", left, right);
  const bool hidden = left == right || (left.starts_with("≈") != right.starts_with("≈"));
  const std::string gap = hidden && right != "0" ? describe(evidence.left - evidence.right) : "0";
  return gap == "0" ? both : both + ", left − right " + gap;
}

Residual residual_of(const Evidence& evidence) {
  Residual residual{decimal_text(*evidence.residual, 2),
                    is_zero(*evidence.residual) ? "" : place_of(evidence),
                    decimal_text(evidence.tolerance, 2), !evidence.scale};
  if (evidence.scale && !is_zero(*evidence.residual)) {
    residual.scale = decimal_text(*evidence.scale, 2);
    residual.scale_of = evidence.scale_of;
  }
  return residual;
}

/// "at k = 3: x[k] == y is false: left 1, right 2". The part is named unless it is the whole claim.
std::string failure_text(const Evidence& evidence, const Statement& statement) {
  std::string line = evidence.remark;
  if (evidence.left) {
    line += line.empty() ? "" : ": ";
    line += evidence.left.arithmetic().shows_values() ? two_values(evidence) : "the residues differ";
  }
  if (evidence.residual && !is_zero(*evidence.residual)) line += "; " + residual_of(evidence).text();
  const Expr& whole_claim =
      statement.body->kind == Expr::Kind::generator ? *statement.body->operands.front() : *statement.body;
  if (line.empty() || evidence.where.text() != whole_claim.where.text())
    line = compact_text(evidence.where) + " is false" + (line.empty() ? "" : ": " + line);
  const std::string place = place_of(evidence);
  return place.empty() ? line : fmt::format("at {}: {}", place, line);
}

void add_failure(Finding& finding, const Evidence& evidence, const Statement& statement) {
  if (evidence.left) {
    const auto whole = [](const Matrix& value) {
      return value.arithmetic().shows_values() ? value_of(value).str() : describe(value);
    };
    finding.mismatch =
        Mismatch{evidence.instance, entry_of(evidence), whole(evidence.left), whole(evidence.right)};
  } else if (!evidence.instance.empty()) {
    finding.mismatch = Mismatch{evidence.instance, "", "", ""};
  }
  finding.details.push_back((evidence.residual && !evidence.instance.empty() ? "first miss " : "") +
                            failure_text(evidence, statement));
  for (const auto& alternative : evidence.alternatives)
    finding.details.push_back("and " + failure_text(*alternative, statement));
  if (const Index more = evidence.unlisted_alternatives; more > 0)
    finding.details.push_back(fmt::format("and so {} {} more", more == 1 ? "is" : "are", more));
}

void add_miss(Finding& finding, const Statement& statement, const Attempt& miss) {
  const bool refuting = statement.kind == Statement::Kind::refute;
  finding.verdict = refuting ? Verdict::undecided : Verdict::fail;
  finding.diagnosis = "unknown";
  const Evidence* const failure = miss.fault ? nullptr : miss.truth.failure.get();
  if (failure == nullptr) {
    finding.summary = miss.fault->cause;
  } else if (!failure->refuted.empty()) {
    const bool equation = failure->of_equation && failure->left && failure->remark.empty();
    finding.diagnosis = "false";
    finding.summary = fmt::format("close, but not {}: {} {}", equation ? "equal" : "true",
                                  equation ? "the sides differ" : "it fails", failure->refuted);
    add_failure(finding, *failure, statement);
    finding.details.push_back(fmt::format(
        "the default tolerance claims the mathematics; if close is what you mean, write within {} after the "
        "claim, or a tolerance for the file",
        finding.residual->tolerance));
  } else {
    const auto& residual = finding.residual;
    const bool over = failure->residual && residual;
    finding.summary =
        over ? fmt::format("residual {} misses the tolerance {}", residual->worst, residual->tolerance)
             : "does not hold as computed";
    add_failure(finding, *failure, statement);
    if (over && !residual->at.empty() && residual->at != place_of(*failure))
      finding.details.push_back("worst " + failure_text(*miss.truth.worst, statement));
  }
  if (refuting) finding.details.emplace_back("a floating-point miss is no refutation");
}

std::string confirmation_text(const Confirmation& confirmation) {
  using By = Confirmation::By;
  if (confirmation.by == By::nothing) return "not confirmed, since " + confirmation.obstacle;
  return fmt::format(
      "confirmed {}{}",
      confirmation.by == By::prime           ? "modulo a prime"
      : confirmation.by == By::exact_numbers ? "exactly"
                                             : fmt::format("at {} bits", confirmation.bits),
      confirmation.beside_orders ? ", but for its orders and counts, which hold as computed" : "");
}

/// "exactly", "modulo 3 primes", "within the tolerance"
std::string manner_of(const ArithmeticChoice& choice, const Attempt& result) {
  if (result.primes > 0) return fmt::format("modulo {} random primes", result.primes);
  if (choice.is_rigorous) return result.way.empty() ? "exactly" : "exactly, decided " + result.way;
  if (!result.truth.worst) return "as computed";
  const Residual residual = residual_of(*result.truth.worst);
  return fmt::format("within {}{}: worst residual {}{}{}", residual.tolerance,
                     residual.absolute ? " (absolute)" : "", residual.worst,
                     residual.at.empty() ? "" : " at " + residual.at,
                     result.confirmation ? "; " + confirmation_text(*result.confirmation) : "");
}

}  // namespace

bool needs_diagnosis(const Finding& finding) { return finding.diagnosis == "unknown"; }

void add_diagnosis(Finding& finding, const Claim& claim, const Arithmetic& format, const Attempt& miss,
                   const Session& session) {
  using Kind = Diagnosis::Kind;
  const Diagnosis diagnosis = diagnose(claim, format, miss, session);
  if (diagnosis.kind == Kind::undefined && miss.fault) {
    finding = finding_of(*miss.fault, finding.arithmetic);
    return;
  }
  if (diagnosis.kind == Kind::rounding) finding.diagnosis = "rounding";
  if (diagnosis.kind == Kind::identity_is_false) finding.diagnosis = "false";
  finding.details.push_back(
      (diagnosis.kind == Kind::undefined ? "without rounding, the claim is undefined: " : "") +
      diagnosis.text);
}

Finding finding_of(const Fault& fault, const std::string& arithmetic) {
  Finding finding;
  finding.arithmetic = arithmetic;
  finding.verdict = fault.kind == Fault::Kind::undecided ? Verdict::undecided : Verdict::error;
  finding.problem = problem_of(fault);
  finding.summary = fault.kind == Fault::Kind::mistake     ? "a mistake"
                    : fault.kind == Fault::Kind::undecided ? finding.problem->cause
                                                           : "it has no value";
  return finding;
}

Finding finding_of(const Claim& claim, const ArithmeticChoice& choice, const Attempt& result) {
  const Statement& statement = claim.statement;
  const bool refuting = statement.kind == Statement::Kind::refute;
  Finding finding;
  finding.arithmetic = choice.name;
  if (result.truth.worst) finding.residual = residual_of(*result.truth.worst);
  const bool skipped = result.state == State::undefined && claim.skips_undefined();
  const bool missed =
      result.state == State::fails || result.state == State::undefined || result.state == State::derailed;

  if (result.state == State::excluded || skipped) {
    finding.verdict = Verdict::undecided;
    finding.summary = skipped ? "the claim is undefined here, so nothing was checked"
                              : "its conditions do not hold here, so nothing was checked";
  } else if (result.state == State::vacuous) {
    finding = finding_of(Fault(statement.claim, "this claim made no comparison, so it establishes nothing"),
                         choice.name);
  } else if (result.state == State::holds) {
    finding.verdict = refuting ? Verdict::fail : Verdict::pass;
    finding.summary = (refuting ? "not refuted: it holds " : "holds ") + manner_of(choice, result);
    if (!refuting)
      finding.strength = choice.is_rigorous ? choice.name : result.truth.worst ? "tolerance" : "computed";
    constexpr std::array confirmed_by{"exact", "modular", "precision", "none"};
    if (result.confirmation)
      finding.confirmation = confirmed_by.at(static_cast<std::size_t>(result.confirmation->by));
  } else if (!choice.is_rigorous && missed) {
    add_miss(finding, statement, result);
  } else if (result.state == State::fails) {
    finding.verdict = refuting ? Verdict::pass : Verdict::fail;
    finding.summary = refuting ? "refuted" : "false";
    if (result.primes > 0)
      finding.summary +=
          result.certain ? " for certain, by a nonzero residue" : " " + manner_of(choice, result);
    if (!result.way.empty()) finding.summary += ", decided " + result.way;
    if (refuting) finding.strength = "counterexample";
    add_failure(finding, *result.truth.failure, statement);
  } else {
    finding = finding_of(*result.fault, choice.name);
  }
  return finding;
}

std::string skipped_text(Index instances) {
  return fmt::format("{} undefined {} skipped", instances,
                     instances == 1 ? "instance was" : "instances were");
}

NamedValue named_value(std::string name, const Value& value) {
  const Matrix x = as_matrix(value, exact_arithmetic(), "a value to show");
  return {std::move(name), to_literal(x), to_short_literal(x)};
}

NamedValue shown_value(std::string name, const Value& value) {
  if (const auto* truth = std::get_if<Truth>(&value))
    return {std::move(name), truth->holds ? "true" : "false", truth->holds ? "true" : "false"};
  if (const auto* text = std::get_if<std::string>(&value)) return {std::move(name), *text, *text};
  const Matrix x = as_matrix_or_zero(value, exact_arithmetic(), "a value to show");
  if (!x.arithmetic().shows_values()) throw Undecided("a residue is no value to show");
  constexpr double most_entries = 1e6;
  if (static_cast<double>(x.rows()) * static_cast<double>(x.cols()) > most_entries) {
    throw Invalid(fmt::format(
        "a {} matrix is past the limit of a million entries to show; parseval eval exports it", x.shape()));
  }
  return named_value(std::move(name), x);
}

}  // namespace parseval
