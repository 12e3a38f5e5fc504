// The groups of the table of built-ins, one file each.
#pragma once

#include "checks/evaluate/call.hpp"

namespace parseval {

std::vector<Builtin> making_builtins();
std::vector<Builtin> algebra_builtins();
std::vector<Builtin> number_builtins();
std::vector<Builtin> spectrum_builtins();
std::vector<Builtin> predicate_builtins();
std::vector<Builtin> loop_builtins();
std::vector<Builtin> krylov_builtins();
std::vector<Builtin> solver_builtins();
std::vector<Builtin> audit_builtins();
std::vector<Builtin> crossing_builtins();
std::vector<Builtin> plot_builtins();

inline Builtin light(Builtin row) {
  row.is_light = true;
  return row;
}

inline Builtin running_a_method(Builtin row) {
  row.runs_a_method = true;
  return row;
}

inline Builtin needing_reals(Builtin row) {
  row.needs_reals = true;
  return row;
}

}  // namespace parseval
