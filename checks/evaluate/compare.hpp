// Comparisons: the arithmetic judges them, and here they become truths.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

/// What a residual is relative to.
struct Scale {
  Rational size;
  std::string_view of;  ///< "the larger side"
};

/// One link of a chain of comparisons, or one call of a predicate, as Session::review sees it.
struct Comparison {
  enum class Kind { whole_numbers, equation, order, definiteness };

  Kind kind;
  const Expr& expr;
  std::size_t link;
  const Context& context;
  Matrix left;
  Matrix right{};  ///< Definiteness has none.
  /// For each side: whether no arithmetic has computed it, as with a whole number or an empty sum.
  std::array<bool, 2> uncomputed{};

  /// What tells it from every other in the text.
  const Expr* site() const { return expr.operands[link].get(); }
  /// Decides it anew from its text, in another arithmetic.
  Truth decide_in(const Arithmetic& other) const;
  /// Of a chain: the larger side; or, against a zero, the operands of the outermost sum or product. Nothing
  /// against a written zero that has no such operands.
  std::optional<Scale> scale() const;
};

Truth compare_chain(const Expr& comparison, const Context& context);

/// For the call of a predicate: x == y. Floating point takes the residual relative to the largest entry of
/// `scale_from`.
Truth equal_beside(const Matrix& x, const Matrix& y, const Matrix& scale_from, const Expr& call,
                   const Context& context);

/// For a call of isposdef or ispossemidef.
Truth positive(const Matrix& x, Definiteness wanted, const Expr& call, const Context& context);

}  // namespace parseval
