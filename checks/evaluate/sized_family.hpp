// A given's family, once its sizes are known.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

/// A family other than a range, with its sizes evaluated.
struct SizedFamily {
  Family::Kind kind = Family::Kind::scalars;
  Index rows = 1;
  Index cols = 1;
  std::optional<Index> rank;
  Surd low{};  ///< The ends of reals(…).
  Surd high{};

  bool is_symmetric() const {
    return kind == Family::Kind::spd || kind == Family::Kind::psd || kind == Family::Kind::symmetric;
  }
  bool is_empty() const {
    return kind == Family::Kind::reals ? !(low < high) : rank && (*rank < 0 || *rank > std::min(rows, cols));
  }
  /// For an exact matrix.
  bool contains(const Matrix& x) const;
};

/// One of the sizes of a Family; 1 where it has none.
Extent extent_in(const Expr* written, const Context& context);
SizedFamily sized(const Family& family, const Context& context);

}  // namespace parseval
