#include "checks/decide/audit_finding.hpp"

#include <cmath>

#include "checks/builtins/audit.hpp"

namespace parseval {
namespace {

/// Of many steps, each stretch is drawn by the one that comes nearest to its allowance.
std::optional<Figure> figure_of(const std::vector<Audit::Measure>& measures) {
  Layer misses{"line", "miss", {}, {}, {}};
  Layer allowances{"limit", "allowance", {}, {}, {}};
  const std::size_t stretch = measures.size() / 500 + 1;
  for (std::size_t first = 0; first < measures.size(); first += stretch) {
    const auto nearest = std::max_element(measures.begin() + first,
                                          measures.begin() + std::min(first + stretch, measures.size()),
                                          [](const auto& one, const auto& other) {
                                            return one.miss / one.allowance < other.miss / other.allowance;
                                          });
    if (!std::isfinite(nearest->miss + nearest->allowance)) continue;
    misses.x.push_back(static_cast<double>(nearest - measures.begin() + 1));
    misses.y.push_back(nearest->miss);
    allowances.y.push_back(nearest->allowance);
  }
  if (misses.x.size() < 2) return std::nullopt;
  allowances.x = misses.x;
  return Figure{"step", "share of the step's length",
                true,   false,
                {},     {{{}, {std::move(misses), std::move(allowances)}}}};
}

}  // namespace

Verdict verdict_of(const Audit& audit) {
  return audit.outcome == Audit::Outcome::consistent ? Verdict::pass
         : audit.outcome == Audit::Outcome::deviates ? Verdict::fail
                                                     : Verdict::undecided;
}

const Expr* audit_call_in(const Statement& claim, const Program& program) {
  const Expr* body = claim.body.get();
  if (body->kind == Expr::Kind::name && body->binding.kind == Binding::Kind::definition) {
    const Definition& definition = program.definitions()[body->binding.index];
    if (definition.kind == Definition::Kind::value) body = definition.main->body.get();
  }
  return calls(*body, "audit") ? body : nullptr;
}

Finding audit_finding(const Claim& claim, const Expr& call, Session& session) {
  const Statement& statement = claim.statement;
  if (statement.kind == Statement::Kind::prove || statement.within || !claim.conditions().empty() ||
      !claim.dependencies.givens.empty()) {
    throw Fault(statement.claim,
                "an audit is about one run, and finds its own tolerance: check or refute it, with no given, "
                "condition or within");
  }
  const Audit audit = located(call.where, [&] { return audit_in(call, session.root(float64_arithmetic())); });
  Finding finding;
  finding.arithmetic = "audit";
  finding.verdict = verdict_of(audit);
  if (statement.kind == Statement::Kind::refute && finding.verdict != Verdict::undecided)
    finding.verdict = finding.verdict == Verdict::pass ? Verdict::fail : Verdict::pass;
  if (finding.verdict == Verdict::pass) finding.strength = "audited";
  finding.summary = audit.summary;
  finding.details = audit.remarks;
  finding.audit = {audit.step, audit.checked_through};
  finding.figure = figure_of(audit.measures);
  return finding;
}

}  // namespace parseval
