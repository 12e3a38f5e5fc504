// What the fuzzers feed their inputs to. The tests replay the inputs that were kept.
#pragma once

#include "checks/builtins/table.hpp"
#include "checks/decide/judge.hpp"
#include "checks/decide/quotation.hpp"
#include "checks/report/folder.hpp"
#include "checks/report/junit.hpp"
#include "checks/verify/verify.hpp"
#include "parseval/formats/binary.hpp"
#include "parseval/formats/read.hpp"
#include "parseval/formats/write.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {

/// A whole run on a small budget, with every report. `target` is case, mtx, csv, npy, npz or cert.
/// Returns whether the input was accepted; a refusal is a right answer too, and any other exception is a
/// fault.
inline bool feed(std::string_view target, const std::string& input) {
  if (target == "cert") return verify::check_certificate(input).status == verify::Status::valid;
  try {
    const WorkBudget budget(3e6);
    if (target == "npz") return !to_short_literal(read_npz(input, "").in(exact_arithmetic())).empty();
    if (target != "case") {
      const Matrix x = (target == "mtx" ? read_matrix_market : target == "csv" ? read_csv : read_npy)(input);
      return !to_short_literal(x).empty();
    }
    const Program program(Source("fuzz.case", input, "no-such-folder"), builtins(), {});
    std::vector results{describe_case(program)};
    Judge judge(program, {.search = {.counterexample_folder = ".", .certificate_bytes = 1000}});
    for (const Statement* item : program.items()) {
      if (!program.fault()) results[0].items.push_back(judge.decide(*item));
    }
    quote_definitions(program, program.items(), results[0]);
    quote_sources(program, results[0]);
    return !report_files(results).empty() && !junit_report(results).empty() &&
           results[0].verdict() == Verdict::pass;
  } catch (const Invalid&) {
  } catch (const Undecided&) {
  } catch (const OverBudget&) {
  }
  return false;
}

}  // namespace parseval
