// The families that a given ranges over.
#pragma once

#include "checks/language/syntax.hpp"
#include "parseval/matrix/matrix.hpp"

namespace parseval {

struct Family {
  enum class Kind { range, spd, psd, symmetric, invertible, matrices, vectors, scalars, positive };

  Kind kind = Kind::range;
  const Statement* statement = nullptr;
  const Expr* rows = nullptr;  ///< Each is null where the family has none.
  const Expr* cols = nullptr;
  const Expr* rank = nullptr;

  bool holds_numbers() const { return rows == nullptr; }
};

/// A family other than a range, with its sizes evaluated.
struct SizedFamily {
  Family::Kind kind = Family::Kind::scalars;
  Index rows = 1;
  Index cols = 1;
  std::optional<Index> rank;

  bool is_symmetric() const {
    return kind == Family::Kind::spd || kind == Family::Kind::psd || kind == Family::Kind::symmetric;
  }
  bool is_empty() const { return rank && (*rank < 0 || *rank > std::min(rows, cols)); }
  /// For an exact matrix.
  bool contains(const Matrix& x) const;
};

/// Of a `given` statement. Throws Fault.
Family family_of(const Statement& given);

}  // namespace parseval
