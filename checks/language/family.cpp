#include "checks/language/family.hpp"

#include <array>

namespace parseval {
namespace {

struct Form {
  std::string_view name;
  Family::Kind kind;
  std::size_t arguments;
};

constexpr std::array forms = std::to_array<Form>({
    {"spd", Family::Kind::spd, 1},
    {"psd", Family::Kind::psd, 1},
    {"symmetric", Family::Kind::symmetric, 1},
    {"invertible", Family::Kind::invertible, 1},
    {"orthogonal", Family::Kind::orthogonal, 1},
    {"matrices", Family::Kind::matrices, 2},
    {"vectors", Family::Kind::vectors, 1},
    {"scalars", Family::Kind::scalars, 0},
    {"positive", Family::Kind::positive, 0},
    {"reals", Family::Kind::reals, 2},
});

}  // namespace

Family family_of(const Statement& given) {
  const Expr& written = *given.body;
  if (written.kind == Expr::Kind::range) return {Family::Kind::range, &given};
  for (const Form& form : forms) {
    if (written.name != form.name ||
        written.kind != (form.arguments == 0 ? Expr::Kind::name : Expr::Kind::call))
      continue;
    std::vector<std::string> expected(form.arguments);
    const bool ranked = form.kind == Family::Kind::matrices && written.operands.size() == 3;
    if (ranked) expected.emplace_back("rank");
    if (written.keywords != expected) break;
    const auto argument = [&](std::size_t k) {
      return k < written.operands.size() ? written.operands[k].get() : nullptr;
    };
    if (form.kind == Family::Kind::reals)
      return {.kind = form.kind, .statement = &given, .low = argument(0), .high = argument(1)};
    return {form.kind, &given, argument(0),
            form.kind == Family::Kind::vectors ? nullptr : argument(form.arguments == 2 ? 1 : 0),
            argument(2)};
  }
  throw Fault(written.where,
              "a family is a range such as 2..5, spd(n), psd(n), symmetric(n), invertible(n), orthogonal(n), "
              "matrices(m, n), "
              "matrices(m, n, rank = r), vectors(n), scalars, positive or reals(a, b)");
}

}  // namespace parseval
