#include <fmt/format.h>
#include <unistd.h>

#include "checks/builtins/table.hpp"
#include "checks/cli/commands.hpp"
#include "checks/decide/attempt/cheapest_way.hpp"
#include "checks/evaluate/instances.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "checks/report/json.hpp"
#include "checks/report/terminal.hpp"
#include "checks/run/plan.hpp"
#include "parseval/formats/write.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Values = std::vector<std::pair<std::string, Value>>;

Matrix matrix_in(const Value& value) { return as_matrix_or_zero(value, exact_arithmetic(), "the value"); }

Table table_of(const Value& value, Digits digits) {
  const auto* truth = std::get_if<Truth>(&value);
  return truth != nullptr ? Table{{truth->holds ? "true" : "false"}} : to_cells(matrix_in(value), digits);
}

std::string formatted(const Values& values, const std::string& format, Digits digits) {
  std::string text;
  if (format == "json") {
    std::vector<std::pair<std::string, Table>> tables;
    for (const auto& [instance, value] : values) tables.emplace_back(instance, table_of(value, digits));
    return json_values(tables);
  }
  if (format == "text") {
    for (const auto& [instance, value] : values) {
      const std::string shown = std::holds_alternative<Truth>(value) ? table_of(value, digits)[0][0] + "\n"
                                                                     : to_text(matrix_in(value), digits);
      text += instance.empty() ? shown
                               : instance + (shown.find('\n') + 1 == shown.size() ? ":  " : ":\n") + shown;
    }
    return text;
  }
  if (values.size() != 1 || !values.front().first.empty())
    throw Invalid(fmt::format("{} holds one matrix; write hcat(… for k in …)", format));
  const Matrix x = matrix_in(values.front().second);
  if (format == "npy" && isatty(STDOUT_FILENO) != 0)
    throw Invalid("npy is binary; send it to a file with > name.npy");
  return format == "npy"     ? to_npy(x)
         : format == "latex" ? to_latex(x, digits)
         : format == "mtx"   ? to_matrix_market(x, digits)
                             : to_csv(x, digits);
}

}  // namespace

int eval_command(const EvalArguments& arguments) {
  apply_to_this_process(arguments.limits, "; try fewer steps, or --digits");
  ProgramOptions options{.expression = arguments.expression + "\n"};
  for (const std::string& text : arguments.settings) options.settings.push_back(parse_setting(text));
  std::vector<std::unique_ptr<Program>> programs;
  const Program& program =
      *programs.emplace_back(std::make_unique<Program>(arguments.case_file, builtins(), options));
  Files files;
  try {
    if (program.fault()) throw Fault(*program.fault());
    require_settings_used(options.settings, programs);
    const Statement& statement = *program.items().back();
    if (const auto fault = program.dependencies(statement).fault) throw Fault(*fault);
    Session session(program, files, interpret);
    std::string text;
    const auto compute = [&](const Context& context) {
      Values values;
      for_each_value(*statement.body, context, [&](std::string instance, Value value) {
        values.emplace_back(std::move(instance), std::move(value));
      });
      text = located(statement.where, [&] { return formatted(values, arguments.format, arguments.digits); });
    };
    // Balls have digits, and no whole values.
    arguments.digits ? display_exactly(compute, 0, session) : compute(session.root(exact_arithmetic()));
    write_output(text);
    return exit_code::passed;
  } catch (const Fault& fault) {
    const bool undecided = fault.kind == Fault::Kind::undecided;
    fmt::print(
        stderr, "{}",
        undecided ? "undecided: " + printable(fault.headline()) + "\n" : problem_text(problem_of(fault)));
    return undecided ? exit_code::undecided : exit_code::error;
  }
}

}  // namespace parseval
