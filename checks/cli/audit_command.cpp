#include <fmt/format.h>

#include "checks/cli/commands.hpp"
#include "checks/decide/audit_finding.hpp"
#include "checks/report/json.hpp"
#include "checks/report/trouble.hpp"
#include "parseval/formats/file.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

struct Operand {
  Matrix values;
  std::optional<int> float_bits;
};

/// FILE, or FILE:NAME where no file has that whole name.
Operand read_operand(const std::string& given, NonFinite non_finite = NonFinite::refused) {
  std::error_code unreadable;  // Reading the file reports it.
  const std::size_t colon = std::filesystem::exists(given, unreadable) ? std::string::npos : given.rfind(':');
  const std::filesystem::path path = given.substr(0, colon);
  Operand operand;
  const auto read = [&] {
    const Contents contents =
        contents_of_file(path, {}, colon == std::string::npos ? "" : given.substr(colon + 1), non_finite);
    operand.float_bits = contents.float_bits();
    return contents.as_float64();
  };
  try {
    operand.values = reading(path, read);
  } catch (const Invalid& error) {
    // A table's reader advises options of load(), which this command does not have.
    const std::string cause = error.what();
    if (cause.find("load(…") == std::string::npos) throw;
    throw Invalid(cause + "; that needs the audit in a case, or else save the numbers alone, or as .npy");
  }
  return operand;
}

Audit audit_of(const AuditArguments& arguments) {
  const auto optional = [](const std::optional<std::string>& given) {
    return given ? read_operand(*given).values : Matrix();
  };
  AuditOptions options{optional(arguments.x0), optional(arguments.precond),
                       optional(arguments.precond_inverse), arguments.restart, arguments.format};
  const Matrix a = read_operand(arguments.a).values;
  const Matrix b = read_operand(arguments.b).values;
  const Operand iterates = read_operand(arguments.iterates, NonFinite::kept);
  if (options.format.empty() && iterates.float_bits) options.format = format_with_bits(*iterates.float_bits);
  return audit(arguments.method, a, b, iterates.values, options);
}

}  // namespace

int audit_command(const AuditArguments& arguments) {
  apply_to_this_process(arguments.limits, "");
  const Audit result = audit_of(arguments);
  const Verdict verdict = verdict_of(result);
  std::string text = fmt::format("{}: {}\n", name_of(verdict), result.summary);
  for (const std::string& remark : result.remarks) text += fmt::format("  {}\n", remark);
  if (verdict != Verdict::pass && is_in_github_actions())
    text += github_annotation({"", ""}, "parseval audit of " + arguments.iterates, result.reason());
  arguments.json == "-" ? static_cast<void>(std::fputs(text.c_str(), stderr)) : write_output(text);
  if (arguments.json) write_report(*arguments.json, json_audit(result, verdict), is_json_audit);
  return verdict == Verdict::pass   ? exit_code::passed
         : verdict == Verdict::fail ? exit_code::failed
                                    : exit_code::undecided;
}

}  // namespace parseval
