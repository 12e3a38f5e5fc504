// What a report quotes of a case's text, so that it can be read without the case at hand.
#pragma once

#include "checks/decide/attempt/verdict.hpp"
#include "checks/language/program.hpp"

namespace parseval {

/// Gives each refutation, and each item that did not pass, the definitions that it depends on. `items` are
/// the statements of `result.items`.
void quote_definitions(const Program& program, const std::vector<const Statement*>& items,
                       CaseResult& result);

/// Lists the case file, its includes and what --set put in. Files that could not be read as a case may be
/// anything, and are not quoted.
void quote_sources(const Program& program, CaseResult& result);

}  // namespace parseval
