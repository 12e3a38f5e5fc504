// A solver's run, with its number of steps left open.
#include "checks/decide/prove/open_session.hpp"
#include "parseval/solvers/policy.hpp"

namespace parseval {

Policy OpenSession::columns_of(const Matrix& actions) {
  const Matrix unit = arithmetic.unit(actions.width(), {step_});
  Matrix action = term_of(actions).kind == Term::Kind::identity ? unit
                  : actions.width() == 1                        ? actions
                                                                : actions * unit;
  // The count only says that it is fixed. run() reads it.
  return {[action = std::move(action)](Index, const Matrix&) { return action; }, 0, true};
}

Value OpenSession::run(const Call& call, std::shared_ptr<const Method> method) {
  const std::string name = named_expr_ == &call.expr ? name_ : arithmetic.reserve_name(call.expr.name);
  const Extent size = method->system.a.width();
  const auto traced = std::make_shared<const TracedRun>(*method, name, step_, arithmetic);

  std::vector<Place> limits;
  if (const auto steps = call.find("steps")) limits.push_back(place_of(call.argument(*steps), call.context));
  if (method->fixed_steps()) {
    const Value policy = call.value(call.position("policy"));
    limits.push_back(arithmetic.place_of(
        std::holds_alternative<Matrix>(policy) ? std::get<Matrix>(policy).width() : size));
  }
  if (limits.empty()) limits.push_back(arithmetic.place_of(size));
  Found end{.run = traced, .steps = limits.front(), .name = name};
  if (method->fixed_steps()) {
    if (limits.size() > 1 && cases.holds({limits[1], limits[0]})) end.steps = limits[1];
  } else {
    end.variable = arithmetic.new_variable(name + ".steps");
    arithmetic.size_of(end.variable);
    end.steps = {end.variable};
    end.bounds = between({}, end.steps, limits.front());
  }
  end.facts = traced->taken_up_to(end.steps, arithmetic.new_local_variable("k"));
  if (!method->fixed_steps())
    end.facts.push_back(
        {Relation::equal, traced->residual(end.steps), {}, {}, {{end.steps, limits.front() - 1}}});
  found.push_back(end);

  std::vector<std::string_view> names;
  std::vector<Value> values;
  for (std::size_t field = 0; field < method->fields().size(); ++field) {
    if (!method->fields()[field].is_shown) continue;
    names.push_back(method->fields()[field].name);
    values.push_back(sequence_of([traced, field](Place at) -> Value { return traced->term(field, at); }));
  }
  names.emplace_back("steps");
  const bool is_a_size = end.steps.offset == 0 && arithmetic.sizes().contains(end.steps.variable);
  values.push_back(is_a_size ? OpenSize{arithmetic.size_of(end.steps.variable)} : index_value(end.steps));
  return make_record(std::move(names), [values = std::move(values)](std::size_t k) { return values[k]; });
}

}  // namespace parseval
