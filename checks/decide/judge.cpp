#include "checks/decide/judge.hpp"

#include <set>

#include "checks/builtins/table.hpp"
#include "checks/decide/attempt/certify.hpp"
#include "checks/decide/attempt/cheapest_way.hpp"
#include "checks/decide/attempt/finding.hpp"
#include "checks/decide/audit_finding.hpp"
#include "checks/decide/figure.hpp"
#include "checks/decide/prove/prove.hpp"
#include "checks/evaluate/instances.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/formats/write.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/random.hpp"

namespace parseval {
namespace {

using Kind = Statement::Kind;

/// Folds in the text of a program and of every file that it names, so that no input is chosen with the primes
/// in hand.
void fold_in_content(const Program& program, Files& files, std::set<std::filesystem::path>& seen,
                     std::uint64_t& seed) {
  for (const Source& source : program.sources()) seed = seed_from(source.text, seed);
  for (const Expr* call : program.calls_on_files()) {
    const Expr* const name = call->operands.front().get();
    std::error_code missing;
    const auto path = std::filesystem::canonical(path_in(*name->where.source, name->name), missing);
    if (missing || !seen.insert(path).second) continue;
    try {
      if (call->name == "run") {
        fold_in_content(files.program(path, builtins(), {}), files, seen, seed);
      } else {
        seed = seed_from(read_file(path, limits::data_file_bytes), seed);
      }
    } catch (const Invalid&) {  // It is reported when a claim needs it.
    }
  }
}

/// Throws Undecided unless six digits of each entry are certain.
void require_short_digits(const Value& value) {
  if (const auto* matrix = std::get_if<Matrix>(&value)) to_cells(*matrix, 6);
}

}  // namespace

ItemResult describe_item(const Statement& item) {
  ItemResult result;
  result.kind = keyword_of(item.kind);
  result.label = printable(item.name);
  result.headline = printable(item.headline.value_or(""));
  result.statement = printable(compact_text(item.claim));
  result.position = printable(item.where.position());
  return result;
}

std::vector<ArithmeticChoice> arithmetics_of(const Program& program, const JudgeOptions& options) {
  const auto& named = program.statements_of(Kind::arithmetic);
  const auto own =
      named.empty() ? std::vector{ArithmeticChoice::exact()} : arithmetics_in(*named.front()->body);
  return options.arithmetics.empty() ? own : options.arithmetics;
}

CaseResult describe_case(const Program& program) {
  CaseResult result;
  const auto& titles = program.statements_of(Kind::title);
  const auto own = std::find_if(titles.begin(), titles.end(), [&](const Statement* title) {
    return title->where.source == &program.sources().front();
  });
  if (!titles.empty()) result.title = printable((own != titles.end() ? *own : titles.front())->name);
  for (const Statement* note : program.statements_of(Kind::note))
    result.notes.push_back(printable(note->name));
  if (program.fault()) {
    result.problems.push_back(problem_of(*program.fault()));
    return result;
  }
  for (const Fault& fault : program.stray_faults()) result.problems.push_back(problem_of(fault));
  if (program.items().empty()) {
    result.problems.push_back(
        problem_of(Fault({&program.sources().front(), 0, 0}, "there is no claim to run in this file")));
  }
  return result;
}

Judge::Judge(const Program& program, JudgeOptions options)
    : program_(program), options_(std::move(options)), session_(program, files_, interpret) {}

const std::vector<std::uint64_t>& Judge::primes() {
  std::call_once(primes_drawn_, [this] {
    std::set<std::filesystem::path> seen;
    std::uint64_t seed = options_.seed;
    fold_in_content(program_, files_, seen, seed);
    primes_ = draw_primes(seed);
  });
  return primes_;
}

Claim Judge::claim_of(const Statement& item) {
  Claim claim{item, program_.dependencies(item)};
  if (claim.dependencies.fault) throw Fault(*claim.dependencies.fault);
  claim.seed = seed_from(item.name, options_.seed);
  claim.primes = [this]() -> const std::vector<std::uint64_t>& { return primes(); };

  const auto& stated = program_.statements_of(Kind::tolerance);
  if (!stated.empty()) {
    if (const auto fault = program_.dependencies(*stated.front()).fault) throw Fault(*fault);
  }
  if (const Expr* allowance = item.within      ? item.within.get()
                              : stated.empty() ? nullptr
                                               : stated.front()->body.get()) {
    claim.tolerance = located(allowance->where, [&] {
      const Surd value = value_of(as_scalar(evaluate(*allowance, session_.root(exact_arithmetic())),
                                            exact_arithmetic(), "a tolerance"));
      if (value.sign() < 0) throw Invalid("a tolerance must not be negative");
      return value.approximation(64);
    });
  }
  return claim;
}

Finding Judge::decide_concrete(const Claim& claim, const ArithmeticChoice& choice) {
  const Expr& body = claim.instances();
  DefinitenessLog decisions(options_.search.certificate_bytes.value_or(0));
  const Restore logging(session_.definiteness_log, options_.search.certificate_bytes ? &decisions : nullptr);
  session_.trace.clear();
  session_.traced = &body;
  const Restore early(session_.on_first_miss, [&](const Truth& miss) {
    claim.announce(finding_of(claim, choice, Attempt::of(miss)));
  });
  const Attempt result = attempt(claim, choice, session_);

  Finding finding = finding_of(claim, choice, result);
  if (needs_diagnosis(finding) || decisions.count > 0) claim.announce(finding);
  if (needs_diagnosis(finding)) add_diagnosis(finding, claim, *choice.arithmetic, result, session_);
  if (result.skipped_instances > 0)
    finding.details.push_back("where defined: " + skipped_text(result.skipped_instances));
  if (result.truth.worst && session_.trace.size() > 1)
    finding.figure =
        residual_figure(body.loops.front().variable, session_.trace, result.truth.worst->tolerance);
  if (!result.fault) certify(decisions, claim.statement.name, finding);
  return finding;
}

/// In the first arithmetic that has values to show.
void Judge::display(const Statement& item, ItemResult& result) {
  const auto choices = arithmetics_of(program_, options_);
  const auto chosen = std::find_if(choices.begin(), choices.end(), [](const ArithmeticChoice& choice) {
    return choice.arithmetic != nullptr;
  });
  const Arithmetic& arithmetic = chosen != choices.end() ? *chosen->arithmetic : float64_arithmetic();
  Finding finding;
  finding.arithmetic = arithmetic.name();
  finding.verdict = Verdict::pass;
  const auto draw = [&](const Context& context) { finding.figure = plotted_figure(*item.body, context); };
  const auto list = [&](const Context& context) {
    std::vector<NamedValue> values;
    for_each_value(*item.body, context, [&](std::string instance, const Value& value) {
      if (&context.arithmetic() != &arithmetic) require_short_digits(value);
      values.push_back(shown_value(std::move(instance), value));
    });
    result.values = std::move(values);
  };
  const bool is_list = item.kind == Kind::show;
  if (&arithmetic != &exact_arithmetic()) {
    is_list ? list(session_.root(arithmetic)) : draw(session_.root(arithmetic));
  } else if (is_list) {
    display_exactly(list, patience_for_exact_values, session_);
  } else {
    display_exactly(draw, 0, session_);
  }
  result.findings.push_back(std::move(finding));
}

Finding Judge::decide_in(const Claim& claim, const ArithmeticChoice& choice) {
  const bool proving = claim.statement.kind == Kind::prove;
  if (!proving && claim.dependencies.givens.empty()) return decide_concrete(claim, choice);
  Session own(program_, files_, interpret);
  return proving ? prove(claim, own, options_.search) : search(claim, choice, own, options_.search);
}

void Judge::decide_claim(Claim claim, ItemResult& result, const Progress& progress) {
  const auto choices = claim.statement.kind == Kind::prove ? std::vector{ArithmeticChoice::exact()}
                                                           : arithmetics_of(program_, options_);
  const auto tell = [&](const Finding* known) {
    if (!progress) return;
    ItemResult so_far = result;
    if (known != nullptr) so_far.findings.emplace_back(*known).pending = Finding::Pending::explanation;
    while (so_far.findings.size() < choices.size()) {
      Finding& awaited = so_far.findings.emplace_back();
      awaited.arithmetic = choices[so_far.findings.size() - 1].name;
      awaited.pending = Finding::Pending::verdict;
    }
    progress(so_far);
  };
  claim.announce = [&](const Finding& known) { tell(&known); };
  for (const ArithmeticChoice& choice : choices) {
    if (!result.findings.empty()) tell(nullptr);
    result.findings.push_back(decide_in(claim, choice));
  }
}

ItemResult Judge::decide(const Statement& item, const Progress& progress) {
  ItemResult result = describe_item(item);
  try {
    Claim claim = claim_of(item);
    session_.tolerance = claim.tolerance;
    if (const Expr* audit = item.is_claim() ? audit_call_in(item, program_) : nullptr) {
      result.findings.push_back(audit_finding(claim, *audit, session_));
    } else if (item.is_claim()) {
      decide_claim(std::move(claim), result, progress);
    } else {
      display(item, result);
    }
  } catch (const Fault& fault) {
    result.findings.push_back(finding_of(fault, ""));
  }
  result.sum_up();
  return result;
}

}  // namespace parseval
