#include <fmt/format.h>

#include "checks/builtins/groups.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

Value run(const Call& call) {
  const Expr& name = call.argument(0);
  const std::vector<std::string> parameters(call.expr.keywords.begin() + 1, call.expr.keywords.end());
  Session& session = call.context.session();
  const Program& program =
      session.files.program(path_in(*name.where.source, name.name), session.program.builtins(), parameters);
  if (const auto& fault = program.fault())
    throw Fault(fault->where.source != nullptr ? fault->where : name.where, fault->cause);

  Scope::Arguments arguments;
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    if (!program.has(parameters[k]))
      throw Invalid(fmt::format("{} neither defines nor uses {}", name.name, parameters[k]));
    arguments.emplace(parameters[k], Local{call.value(k + 1), &call.argument(k + 1), call.context});
  }
  std::vector<std::string_view> names;
  for (const Definition& definition : program.definitions()) names.push_back(definition.name);
  return make_record(std::move(names),
                     [&scope = session.open(program, call.arithmetic, std::move(arguments))](
                         std::size_t slot) { return scope.value(slot); });
}

template <const Arithmetic& (*format)()>
Value computed_in(const Call& call) {
  if (call.context.session().ignores_formats) return call.value(0);
  Value result = evaluate(call.argument(0), call.context.in(format()));
  if (std::holds_alternative<Truth>(result))
    throw Invalid(
        fmt::format("{0}(…) takes a value; to decide a claim in it, write arithmetic {0}", call.expr.name));
  if (const auto* whole = std::get_if<Integer>(&result);
      whole != nullptr && whole->bits() > format().precision()) {
    result = as_matrix(result, format(), "the argument");
  }
  return converted(result, call.arithmetic);
}

}  // namespace

std::vector<Builtin> crossing_builtins() {
  return {
      {"run(\"file\"; …)",
       "Another file's definitions as a record, with these names set. Its claims are not run.", "", run},
      {"float64(expr)",
       "expr, with all that it depends on, computed in float64 and handed back as the exact fraction that it "
       "is.",
       "float64(0.1 + 0.2) - 0.3 == 1 / (5 * 2^52)", computed_in<float64_arithmetic>},
      {"float32(expr)", "The same in float32.", "float32(1/3) == 11184811 / 2^25",
       computed_in<float32_arithmetic>},
  };
}

}  // namespace parseval
