#include "parseval/audit/subject.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval::auditing {
namespace {

// In the order of MethodFamily.
constexpr std::string_view names[]{"cg", "steepest", "minres", "gmres", "lsqr", "bicgstab", "pipelined-cg"};
constexpr std::string_view titles[]{"CG",   "steepest descent", "MINRES",      "GMRES",
                                    "LSQR", "BiCGSTAB",         "pipelined CG"};

}  // namespace

std::string_view title_of(MethodFamily family) { return titles[static_cast<std::size_t>(family)]; }

MethodFamily family_named(std::string_view name) {
  const auto* const found = std::find(names, std::end(names), lowercase(name));
  if (found == std::end(names))
    throw Invalid(fmt::format("the method is one of {}, and not {}", fmt::join(names, ", "), name));
  return static_cast<MethodFamily>(found - names);
}

Vector Subject::iterate(Index k) const {
  const Index at = k - 1 + skipped;
  return times_power_of_two(in_rows ? row_of(iterates, at) : column_of(iterates, at), x_exponent);
}

}  // namespace parseval::auditing
