#include "checks/builtins/runs.hpp"

namespace parseval {
namespace {

Zero shape_of(Form form, const Matrix& a) {
  return {form == Form::scalar     ? 1
          : form == Form::unknowns ? a.width()
                                   : a.height(),
          form == Form::square ? a.height() : 1};
}

Value record_of(const std::shared_ptr<const Run>& run) {
  std::vector<std::string_view> names;
  for (const Field& field : run->method().fields()) {
    if (field.is_shown) names.push_back(field.name);
  }
  names.emplace_back("steps");
  const auto read = [names, run](std::size_t position) -> Value {
    if (position + 1 == names.size()) return Integer(run->steps());
    const Method& method = run->method();
    const std::size_t field = method.field(names[position]);
    return std::make_shared<const Sequence>(
        Sequence{[run, field](Index k) -> Value { return run->term(field, k); },
                 shape_of(method.fields()[field].form, method.system.a)});
  };
  return make_record(std::move(names), read);
}

}  // namespace

std::optional<Index> steps_of(const Call& call) {
  return call.context.session().stand_ins != nullptr ? std::nullopt : call.optional_index("steps");
}

Value run_of(const Call& call, std::shared_ptr<const Method> method, const std::vector<Digest>& digests) {
  StandIns* const stand_ins = call.context.session().stand_ins;
  const auto run = stand_ins != nullptr ? nullptr : std::make_shared<const Run>(method);
  Value whole = run ? record_of(run) : stand_ins->run(call, std::move(method));
  if (digests.empty()) return whole;

  const auto own = std::get<std::shared_ptr<const Record>>(whole);
  std::vector<std::string_view> names = own->names;
  for (const Digest& digest : digests) names.push_back(digest.name);
  const auto made = std::make_shared<std::vector<Matrix>>(digests.size());
  return make_record(std::move(names), [=](std::size_t position) -> Value {
    if (position < own->names.size()) return own->field(position);
    const std::size_t k = position - own->names.size();
    if (!run)
      throw Undecided("a proof reads a run step by step, and cannot see " + std::string(digests[k].name));
    return (*made)[k] ? (*made)[k] : (*made)[k] = digests[k].of(*run);
  });
}

SolverCall::SolverCall(const Call& call)
    : a(call.matrix(0)),
      b(call.matrix(1, a.height(), 1)),
      options{call.optional_matrix("x0", a.width(), 1), call.optional_matrix("precond", a.width(), a.width()),
              steps_of(call)} {}

}  // namespace parseval
