#include "checks/builtins/groups.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

/// A plot reads the arguments of its parts itself; they have no value of their own.
Value only_in_plots(const Call& call) { throw Invalid(call.expr.name + " stands only in a plot statement"); }

}  // namespace

std::vector<Builtin> plot_builtins() {
  return {
      {"line(\"name\", points)", "A line through [x, y] for a for clause, or through the rows of a matrix.",
       "", only_in_plots},
      {"points(\"name\", points)", "The same as marks, with no line.", "", only_in_plots},
      {"band(\"name\", points)", "A shaded band through [x, low, high].", "", only_in_plots},
      {"ellipse(\"name\", centre, C)",
       "The points centre + L u with L L' = C and |u| = 1: one standard deviation of N(centre, C).", "",
       only_in_plots},
      {"axes(\"x\", \"y\"; log?, equal?)",
       "The labels. log = true makes y logarithmic, and equal = true gives both axes one scale.", "",
       only_in_plots},
  };
}

}  // namespace parseval
