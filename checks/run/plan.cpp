#include "checks/run/plan.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "checks/builtins/table.hpp"
#include "checks/report/layout.hpp"
#include "checks/run/discovery.hpp"

namespace parseval {
namespace {

namespace fs = std::filesystem;

/// Relative to the working directory if it lies below it, so that reports hold no path of one machine.
fs::path shown_path(const fs::path& path) {
  const fs::path relative = path.lexically_normal().lexically_relative(fs::current_path());
  return path.is_absolute() && !relative.empty() && *relative.begin() != ".." ? relative : path;
}

/// Each with its name below the path that was given.
std::vector<std::pair<fs::path, fs::path>> case_files(const fs::path& path) {
  if (!fs::is_directory(path)) return {{path, path.filename()}};
  std::vector<std::pair<fs::path, fs::path>> files;
  for (const fs::path& file : cases_below(path)) files.emplace_back(file, file.lexically_relative(path));
  if (files.empty())
    throw Fault(
        {}, fmt::format(
                "there is no claim to run in {}: it holds no *.case file that Parseval did not write itself",
                path.string()));
  return files;
}

std::string page_name(fs::path name, std::set<std::string>& taken) {
  std::string page;
  for (const fs::path& part : name.replace_extension())
    page += (page.empty() ? "" : "/") + slug_of(part.string());
  return free_name(page, [&](const std::string& candidate) { return taken.insert(candidate).second; });
}

/// Items with givens share nothing, since each draws its own values.
std::vector<Unit> units_of(std::size_t case_index, const Program& program,
                           const std::vector<const Statement*>& items) {
  std::vector<std::size_t> leader(items.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](std::size_t k) {
    while (leader[k] != k) k = leader[k] = leader[leader[k]];
    return k;
  };
  std::vector<std::optional<std::size_t>> first_user(program.definitions().size());
  std::optional<std::size_t> first_light;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (!program.dependencies(*items[k]).givens.empty()) continue;
    bool light = true;
    for (std::vector<std::size_t> open = program.references(*items[k]).definitions; !open.empty();) {
      const std::size_t slot = open.back();
      open.pop_back();
      const Definition& definition = program.definitions()[slot];
      if (!definition.closure.costly) continue;
      light = false;
      if (first_user[slot]) {  // All that lies behind it has been joined to that item.
        leader[find(k)] = find(*first_user[slot]);
        continue;
      }
      first_user[slot] = k;
      open.insert(open.end(), definition.references.definitions.begin(),
                  definition.references.definitions.end());
    }
    // Past the first few, a session of its own would cost a light claim more than it computes.
    constexpr std::size_t apart = 16;
    if (light && k >= apart) leader[k] = find(*(first_light = first_light.value_or(k)));
  }
  std::vector<Unit> units;
  std::map<std::size_t, std::size_t> unit_of_leader;
  for (std::size_t k = 0; k < items.size(); ++k) {
    const auto [place, fresh] = unit_of_leader.emplace(find(k), units.size());
    if (fresh) units.push_back({case_index, {}});
    units[place->second].items.push_back(k);
  }
  return units;
}

}  // namespace

void require_settings_used(const std::vector<Setting>& settings,
                           const std::vector<std::unique_ptr<Program>>& programs) {
  std::set<std::string> seen;
  for (const Setting& setting : settings) {
    if (!seen.insert(setting.name).second) throw Fault({}, fmt::format("--set names {} twice", setting.name));
    if (std::any_of(programs.begin(), programs.end(),
                    [&](const auto& program) { return program->fault() || program->has(setting.name); }))
      continue;
    std::vector<std::string_view> names;
    for (const auto& program : programs) {
      for (const Definition& definition : program->definitions()) names.push_back(definition.name);
    }
    throw Fault({}, fmt::format("--set names {}, which no file has{}", setting.name,
                                did_you_mean(setting.name, names)));
  }
}

Plan::Plan(const std::vector<std::string>& paths, const ProgramOptions& options, const std::string& only) {
  std::set<fs::path> seen;
  std::set<std::string> pages{"index"};
  for (const std::string& given : paths) {
    if (fs::is_directory(given)) inputs.folders.push_back(shown_path(given));
    for (const auto& [path, name] : case_files(shown_path(given))) {
      std::error_code unreadable;  // Reading the file reports it.
      if (!seen.insert(fs::absolute(path, unreadable).lexically_normal()).second) continue;
      const Program& program = *programs.emplace_back(std::make_unique<Program>(path, builtins(), options));
      CaseResult& result = results.emplace_back(describe_case(program));
      result.path = printable(path.lexically_normal().generic_string());
      result.page = page_name(name, pages);
      for (const Source& source : program.sources())
        inputs.files.insert(fs::canonical(source.name, unreadable));
      auto& chosen = items.emplace_back();
      for (const Statement* item : program.items()) {
        if (program.fault() || item->name.find(only) == std::string::npos) {
          result.left_out.push_back(printable(item->name));
          continue;
        }
        chosen.push_back(item);
        result.items.push_back(describe_item(*item));
      }
      for (Unit& unit : units_of(results.size() - 1, program, chosen)) units.push_back(std::move(unit));
    }
  }
  require_settings_used(options.settings, programs);
}

}  // namespace parseval
