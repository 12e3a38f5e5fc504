#include "checks/decide/sample/counterexample.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

namespace parseval {
namespace {

std::string in_quotes(const std::string& text) {
  std::ostringstream stream;
  stream << std::quoted(text);
  return stream.str();
}

/// The text, with the names of files made relative to `folder`.
std::string moved(Location text, std::vector<const Expr*> paths, const std::filesystem::path& folder) {
  std::sort(paths.begin(), paths.end(),
            [](const Expr* a, const Expr* b) { return a->where.begin > b->where.begin; });
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  std::string result(text.text());
  for (const Expr* call : paths) {
    const Expr* const path = call->operands.front().get();
    const Location& at = path->where;
    if (at.source != text.source || at.begin < text.begin || at.end > text.end) continue;
    const auto target = std::filesystem::proximate(std::filesystem::absolute(path_in(*at.source, path->name)),
                                                   std::filesystem::absolute(folder));
    result.replace(at.begin - text.begin, at.end - at.begin, in_quotes(target.generic_string()));
  }
  return result;
}

}  // namespace

std::string counterexample_case(const Claim& claim, const ArithmeticChoice& choice, const Program& program,
                                const std::vector<NamedValue>& givens, const std::filesystem::path& folder) {
  const auto& paths = claim.dependencies.paths;
  std::string text = fmt::format("title {}\narithmetic {}\n",
                                 in_quotes("A counterexample to: " + claim.statement.name), choice.name);
  if (!choice.is_rigorous && claim.tolerance) text += fmt::format("tolerance {}\n", claim.tolerance->str());
  text += "\n";
  for (const std::size_t slot : claim.dependencies.definitions) {
    const Definition& definition = program.definitions()[slot];
    const auto given = std::find_if(givens.begin(), givens.end(),
                                    [&](const NamedValue& one) { return one.name == definition.name; });
    if (given != givens.end()) {
      text += fmt::format("{} = {}\n", given->name, given->value);
      continue;
    }
    for (const Statement* statement : definition.statements())
      text += moved(statement->where, paths, folder) + "\n";
  }
  return text + fmt::format("\ncheck {}: {}\n", in_quotes(claim.statement.name),
                            moved(claim.statement.claim, paths, folder));
}

}  // namespace parseval
