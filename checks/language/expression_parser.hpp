#pragma once

#include "checks/language/syntax.hpp"

namespace parseval {

/// Recursive descent over the tokens of one source, loosest operator first.
class ExpressionParser {
 public:
  explicit ExpressionParser(const Source& source);

  ExprPtr expression();
  /// Wraps `body` in a generator if a `for` follows.
  ExprPtr with_loops(ExprPtr body);

  /// Passes over line ends where they mean nothing. A broken token throws here.
  const Token& peek();
  /// The token after the next, whatever it is.
  const Token& peek_second() const { return tokens_[std::min(at_ + 1, tokens_.size() - 1)]; }
  const Token& take();
  bool accept(std::string_view symbol);
  /// Also takes it from the start of the next line.
  bool accept_continuation(std::string_view word);
  void expect(std::string_view symbol);
  const Token& expect(Token::Kind kind, std::string_view what);
  void skip_line_ends();
  /// From `start` to the last token taken.
  Location since(Location start) const;
  /// Names the likely slip behind the next token.
  [[noreturn]] void unexpected(std::string_view wanted);

  /// After a fault in the statement that began at token `start`, moves to its end; false if brackets are left
  /// open.
  bool skip_statement(std::size_t start);
  std::size_t position() const { return at_; }

 private:
  /// Directly inside which brackets the parser stands.
  enum class Setting { statement, parentheses, matrix };
  class Nested;
  using Level = ExprPtr (ExpressionParser::*)();

  ExprPtr chain(Expr::Kind kind, Level operand);
  std::optional<Operator> next_operator(Expr::Kind kind);
  ExprPtr conjunction();
  ExprPtr negation();
  ExprPtr comparison();
  ExprPtr range();
  ExprPtr sum();
  ExprPtr product();
  ExprPtr signed_by(Level operand);
  ExprPtr unary();
  ExprPtr power();
  ExprPtr postfix();
  ExprPtr primary();
  ExprPtr call(ExprPtr callee);
  ExprPtr index(ExprPtr target);
  ExprPtr matrix();
  ExprPtr row();
  void close(const Token& opening, std::string_view symbol);
  bool attached(std::string_view symbol);
  ExprPtr wrap(Expr::Kind kind, Location start, ExprPtr operand) const;

  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  Location last_;
  Setting setting_ = Setting::statement;
  int depth_ = 0;
};

}  // namespace parseval
