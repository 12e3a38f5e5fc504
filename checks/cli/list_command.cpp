#include "checks/cli/commands.hpp"
#include "checks/run/discovery.hpp"

namespace parseval {

int list_command(const std::string& folder) {
  std::string lines;
  for (const std::filesystem::path& path : cases_below(folder))
    lines += path.lexically_normal().generic_string() + "\n";
  write_output(lines);
  return exit_code::passed;
}

}  // namespace parseval
