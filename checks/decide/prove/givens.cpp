#include "checks/decide/prove/givens.hpp"

#include "checks/evaluate/sized_family.hpp"

namespace parseval {
namespace {

Property property_of(Family::Kind kind) {
  switch (kind) {
    case Family::Kind::spd:
    case Family::Kind::positive: return Property::definite;
    case Family::Kind::psd: return Property::semidefinite;
    case Family::Kind::symmetric: return Property::symmetric;
    case Family::Kind::orthogonal:
    case Family::Kind::invertible: return Property::invertible;
    default: return Property::none;
  }
}

}  // namespace

std::vector<Matrix> open_givens(const Claim& claim, Session& session, const SymbolicArithmetic& arithmetic) {
  const Context context = session.root(arithmetic);
  std::vector<Matrix> letters;
  for (const bool sizes : {true, false}) {
    for (const std::size_t slot : claim.dependencies.definitions) {
      const Definition& definition = session.program.definitions()[slot];
      if (!definition.family || (definition.family->kind == Family::Kind::range) != sizes) continue;
      if (sizes) {
        session.givens[slot] = OpenSize{arithmetic.open_size(definition.name)};
        continue;
      }
      const Family& family = *definition.family;
      const Extent rows = extent_in(family.rows, context);
      const Extent cols = extent_in(family.cols, context);
      if (rows.parts().size() + cols.parts().size() > 2) {
        throw Fault(family.statement->where, "a given's size is that of a block matrix");
      }
      session.givens[slot] =
          letters.emplace_back(arithmetic.letter(definition.name, rows, cols, property_of(family.kind)));
    }
  }
  return letters;
}

std::vector<Assertion> facts_of_families(const Claim& claim, const Context& context) {
  std::vector<Assertion> facts;
  Session& session = context.session();
  for (const std::size_t slot : claim.dependencies.definitions) {
    const auto& family = session.program.definitions()[slot].family;
    if (!family || family->kind == Family::Kind::range) continue;
    const Matrix x = std::get<Matrix>(*session.givens[slot]);
    if (family->kind == Family::Kind::orthogonal) {
      const Matrix unit = identity(context.arithmetic(), x.height());
      facts.push_back({Relation::equal, transpose(x) * x, unit});
      facts.push_back({Relation::equal, x * transpose(x), unit});
    }
    for (const auto& [end, relation] :
         {std::pair(family->low, Relation::greater), std::pair(family->high, Relation::less)}) {
      try {
        if (end != nullptr)
          facts.push_back({relation, x, located(end->where, [&, end = end] {
                             return as_scalar(evaluate(*end, context), context.arithmetic(),
                                              "the end of an interval");
                           })});
      } catch (const Fault&) {  // Without an end that cannot be read, the theorem is only wider.
      }
    }
  }
  return facts;
}

}  // namespace parseval
