#include "parseval/audit/audit.hpp"

#include <fmt/format.h>

#include "parseval/audit/explain.hpp"
#include "parseval/audit/request.hpp"

namespace parseval {
namespace {

using namespace auditing;
using Outcome = Audit::Outcome;

/// One step shows little of a method, unless that is all that there was to see.
Outcome outcome_of(const Subject& subject, const Walk& walk) {
  if (walk.deviation) return Outcome::deviates;
  if (walk.solved_at == 0) return Outcome::consistent;
  const Index useful_steps =
      std::min(walk.solved_at.value_or(subject.steps()), walk.stopped_at.value_or(subject.steps()));
  return walk.checked_through >= std::clamp<Index>(useful_steps, 1, 2) ? Outcome::consistent
                                                                       : Outcome::undecided;
}

/// A whole cycle may be too sensitive to be told, and yet explain far more of the first iterate than one
/// step.
bool fits_only_cycles(const Subject& reading, const Walk& walk, const Walk& so_far) {
  const auto deviates_at_once = [](const Walk& one) { return one.deviation && one.deviation->step == 1; };
  return reading.by_cycles && deviates_at_once(so_far) && !deviates_at_once(walk) && !walk.measures.empty() &&
         !so_far.measures.empty() &&
         (walk.is_near_at_once || walk.measures.front().miss < so_far.measures.front().miss / 3);
}

/// "GMRES(20) with K from the left in float64"
std::string method_text(const Subject& subject) {
  std::string text(title_of(subject.family));
  if (subject.restart != Arithmetic::unlimited) text += fmt::format("({})", subject.restart);
  if (subject.k_inverse &&
      (subject.family == MethodFamily::gmres || subject.family == MethodFamily::bicgstab))
    text += subject.from_the_left ? " with K from the left" : " with K from the right";
  return text + " in " + subject.precision.name;
}

void add_reading(Audit& audit, const Subject& subject, const AuditOptions& options) {
  if (subject.skipped > 0 && !options.x0 && norm(subject.start) > 0)
    audit.remarks.emplace_back("the first vector was taken as the start");
  if (subject.in_rows && subject.iterates.is_square())
    audit.remarks.emplace_back("the iterates were read as rows");
  if (subject.by_cycles)
    audit.remarks.emplace_back("each iterate was read as the end of a cycle, and a step is a whole cycle");
}

void add_deviation(Audit& audit, const Subject& subject, const AuditOptions& options, const Walk& walk) {
  const Deviation& deviation = *walk.deviation;
  audit.step = deviation.step;
  audit.summary = fmt::format("deviates from {} at step {}", method_text(subject), deviation.step);
  if (deviation.is_finite && !walk.solved_at) {
    const auto [miss, allowance] = walk.measures.back();
    audit.remarks = explain(subject, options, deviation);
    audit.remarks.insert(
        audit.remarks.begin(),
        fmt::format("the step is off by {:.2g} of its length, where rounding explains {:.2g}", miss,
                    allowance));
    return;
  }
  const std::string solver =
      walk.solved_at == 0 ? "the start" : fmt::format("iterate {}", walk.solved_at.value_or(0));
  audit.remarks.push_back(
      fmt::format("{}{}", deviation.is_finite ? "it leaps away" : "it has a NaN or an infinity",
                  walk.solved_at ? fmt::format(", though {} had solved the system", solver) : ""));
}

void add_extent(Audit& audit, const Subject& subject, const Walk& walk) {
  const Index next = walk.checked_through + 1;
  if (walk.solved_at == 0) {
    audit.remarks.emplace_back("the start solves the system, and the solver stays there");
  } else if (subject.steps() == 0 || walk.stopped_at == 0) {
    audit.remarks.emplace_back("no iterate leaves the start");
  } else if (walk.stopped_at && walk.stopped_at < next) {
    audit.remarks.push_back(
        fmt::format("the solver stops at step {}: the later iterates repeat it", *walk.stopped_at));
  } else if (walk.solved_at && walk.solved_at < next && next <= subject.steps()) {
    audit.remarks.push_back(
        fmt::format("iterate {} solves the system, and the later steps are mere rounding", *walk.solved_at));
  } else if (next <= subject.steps()) {
    audit.remarks.push_back(
        fmt::format("{} of the later steps can be told from rounding{}",
                    walk.told_later == 0 ? "none" : fmt::format("only {}", walk.told_later),
                    walk.told_later == 0 ? "" : ", and those are right"));
    if (walk.solved_at) audit.remarks.push_back(fmt::format("iterate {} solves the system", *walk.solved_at));
  }
  if (walk.growth > 1) {
    audit.remarks.push_back(fmt::format(
        "its rounding errors grow, step by step, to {:.0e} times those of the plainest recurrence",
        walk.growth));
  }
}

}  // namespace

Audit audit(std::string_view method, const Matrix& a, const Matrix& b, const Matrix& iterates,
            const AuditOptions& given) {
  const AuditOptions options = in_float64(given);
  const std::vector<Subject> readings = readings_of(family_named(method), a, b, iterates, options);
  // A later reading must earn its place by steps that are right.
  const Subject* subject = nullptr;
  Walk best;
  for (const Subject& reading : readings) {
    Walk walked = walk(reading);
    const bool passes = outcome_of(reading, walked) == Outcome::consistent;
    if (subject == nullptr || walked.checked_through > best.checked_through ||
        fits_only_cycles(reading, walked, best) ||
        (passes && walked.checked_through > 0 && walked.checked_through == best.checked_through)) {
      subject = &reading;
      best = std::move(walked);
    }
    if (outcome_of(*subject, best) == Outcome::consistent) break;
  }

  Audit result{.outcome = outcome_of(*subject, best),
               .checked_through = best.checked_through,
               .steps = subject->steps(),
               .measures = best.measures};
  if (result.outcome == Outcome::deviates) {
    add_deviation(result, *subject, options, best);
  } else {
    result.summary = result.outcome == Outcome::consistent
                         ? fmt::format("consistent with {} through step {} of {}", method_text(*subject),
                                       best.checked_through, result.steps)
                         : fmt::format("too little can be told of {}: {} of {} steps", method_text(*subject),
                                       best.checked_through, result.steps);
    add_extent(result, *subject, best);
  }
  add_reading(result, *subject, options);
  return result;
}

}  // namespace parseval
