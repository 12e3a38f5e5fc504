#include "checks/cli/commands.hpp"
#include "checks/report/json.hpp"
#include "checks/run/discovery.hpp"
#include "checks/run/plan.hpp"

namespace parseval {

int list_claims_command(const std::string& path) {
  write_output(json_claims(Plan({path}, {}, "").results));
  return exit_code::passed;
}

int list_command(const std::string& folder) {
  if (!std::filesystem::is_directory(folder)) throw Fault({}, folder + " is no folder");
  std::string lines;
  for (const std::filesystem::path& path : cases_below(folder))
    lines += path.lexically_normal().generic_string() + "\n";
  write_output(lines);
  return exit_code::passed;
}

}  // namespace parseval
