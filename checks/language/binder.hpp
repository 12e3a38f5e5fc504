#pragma once

#include <deque>
#include <functional>

#include "checks/language/definition.hpp"
#include "checks/language/signature.hpp"

namespace parseval {

struct Names {
  std::function<std::optional<std::size_t>(const std::string&)> slot_of;
  const std::map<std::string, std::size_t>& defined;
  const std::deque<Definition>& definitions;
  const Vocabulary& builtins;
  /// Each compares an unknown name with all the known ones.
  mutable int suggestions_left = 100;
};

/// Fills in the binding of every name in a statement, and checks each call against its signature.
References bind_names(Statement& statement, const Names& names);

}  // namespace parseval
