// What a built-in is, and what it is handed.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

/// One call's arguments, evaluated as they are asked for.
class Call {
 public:
  Call(const Expr& expr, const Context& context)
      : expr(expr), context(context), arithmetic(context.arithmetic()) {}

  const Expr& expr;
  const Context& context;
  const Arithmetic& arithmetic;

  const Expr& argument(std::size_t k) const { return *expr.operands[k]; }
  /// Whether an optional argument is there.
  bool has(std::size_t k) const { return k < expr.operands.size(); }
  Value value(std::size_t k) const;
  Matrix matrix(std::size_t k) const;
  /// `I` and an empty sum take this shape.
  Matrix matrix(std::size_t k, Extent rows, Extent cols) const;
  /// For a question with one answer for the zeros of all shapes.
  Matrix matrix_or_zero(std::size_t k) const;
  /// Where only a row or a column can stand; the caller checks that it is one.
  Matrix vector(std::size_t k) const;
  Matrix scalar(std::size_t k) const;
  std::string text(std::size_t k) const;
  Index index(std::size_t k) const;
  Extent extent(std::size_t k) const;
  Index size(std::size_t k) const { return extent(k).count(); }

  /// The position of the argument with this keyword.
  std::optional<std::size_t> find(std::string_view keyword) const;
  std::size_t position(std::string_view keyword) const { return find(keyword).value(); }
  /// No matrix if the keyword is absent.
  Matrix optional_matrix(std::string_view keyword, Extent rows, Extent cols) const;
  std::optional<Index> optional_index(std::string_view keyword) const;
  std::optional<bool> optional_flag(std::string_view keyword) const;
  bool flag(std::string_view keyword, bool fallback) const {
    return optional_flag(keyword).value_or(fallback);
  }

  /// An exact matrix in the arithmetic of the call.
  Value from_exact(const Matrix& x) const { return convert(x, arithmetic); }
};

/// One row of a table in checks/builtins. Every signature of a program's vocabulary is one of these.
struct Builtin : Signature {
  Builtin(std::string_view signature, std::string_view summary, std::string_view example,
          Value (*compute)(const Call&))
      : Signature(signature, summary, example), compute(compute) {}

  Value (*compute)(const Call&);
};

/// A record whose fields are computed when they are read.
Value make_record(std::vector<std::string_view> names, std::function<Value(std::size_t)> field);

}  // namespace parseval
