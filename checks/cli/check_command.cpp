#include <fmt/format.h>

#include "checks/cli/commands.hpp"
#include "checks/decide/quotation.hpp"
#include "checks/report/folder.hpp"
#include "checks/report/json.hpp"
#include "checks/report/junit.hpp"
#include "checks/run/supervisor.hpp"

namespace parseval {
namespace {

std::vector<ArithmeticChoice> parse_arithmetics(const std::string& list) {
  const Source source("--arithmetic", "arithmetic " + list, {});
  try {
    const auto statements = parse_statements(source);
    if (statements.size() == 1 && statements.front().kind == Statement::Kind::arithmetic)
      return arithmetics_in(*statements.front().body);
  } catch (const Fault& fault) {
    throw Fault({}, "--arithmetic: " + fault.cause);
  }
  throw Fault({}, "--arithmetic takes a list such as exact,float64");
}

JudgeOptions judge_options(const CheckArguments& arguments) {
  JudgeOptions options;
  if (arguments.arithmetic) options.arithmetics = parse_arithmetics(*arguments.arithmetic);
  options.seed = arguments.seed;
  options.search.trials = arguments.trials;
  if (arguments.report) {
    options.search.counterexample_folder = std::filesystem::path(*arguments.report) / counterexample_folder;
    options.search.certificate_bytes = arguments.certificate_kib << 10;
  }
  return options;
}

/// One that cannot be written does not stop the others. Returns whether all were.
bool write_reports(const CheckArguments& arguments, const Plan& plan) {
  const std::vector<CaseResult>& results = plan.results;
  bool written = true;
  const auto attempt = [&](const std::optional<std::string>& place, auto write) {
    try {
      if (place) write(*place);
    } catch (const std::filesystem::filesystem_error& error) {
      fmt::print(stderr, "error: cannot write {}: {}\n", printable(error.path1().string()),
                 error.code().message());
      written = false;
    } catch (const std::runtime_error& error) {
      fmt::print(stderr, "error: {}\n", printable(error.what()));
      written = false;
    }
  };
  attempt(arguments.report, [&](const std::string& folder) {
    for (const std::string& note : write_report_folder(folder, results, plan.inputs))
      fmt::print(stderr, "note: {}\n", printable(note));
  });
  attempt(arguments.json,
          [&](const std::string& path) { write_report(path, json_report(results), is_json_report); });
  attempt(arguments.junit,
          [&](const std::string& path) { write_report(path, junit_report(results), is_junit_report); });
  return written;
}

}  // namespace

int check_command(const CheckArguments& arguments) {
  const JudgeOptions options = judge_options(arguments);
  ProgramOptions program_options;
  for (const std::string& text : arguments.settings) program_options.settings.push_back(parse_setting(text));
  Plan plan(arguments.paths, program_options, arguments.only);

  Terminal terminal(arguments.json == "-" || arguments.junit == "-" ? stderr : stdout);
  const int signal = supervise(plan, options, arguments.limits, terminal);
  plan.inputs.interrupted = signal != 0;
  for (std::size_t k = 0; k < plan.results.size(); ++k) {
    if (arguments.report || arguments.json)
      quote_definitions(*plan.programs[k], plan.items[k], plan.results[k]);
    if (arguments.report) quote_sources(*plan.programs[k], plan.results[k]);
  }
  std::erase_if(plan.results,
                [](const CaseResult& result) { return result.items.empty() && result.problems.empty(); });
  const Tally tally(plan.results);
  terminal.summary(plan.results);
  const bool nothing_ran = tally.passed + tally.failed + tally.undecided + tally.errors == 0;
  if (nothing_ran)
    fmt::print(stderr, "error: there is no claim to run{}\n",
               arguments.only.empty() ? "" : " whose label holds the text of --only");
  // A run that chose nothing would only empty the reports that are there.
  const bool written = plan.results.empty() || write_reports(arguments, plan);

  constexpr int shell_signal_base = 128;
  if (signal != 0) return shell_signal_base + signal;
  if (tally.errors > 0 || nothing_ran || !written) return exit_code::error;
  return tally.failed > 0      ? exit_code::failed
         : tally.undecided > 0 ? exit_code::undecided
                               : exit_code::passed;
}

}  // namespace parseval
