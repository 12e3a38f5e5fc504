#include "checks/decide/attempt/attempt.hpp"

#include <fmt/format.h>

#include "checks/decide/attempt/cheapest_way.hpp"
#include "checks/decide/attempt/confirm.hpp"
#include "checks/decide/attempt/out_of_range.hpp"
#include "checks/evaluate/sized_family.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

void require_set_values_in_families(const Claim& claim, Session& session) {
  const Context exact = session.root(exact_arithmetic());
  for (const std::size_t slot : claim.dependencies.definitions) {
    const Definition& definition = session.program.definitions()[slot];
    if (!definition.family || definition.kind != Definition::Kind::value) continue;
    located(definition.main->where, [&] {
      const Value value = exact.scope->value(slot);
      if (!definition.is_set_matrix()) {
        as_integer(value, definition.name);
        return;
      }
      const SizedFamily family = sized(*definition.family, exact);
      if (family.contains(as_matrix(value, exact_arithmetic(), definition.name))) return;
      throw Invalid(fmt::format("{}, set to {}, is not in its family {}, here of size {}×{}", definition.name,
                                kind_of(value), definition.family->statement->body->where.text(), family.rows,
                                family.cols));
    });
  }
}

Attempt attempt_in_floats(const Claim& claim, const Arithmetic& format, Session& session) {
  session.forget_out_of_range();
  Attempt result = evaluate_claim(claim, format, session);
  const bool left_range = session.has_left_range();
  if (result.state == Attempt::State::holds && left_range) {
    if (const auto objection = objection_from_range(claim, format, session)) result = Attempt::of(*objection);
  }
  // A stated tolerance claims no more than closeness, and a pass with no residual rests on none.
  if (result.state == Attempt::State::holds && !claim.tolerance && result.truth.worst)
    result = confirmed(std::move(result), claim, format, session);
  result.left_range = left_range;
  return result;
}

ArithmeticChoice choice_in(const Expr& item) {
  const std::string name = lowercase(item.name);
  if (item.kind == Expr::Kind::name) {
    for (const ArithmeticChoice& known : {ArithmeticChoice::exact(), ArithmeticChoice::modular(),
                                          ArithmeticChoice::floating(float32_arithmetic()),
                                          ArithmeticChoice::floating(float64_arithmetic())}) {
      if (name == known.name) return known;
    }
  } else if (item.kind == Expr::Kind::call && name == "float" && item.operands.size() == 1) {
    const Expr& bits = *item.operands.front();
    if (bits.kind == Expr::Kind::number && bits.number.is_integer()) {
      return located(bits.where, [&] {
        return ArithmeticChoice::floating(wide_float_arithmetic(bits.number.numerator().small().value_or(0)));
      });
    }
  }
  throw Fault(item.where, "the arithmetics are exact, modular, float32, float64 and float(BITS)");
}

}  // namespace

ArithmeticChoice ArithmeticChoice::exact() {
  const auto decide = [](const Claim& claim, const Arithmetic*, Session& session) {
    return decide_exactly(claim, session);
  };
  return {"exact", &exact_arithmetic(), decide, true};
}

ArithmeticChoice ArithmeticChoice::modular() {
  const auto decide = [](const Claim& claim, const Arithmetic*, Session& session) {
    return modulo_primes([&](const Arithmetic& field) { return evaluate_claim(claim, field, session); },
                         claim, session);
  };
  return {"modular", nullptr, decide, true};
}

ArithmeticChoice ArithmeticChoice::floating(const Arithmetic& format) {
  const auto decide = [](const Claim& claim, const Arithmetic* arithmetic, Session& session) {
    return attempt_in_floats(claim, *arithmetic, session);
  };
  return {format.name(), &format, decide, false};
}

std::vector<ArithmeticChoice> arithmetics_in(const Expr& list) {
  std::vector<ArithmeticChoice> choices;
  for (const ExprPtr& item : list.operands) {
    ArithmeticChoice choice = choice_in(*item);
    if (std::none_of(choices.begin(), choices.end(),
                     [&](const ArithmeticChoice& earlier) { return earlier.name == choice.name; })) {
      choices.push_back(std::move(choice));
    }
  }
  return choices;
}

Attempt attempt(const Claim& claim, const ArithmeticChoice& choice, Session& session) {
  try {
    require_set_values_in_families(claim, session);
  } catch (const Fault& fault) {
    return Attempt::of(fault);
  }
  return choice.decide(claim, choice.arithmetic, session);
}

}  // namespace parseval
