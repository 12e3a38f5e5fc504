// The syntax tree of the case language.
#pragma once

#include <memory>
#include <optional>

#include "checks/language/tokens.hpp"
#include "parseval/numbers/rational.hpp"

namespace parseval {

namespace limits {
constexpr Index case_file_bytes = Index{16} << 20;
constexpr int nesting = 200;
}  // namespace limits

enum class Operator { plus, minus, times, over, under, equal, unequal, less, at_most, greater, at_least };

/// What a name stands for. The parser leaves it unknown, and Program fills it in.
struct Binding {
  enum class Kind { unknown, local, definition, builtin };
  Kind kind = Kind::unknown;
  std::size_t index = 0;  ///< For a local, how many newer locals there are.
};

struct Expr;
using ExprPtr = std::unique_ptr<Expr>;

/// variable in values if filter
struct Loop {
  std::string variable;
  ExprPtr values;
  ExprPtr filter;
  bool own_for = false;  ///< It follows the word for, and not a comma.
};

struct Expr {
  enum class Kind {
    number,
    text,
    name,
    everything,  ///< The index `:`.
    matrix,      ///< Its operands are rows.
    row,
    comprehension,  ///< [operand for loops]
    generator,      ///< operand for loops
    call,           ///< name(operands), with a keyword, or "", for each
    index,          ///< operands[0][operands[1], …]
    field,          ///< operand.name
    transpose,
    negative,
    power,
    product,  ///< Chains: operators[k] stands between operands k and k + 1.
    sum,
    comparison,
    range,
    negation,
    conjunction,
    disjunction,
  };

  Expr(Kind kind, Location where) : kind(kind), where(where) {}

  Kind kind;
  Location where;
  std::string name;  ///< Also the content of a text.
  Rational number;
  Binding binding;
  std::vector<ExprPtr> operands;
  std::vector<Operator> operators;
  std::vector<std::string> keywords;
  std::vector<Loop> loops;
};

/// Whether `expr` calls the built-in of this name.
inline bool calls(const Expr& expr, std::string_view name) {
  return expr.kind == Expr::Kind::call && expr.binding.kind == Binding::Kind::builtin && expr.name == name;
}

struct Statement {
  enum class Kind {
    title,
    note,
    include,
    arithmetic,
    tolerance,
    value,
    function,
    first_term,
    rule,
    given,
    assume,
    check,
    refute,
    prove,
    show,
    plot,
  };

  Kind kind = Kind::value;
  Location where;
  std::string name;                     ///< What is defined, or the label, text or path.
  std::vector<std::string> parameters;  ///< Of a function, or the variable of a rule.
  Index offset = 0;                     ///< The index of a first term; c in a rule for x[k + c].
  /// A claim with a `for` is a generator. The items of `arithmetic` and the layers of `plot` are a row.
  ExprPtr body;
  std::vector<ExprPtr> conditions;  ///< After `where`.
  bool where_defined = false;
  ExprPtr within;
  /// The row that a claim has in the table which opens a report.
  std::optional<std::string> headline;
  /// What follows the label.
  Location claim;
  /// A statement with a label keeps its mistake to itself, so that the file's other claims still run.
  std::optional<Fault> fault;

  bool has_label() const { return kind >= Kind::check; }
  bool is_claim() const { return kind == Kind::check || kind == Kind::refute || kind == Kind::prove; }
};

/// The word that starts a statement, if one does.
std::string_view keyword_of(Statement::Kind kind);

// These throw Fault. The trees point into `source`.
std::vector<Statement> parse_statements(const Source& source);
ExprPtr parse_expression(const Source& source);

}  // namespace parseval
