#include "checks/evaluate/sized_family.hpp"

#include "parseval/matrix/algebra.hpp"

namespace parseval {

bool SizedFamily::contains(const Matrix& x) const {
  if (x.rows() != rows || x.cols() != cols) return false;
  switch (kind) {
    case Family::Kind::spd:
    case Family::Kind::positive: return is_positive(x, Definiteness::definite);
    case Family::Kind::psd: return is_positive(x, Definiteness::semidefinite);
    case Family::Kind::symmetric: return x == transpose(x);
    case Family::Kind::invertible: return parseval::rank(x) == rows;
    case Family::Kind::orthogonal: return dot(x, x) == identity(x.arithmetic(), rows);
    case Family::Kind::reals: return low < value_of(x) && value_of(x) < high;
    default: return !rank || parseval::rank(x) == *rank;
  }
}

Extent extent_in(const Expr* written, const Context& context) {
  return written == nullptr ? 1
                            : located(written->where, [&] { return as_size(evaluate(*written, context)); });
}

SizedFamily sized(const Family& family, const Context& context) {
  const auto size = [&](const Expr* written) { return extent_in(written, context).count(); };
  SizedFamily result{family.kind, size(family.rows), size(family.cols), std::nullopt};
  if (family.rank != nullptr) result.rank = size(family.rank);
  const auto end = [&](const Expr& written) {
    return located(written.where, [&] {
      return value_of(as_scalar(evaluate(written, context), context.arithmetic(), "the end of an interval"));
    });
  };
  if (family.low != nullptr)
    std::tie(result.low, result.high) = std::pair{end(*family.low), end(*family.high)};
  return result;
}

}  // namespace parseval
