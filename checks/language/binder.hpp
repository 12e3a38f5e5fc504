#pragma once

#include <deque>
#include <functional>

#include "checks/language/definition.hpp"
#include "checks/language/signature.hpp"

namespace parseval {

struct Names {
  std::function<std::optional<std::size_t>(const std::string&)> slot_of;
  const std::deque<Definition>& definitions;
  const Vocabulary& builtins;
};

/// Fills in the binding of every name in a statement, and checks each call against its signature.
References bind_names(Statement& statement, const Names& names);

}  // namespace parseval
