#include <fmt/format.h>

#include "checks/builtins/table.hpp"
#include "checks/cli/commands.hpp"
#include "checks/evaluate/call.hpp"
#include "checks/report/markdown.hpp"

namespace parseval {
namespace {

std::string reference_page() {
  std::string text =
      "# Built-ins\n\n`parseval help --markdown` writes this page, and the tests run its examples. Arguments "
      "in [ ] are optional.\n";
  std::string_view group;
  for (const Signature* builtin : builtins()) {
    if (std::exchange(group, builtin->group) != builtin->group)
      text += fmt::format("\n## {}\n\n", group) + table_head({"Call", "Meaning", "Example"});
    text += table_row({fmt::format("`{}`", builtin->usage()), markdown_text(builtin->summary),
                       builtin->example.empty() ? "" : fmt::format("`{}`", builtin->example)});
  }
  return text;
}

std::string overview() {
  std::string text = "parseval help NAME explains one of these; parseval --help lists the commands.";
  std::string_view group;
  for (const Signature* builtin : builtins()) {
    if (std::exchange(group, builtin->group) != builtin->group) text += fmt::format("\n\n{}:\n ", group);
    text += fmt::format(" {}", builtin->name);
  }
  return text + "\n";
}

}  // namespace

int help_command(const std::string& name, bool markdown) {
  if (name.empty()) {
    write_output(markdown ? reference_page() : overview());
    return exit_code::passed;
  }
  const auto index = find_builtin(builtins(), name);
  if (!index) {
    std::vector<std::string_view> names;
    for (const Signature* builtin : builtins()) names.push_back(builtin->name);
    throw Fault({}, fmt::format("{} is no built-in{}", name, did_you_mean(name, names)));
  }
  const Signature* builtin = builtins()[*index];
  write_output(
      fmt::format("{}\n\n{}\n{}", builtin->usage(), builtin->summary,
                  builtin->example.empty() ? "" : fmt::format("\nFor example: {}\n", builtin->example)));
  return exit_code::passed;
}

}  // namespace parseval
