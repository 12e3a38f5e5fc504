#include "checks/builtins/table.hpp"

#include "checks/builtins/groups.hpp"

namespace parseval {

const Vocabulary& builtins() {
  static std::deque<Builtin> rows;
  static const Vocabulary table = [] {
    Vocabulary all;
    using Group = std::pair<std::string_view, std::vector<Builtin> (*)()>;
    for (const auto& [group, make] :
         {Group("Making matrices", making_builtins), Group("Algebra", algebra_builtins),
          Group("Spectra", spectrum_builtins), Group("Numbers", number_builtins),
          Group("Predicates", predicate_builtins), Group("Over many values", loop_builtins),
          Group("Krylov methods", krylov_builtins), Group("Probabilistic solvers", solver_builtins),
          Group("Another program's iterates", audit_builtins),
          Group("Across files and arithmetics", crossing_builtins),
          Group("Parts of a plot", plot_builtins)}) {
      for (Builtin& row : make()) {
        row.group = group;
        row.is_light = row.is_light || (make == making_builtins && !row.takes_a_file());
        row.needs_reals = row.needs_reals || make == spectrum_builtins || make == number_builtins;
        row.runs_a_method = row.runs_a_method || make == krylov_builtins;
        all.push_back(&rows.emplace_back(std::move(row)));
      }
    }
    return all;
  }();
  return table;
}

}  // namespace parseval
