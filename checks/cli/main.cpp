#include <CLI/CLI.hpp>
#include <csignal>

#include "checks/cli/commands.hpp"
#include "checks/language/source.hpp"
#include "parseval/kernels/simd/dispatch.hpp"

namespace parseval {
namespace {

constexpr const char* examples = R"(Examples:
  parseval check cases                       check every *.case in a folder
  parseval check mine.case --report out      and write Markdown, HTML, JSON and certificates
  parseval check cases/systems/chain.case --arithmetic exact,float64 --only Parseval
  parseval check cases/solution --set 'A=load("mine.mtx")' --set 'b=ones(rows(A), 1)'
  parseval audit cg A.mtx b.npy X.npy        tell a bug in a solver from rounding
  parseval eval 'cg([3, 2; 2, 6], [2; -8]).x[1]' --format latex
  parseval help condition

Exit codes: 0 all passed, 1 a claim failed, 2 an error, 3 a claim is undecided.)";

const CLI::Validator not_empty(
    [](const std::string& text) { return text.empty() ? "must not be empty" : ""; }, "");

void add_limits(CLI::App& command, ResourceLimits& limits) {
  limits.jobs = available_cores();
  command.add_option("--jobs", limits.jobs, "Cores to use; all by default")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
  command.add_option("--timeout", limits.seconds, "For each claim")
      ->check(CLI::Range(1e-3, 1e9).description(""))
      ->type_name("SECONDS")
      ->capture_default_str();
  command.add_option("--memory", limits.memory_mib, "For each worker")
      ->check(CLI::Range(16, 1 << 30).description(""))
      ->type_name("MIB")
      ->capture_default_str();
}

void add_shared(CLI::App& command, std::vector<std::string>& settings, ResourceLimits& limits) {
  command.add_option("--set", settings, "Replace a definition or a given")
      ->type_name("NAME=EXPR")
      ->allow_extra_args(false);
  add_limits(command, limits);
}

CLI::App* add_check(CLI::App& app, CheckArguments& arguments) {
  CLI::App& command = *app.add_subcommand("check", "Decide the claims of case files");
  command.add_option("paths", arguments.paths, "Case files, or folders to search for *.case")
      ->required()
      ->check(not_empty)
      ->type_name("PATH");
  command
      .add_option("--report", arguments.report,
                  "Write Markdown, HTML, JSON, certificates and counterexamples")
      ->check(not_empty)
      ->type_name("DIR");
  command.add_option("--json", arguments.json, "Write the JSON report; - for standard output")
      ->check(not_empty)
      ->type_name("FILE");
  command.add_option("--junit", arguments.junit, "Write JUnit XML, one test a claim")
      ->check(not_empty)
      ->type_name("FILE");
  command
      .add_option("--arithmetic", arguments.arithmetic,
                  "In place of the files' own: exact, modular, float32, float64, float(BITS)")
      ->check(not_empty)
      ->type_name("LIST");
  command.add_option("--only", arguments.only, "Only the claims whose label holds this text");
  command.add_option("--seed", arguments.seed, "For trials and primes")
      ->check(CLI::Range(0.0, 1.8e19).description(""))
      ->type_name("N")
      ->capture_default_str();
  command
      .add_option("--trials", arguments.trials,
                  "For each sampled claim; never below 100, or 20000 for refute")
      ->check(CLI::Range(1, 1'000'000'000).description(""))
      ->type_name("N");
  command
      .add_option("--certify", arguments.certificate_kib,
                  "How much of a claim's decisions of definiteness to certify, beyond its last")
      ->check(CLI::Range(0, 1 << 20).description(""))
      ->type_name("KIB")
      ->capture_default_str();
  add_shared(command, arguments.settings, arguments.limits);
  return &command;
}

CLI::App* add_eval(CLI::App& app, EvalArguments& arguments) {
  CLI::App& command = *app.add_subcommand("eval", "Print the exact value of an expression");
  // An expression may start with a minus sign, so it is taken from what no option claims.
  command.allow_extras()->footer(
      "The expression stands anywhere among the options: parseval eval 'A \\ b' --case mine.case");
  command.add_option("--case", arguments.case_file, "Use this file's definitions")->type_name("FILE");
  command.add_option("--format", arguments.format, "How to print it")
      ->check(CLI::IsMember({"text", "json", "latex", "mtx", "csv", "npy"}))
      ->capture_default_str();
  command.add_option("--digits", arguments.digits, "Round to this many significant digits")
      ->check(CLI::Range(1, 1'000'000).description(""))
      ->type_name("N");
  add_shared(command, arguments.settings, arguments.limits);
  return &command;
}

CLI::App* add_audit(CLI::App& app, AuditArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("audit", "Tell whether a program's iterates are a method's, up to rounding");
  const auto add = [&](const std::string& name, auto& target, const std::string& kind,
                       const std::string& meaning) {
    return command.add_option(name, target, meaning)->check(not_empty)->type_name(kind);
  };
  add("method", arguments.method, "NAME", "cg, pipelined-cg, steepest, minres, gmres, lsqr or bicgstab")
      ->required();
  add("A", arguments.a, "FILE", "The matrix")->required();
  add("b", arguments.b, "FILE", "The right side")->required();
  add("iterates", arguments.iterates, "FILE", "x1, x2, ... as columns or rows; x0 may come first")
      ->required();
  add("--x0", arguments.x0, "FILE", "The start; zero by default");
  add("--precond", arguments.precond, "FILE", "The preconditioner K, which the solver solves with");
  add("--precond-inverse,-M", arguments.precond_inverse, "FILE",
      "Or its inverse, which the solver multiplies by: SciPy's M");
  add("--restart", arguments.restart, "N", "The restart length");
  add("--format", arguments.format, "NAME",
      "What the solver computed in: float16, float32 or float64; by default that of the file");
  add("--json", arguments.json, "FILE", "Write the result as JSON; - for standard output");
  add_limits(command, arguments.limits);
  command.footer(
      "FILE:NAME is one of the matrices in a .npz or .mat file.\n"
      "Exit codes: 0 consistent, 1 a step deviates, 2 an error, 3 nothing could be told.");
  return &command;
}

int run(int argc, char** argv) {
  CLI::App app("Parseval tells whether an identity about linear solvers is true.", "parseval");
  app.set_version_flag("--version", "parseval " PARSEVAL_VERSION);
  const std::string level(
      name_of(kernels()));  // A wrong PARSEVAL_KERNELS is refused here, and not in a claim.
  app.add_flag_callback(
         "--kernels", [&] { throw CLI::CallForVersion(level, 0); },
         "Print the vector instructions in use, which PARSEVAL_KERNELS caps, and exit")
      ->trigger_on_parse();
  app.footer(examples)->require_subcommand(1);
  CheckArguments check_arguments;
  EvalArguments eval_arguments;
  const CLI::App* const check = add_check(app, check_arguments);
  AuditArguments audit_arguments;
  const CLI::App* const audit = add_audit(app, audit_arguments);
  CLI::App* const eval = add_eval(app, eval_arguments);
  eval->set_help_flag("--help", "Print this help message and exit");
  CLI::App* const list =
      app.add_subcommand("list", "Print the case files that check would find below a folder");
  std::string folder;
  list->add_option("path", folder, "A folder or, with --claims, a case file too")
      ->required()
      ->check(CLI::ExistingPath.description(""))
      ->type_name("PATH");
  bool claims = false;
  list->add_flag("--claims", claims, "Print the label, file and line of each claim, as JSON");
  CLI::App* const help = app.add_subcommand("help", "Explain a built-in, or list them all");
  std::string name;
  bool markdown = false;
  help->add_option("name", name, "A built-in");
  help->add_flag("--markdown", markdown, "Print the whole reference page");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_code::passed : exit_code::error;
  }
  if (check->parsed()) return check_command(check_arguments);
  if (audit->parsed()) return audit_command(audit_arguments);
  if (list->parsed()) return claims ? list_claims_command(folder) : list_command(folder);
  if (help->parsed() && name == "audit") write_output(audit->help("parseval") + "\nIn a case file:\n");
  if (help->parsed())
    return name == "check" || name == "eval" || name == "list"
               ? (write_output(app.get_subcommand(name)->help("parseval")), 0)
               : help_command(name, markdown);
  std::vector<std::string> rest = app.remaining(true);
  std::erase(rest, "--");
  if (rest.size() != 1)
    throw Fault({}, "eval takes one expression, in quotes, and the options that parseval eval --help lists");
  eval_arguments.expression = rest.front();
  return eval_command(eval_arguments);
}

}  // namespace
}  // namespace parseval

int main(int argc, char** argv) {
  parseval::check_allocations();
  std::signal(SIGXFSZ, SIG_IGN);  // A file that grows past its limit is then an error like a full disk.
  try {
    const int code = parseval::run(argc, argv);
    parseval::write_output("");
    // With a report on standard output, the verdicts go to standard error.
    return std::ferror(stderr) != 0 && code == parseval::exit_code::passed ? parseval::exit_code::error
                                                                           : code;
  } catch (const std::exception& error) {
    std::fputs(("error: " + parseval::printable(error.what()) + "\n").c_str(), stderr);
    return parseval::exit_code::error;
  }
}
