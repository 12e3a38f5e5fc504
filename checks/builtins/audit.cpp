#include "checks/builtins/audit.hpp"

#include "checks/builtins/groups.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

Value audit_record(const Call& call) {
  return make_record({"step", "checked_through"},
                     [found = audit_in(call.expr, call.context)](std::size_t field) -> Value {
                       if (field == 1) return Integer(found.checked_through);
                       if (found.step) return Integer(*found.step);
                       if (found.outcome == Audit::Outcome::undecided) throw Undecided(found.reason());
                       throw Undefined("no step deviates: the iterates are " + found.summary);
                     });
}

}  // namespace

Audit audit_in(const Expr& expr, const Context& context) {
  const Context rounded = context.in(float64_arithmetic());
  const Call call(expr, rounded);
  const Matrix a = call.matrix(1);
  const Extent n = a.width();
  const auto format = call.find("format");
  const AuditOptions options{call.optional_matrix("x0", n, 1), call.optional_matrix("precond", n, n),
                             call.optional_matrix("precond_inverse", n, n), call.optional_index("restart"),
                             format ? call.text(*format) : ""};
  return audit(call.text(0), a, call.matrix(2, a.height(), 1), call.matrix(3), options);
}

std::vector<Builtin> audit_builtins() {
  return {
      {"audit(\"method\", A, b, X; x0?, precond?, precond_inverse?, restart?, format?)",
       "As a whole claim: the columns of X are the iterates of this method, up to rounding. As a value it "
       "has "
       "checked_through, and the step that deviates. Its arguments are computed in float64.",
       "audit(\"cg\", [3, 2; 2, 6], [2; -8], [34/83, 2; -136/83, -1]).step == 2", audit_record},
  };
}

}  // namespace parseval
