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

}  // namespace parseval
