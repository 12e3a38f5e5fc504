// The table of built-ins. It drives evaluation, the checking of calls, `parseval help` and the reference
// page.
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
  Value value(std::size_t k) const;
  Matrix matrix(std::size_t k) const;
  /// `I` and an empty sum take this shape.
  Matrix matrix(std::size_t k, Index rows, Index cols) const;
  /// For a question with one answer for the zeros of all shapes.
  Matrix matrix_or_zero(std::size_t k) const;
  /// Where only a row or a column can stand; the caller checks that it is one.
  Matrix vector(std::size_t k) const;
  Matrix scalar(std::size_t k) const;
  Index index(std::size_t k) const;
  Index size(std::size_t k) const;

  /// The position of the argument with this keyword.
  std::optional<std::size_t> find(std::string_view keyword) const;
  std::size_t position(std::string_view keyword) const { return find(keyword).value(); }
  /// No matrix if the keyword is absent.
  Matrix optional_matrix(std::string_view keyword, Index rows, Index cols) const;
  std::optional<Index> optional_index(std::string_view keyword) const;
  std::optional<bool> optional_flag(std::string_view keyword) const;
  bool flag(std::string_view keyword, bool fallback) const {
    return optional_flag(keyword).value_or(fallback);
  }

  /// An exact matrix in the arithmetic of the call.
  Value from_exact(const Matrix& x) const { return convert(x, arithmetic); }
};

struct Builtin {
  /// `signature` reads "cg(A, b; prior, x0?)": keywords follow the semicolon, and ? marks an optional
  /// one. A last "…" allows any further arguments of its sort. A constant has no parentheses.
  Builtin(std::string_view signature, std::string_view summary, std::string_view example,
          Value (*compute)(const Call&));

  /// As a user writes it: "cg(A, b, prior = …, [x0 = …])".
  std::string usage() const;
  /// What is wrong with the number or the keywords of a call's arguments.
  std::optional<std::string> complaint_about(const Expr& use) const;

  std::string_view name;
  std::string_view group;
  std::string_view summary;
  std::string_view example;  ///< A true claim; the tests run it.
  Value (*compute)(const Call&);

 private:
  bool constant_;
  std::vector<std::string_view> positional_;
  std::vector<std::string_view> keywords_;
};

const std::vector<Builtin>& builtins();
std::optional<std::size_t> find_builtin(std::string_view name);
/// Whether `expr` calls the built-in of this name.
bool calls(const Expr& expr, std::string_view name);
/// Whether a built-in may run on the letters of a proof. The others would read an open size as a number.
bool holds_at_every_size(std::string_view name);
/// Whether `word` is one of the fixed choices after `keyword =`.
bool is_word_for(std::string_view keyword, std::string_view word);

// The groups of the table, one file each.
std::vector<Builtin> making_builtins();
std::vector<Builtin> algebra_builtins();
std::vector<Builtin> predicate_builtins();
std::vector<Builtin> loop_builtins();
std::vector<Builtin> solver_builtins();
std::vector<Builtin> crossing_builtins();
std::vector<Builtin> plot_builtins();

/// A record whose fields are computed when they are read.
Value make_record(std::vector<std::string_view> names, std::function<Value(std::size_t)> field);

}  // namespace parseval
