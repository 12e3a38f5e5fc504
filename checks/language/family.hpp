// The families that a given ranges over.
#pragma once

#include "checks/language/syntax.hpp"

namespace parseval {

struct Family {
  enum class Kind {
    range,
    spd,
    psd,
    symmetric,
    invertible,
    orthogonal,
    matrices,
    vectors,
    scalars,
    positive,
    reals
  };

  Kind kind = Kind::range;
  const Statement* statement = nullptr;
  const Expr* rows = nullptr;  ///< Each is null where the family has none.
  const Expr* cols = nullptr;
  const Expr* rank = nullptr;
  const Expr* low = nullptr;  ///< The ends of an open interval.
  const Expr* high = nullptr;

  bool holds_numbers() const { return rows == nullptr; }
};

/// Of a `given` statement. Throws Fault.
Family family_of(const Statement& given);

}  // namespace parseval
