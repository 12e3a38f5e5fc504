#include "parseval/arithmetics/ball/symmetry.hpp"

#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/matrix.hpp"

namespace parseval {
namespace {

using Kind = Operation::Kind;

constexpr Operation transposition{Kind::rearrangement, {static_cast<Index>(Layout::transpose)}};

struct Factor {
  DerivationPtr matrix;
  bool is_transposed;
  bool is_inverted;
};

/// The factors of a product, without its scalars. Past the limit, a part stays whole.
void add_factors(const DerivationPtr& x, bool is_transposed, std::vector<Factor>& factors) {
  constexpr std::size_t most_factors = 32;
  const Kind kind = factors.size() < most_factors ? x->operation.kind : Kind::given;
  if (kind == Kind::negation || kind == Kind::quotient)
    return add_factors(x->operands.front(), is_transposed, factors);
  if (kind == Kind::multiple) return add_factors(x->operands.back(), is_transposed, factors);
  if (x->operation == transposition) return add_factors(x->operands.front(), !is_transposed, factors);
  if (kind == Kind::inverse) return factors.push_back({x->operands.front(), is_transposed, true});
  if (kind != Kind::product && kind != Kind::solution) return factors.push_back({x, is_transposed, false});
  if (is_transposed) add_factors(x->operands.back(), true, factors);
  if (kind == Kind::product) {
    add_factors(x->operands.front(), is_transposed, factors);
  } else {
    factors.push_back({x->operands.front(), is_transposed, true});
  }
  if (!is_transposed) add_factors(x->operands.back(), false, factors);
}

/// x = y'
bool mirror(const Factor& x, const Factor& y) {
  if (x.is_inverted != y.is_inverted) return false;
  const bool is_turned = x.is_transposed != y.is_transposed;
  if (x.matrix->is_given() && y.matrix->is_given())
    return are_written_alike(x.matrix->exact, is_turned ? y.matrix->exact : transpose(y.matrix->exact));
  return are_alike(x.matrix, y.matrix) && (is_turned || is_symmetric_by_form(x.matrix));
}

bool reads_the_same_backwards(const DerivationPtr& x) {
  std::vector<Factor> factors;
  add_factors(x, false, factors);
  if (factors.size() == 1 && factors.front().matrix == x) return false;
  return std::equal(factors.begin(), factors.end(), factors.rbegin(), mirror);
}

/// The scalar that was put in this place, or null.
DerivationPtr entry_of(const DerivationPtr& x, Index row, Index col) {
  if (x->rows == 1 && x->cols == 1) return x;
  if (x->is_given()) return Derivation::given(x->exact(row, col));
  if (x->operation.kind != Kind::join) return nullptr;
  const bool across = x->operation.with[0] == static_cast<Index>(Direction::across);
  Index& place = across ? col : row;
  for (const DerivationPtr& part : x->operands) {
    const Index length = across ? part->cols : part->rows;
    if (place < length) return entry_of(part, row, col);
    place -= length;
  }
  return nullptr;
}

bool is_symmetric_table(const DerivationPtr& x) {
  for (Index i = 0; i < x->rows; ++i) {
    for (Index j = 0; j < i; ++j) {
      if (!are_alike(entry_of(x, i, j), entry_of(x, j, i))) return false;
    }
  }
  return true;
}

bool is_transpose_of(const DerivationPtr& x, const DerivationPtr& y) {
  if (x->is_given() && y->is_given()) return are_written_alike(x->exact, transpose(y->exact));
  return x->operation == transposition && are_alike(x->operands.front(), y);
}

bool is_multiple_of(const DerivationPtr& x, const DerivationPtr& y) {
  const Kind kind = x->operation.kind;
  return are_alike(x, y) ||
         ((kind == Kind::negation || kind == Kind::multiple) && is_multiple_of(x->operands.back(), y));
}

/// M + a·b' + b·(a + c·b)' for a symmetric M and a scalar c, which is how quasi-Newton methods update.
bool is_symmetric_update(const DerivationPtr& first, const DerivationPtr& last) {
  const auto is = [](const DerivationPtr& x, Kind kind) { return x->operation.kind == kind; };
  if (!is(first, Kind::sum) || !is(first->operands[1], Kind::product) || !is(last, Kind::product) ||
      last->operands[1]->operation != transposition)
    return false;
  const auto& a_times_b = first->operands[1]->operands;
  const DerivationPtr& b = last->operands[0];
  const DerivationPtr& mixed = last->operands[1]->operands[0];
  return is_transpose_of(a_times_b[1], b) && is(mixed, Kind::sum) &&
         are_alike(mixed->operands[0], a_times_b[0]) && is_multiple_of(mixed->operands[1], b) &&
         is_symmetric_by_form(first->operands[0]);
}

bool examine(const DerivationPtr& x) {
  if (x->rows != x->cols) return false;
  if (x->rows <= 1) return true;
  if (x->is_given()) return are_written_alike(x->exact, transpose(x->exact));
  const DerivationPtr& first = x->operands.front();
  const DerivationPtr& last = x->operands.back();
  const auto& with = x->operation.with;
  switch (x->operation.kind) {
    case Kind::sum:
      if (is_transpose_of(first, last) || is_transpose_of(last, first) || is_symmetric_update(first, last))
        return true;
      [[fallthrough]];
    case Kind::add_multiple: return is_symmetric_by_form(first) && is_symmetric_by_form(last);
    case Kind::block: return with[0] == with[2] && is_symmetric_by_form(first);
    case Kind::join: return is_symmetric_table(x);
    case Kind::rearrangement:
      if (with[0] == static_cast<Index>(Layout::diagonal_matrix)) return true;
      [[fallthrough]];
    default: return reads_the_same_backwards(x);
  }
}

}  // namespace

bool is_symmetric_by_form(const DerivationPtr& x) {
  if (!x) return false;
  if (!x->symmetric_by_form) x->symmetric_by_form = examine(x);
  return *x->symmetric_by_form;
}

}  // namespace parseval
