// The commands, once their arguments have been read. Each returns the exit code, or throws Fault.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/evaluate/definiteness_log.hpp"
#include "checks/run/limits.hpp"

namespace parseval {

namespace exit_code {
constexpr int passed = 0;
constexpr int failed = 1;
constexpr int error = 2;
constexpr int undecided = 3;
}  // namespace exit_code

struct CheckArguments {
  std::vector<std::string> paths;
  std::vector<std::string> settings;
  std::optional<std::string> report, json, junit, arithmetic;
  std::string only;
  std::uint64_t seed = 1;
  std::optional<std::int64_t> trials;
  std::int64_t certificate_kib = DefinitenessLog::usual_bytes >> 10;
  ResourceLimits limits;
};
int check_command(const CheckArguments& arguments);

struct EvalArguments {
  std::string expression;
  std::string case_file;
  std::vector<std::string> settings;
  std::string format = "text";
  std::optional<int> digits;
  ResourceLimits limits;
};
int eval_command(const EvalArguments& arguments);

struct AuditArguments {
  std::string method, a, b, iterates, format;
  std::optional<std::string> x0, precond, precond_inverse, json;
  std::optional<std::int64_t> restart;
  ResourceLimits limits;
};
int audit_command(const AuditArguments& arguments);

/// The case files that check_command() would find below a folder, one on each line.
int list_command(const std::string& folder);
/// The claims that it would decide, as JSON.
int list_claims_command(const std::string& path);

/// One built-in, or a list of all, or their reference page.
int help_command(const std::string& name, bool markdown);

/// Throws runtime_error if standard output cannot take it all, or has failed to take anything before.
void write_output(std::string_view text);
/// To standard output for "-". It replaces only an empty file, or one for which `is_report` holds.
void write_report(const std::string& path, const std::string& content, bool (*is_report)(const std::string&));
/// At a limit the program ends as undecided, with `advice` after its message.
void apply_to_this_process(const ResourceLimits& limits, const char* advice);

}  // namespace parseval
