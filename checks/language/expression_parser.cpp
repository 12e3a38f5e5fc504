#include "checks/language/expression_parser.hpp"

#include <fmt/format.h>

#include <array>

#include "parseval/numbers/decimal.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Kind = Expr::Kind;

struct ChainOperator {
  Kind chain;
  std::string_view symbol;
  Operator meaning;
};

constexpr std::array chain_operators = std::to_array<ChainOperator>({
    {Kind::sum, "+", Operator::plus},
    {Kind::sum, "-", Operator::minus},
    {Kind::product, "*", Operator::times},
    {Kind::product, "/", Operator::over},
    {Kind::product, "\\", Operator::under},
    {Kind::comparison, "==", Operator::equal},
    {Kind::comparison, "!=", Operator::unequal},
    {Kind::comparison, "<", Operator::less},
    {Kind::comparison, "<=", Operator::at_most},
    {Kind::comparison, ">", Operator::greater},
    {Kind::comparison, ">=", Operator::at_least},
    {Kind::conjunction, "and", Operator::times},
    {Kind::disjunction, "or", Operator::plus},
});

void require_shallow(int depth, Location where) {
  if (depth > limits::nesting)
    throw Fault(where, fmt::format("this is nested deeper than the limit of {} levels", limits::nesting));
}

}  // namespace

/// One level deeper, in a new setting, for the object's life.
class ExpressionParser::Nested {
 public:
  Nested(ExpressionParser& parser, Setting setting) : parser_(parser), outer_(parser.setting_) {
    require_shallow(parser.depth_ + 1, parser.last_);
    ++parser.depth_;
    parser.setting_ = setting;
  }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() {
    --parser_.depth_;
    parser_.setting_ = outer_;
  }

 private:
  ExpressionParser& parser_;
  Setting outer_;
};

ExpressionParser::ExpressionParser(const Source& source)
    : tokens_(tokenize({&source, 0, source.text.size()})), last_{&source, 0, 0} {}

const Token& ExpressionParser::peek() {
  if (setting_ == Setting::parentheses) skip_line_ends();
  const Token& token = tokens_[at_];
  if (token.kind == Token::Kind::broken) throw Fault(token.where, token.value);
  return token;
}

const Token& ExpressionParser::take() {
  const Token& token = peek();
  if (token.kind != Token::Kind::end) ++at_;
  last_ = token.where;
  return token;
}

bool ExpressionParser::accept(std::string_view symbol) {
  if (!peek().is(symbol)) return false;
  take();
  return true;
}

bool ExpressionParser::accept_continuation(std::string_view word) {
  const std::size_t before = at_;
  skip_line_ends();
  if (tokens_[at_].is(word)) return accept(word);
  at_ = before;
  return false;
}

void ExpressionParser::expect(std::string_view symbol) {
  if (!accept(symbol)) unexpected(symbol);
}

const Token& ExpressionParser::expect(Token::Kind kind, std::string_view what) {
  if (peek().kind != kind) unexpected(what);
  return take();
}

void ExpressionParser::skip_line_ends() {
  while (tokens_[at_].kind == Token::Kind::line_end) ++at_;
}

Location ExpressionParser::since(Location start) const {
  return {start.source, start.begin, std::max(start.begin, last_.end)};
}

void ExpressionParser::unexpected(std::string_view wanted) {
  const Token& token = peek();
  if (token.kind == Token::Kind::end || token.kind == Token::Kind::line_end) {
    throw Fault({last_.source, last_.end, last_.end}, fmt::format("expected {} after this", wanted));
  }
  const bool after_value = at_ > 0 && (tokens_[at_ - 1].kind == Token::Kind::number ||
                                       tokens_[at_ - 1].is(")") || tokens_[at_ - 1].is("'"));
  std::string_view hint;
  if (token.is("=")) hint = "; write == to compare";
  if (token.is(":")) hint = "; write a range as 1..n";
  if (token.is("'")) hint = "; text goes in double quotes, and a transpose directly after its matrix";
  if (after_value && (token.kind == Token::Kind::name || token.is("("))) hint = "; a product needs *";
  throw Fault(token.where,
              fmt::format("expected {}, not {}{}", wanted, token.where.text().substr(0, 40), hint));
}

bool ExpressionParser::skip_statement(std::size_t start) {
  int open = 0;
  for (at_ = start; tokens_[at_].kind != Token::Kind::end; ++at_) {
    const Token& token = tokens_[at_];
    open += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
    const Token& next = peek_second();
    if (token.kind != Token::Kind::line_end) last_ = token.where;
    // The next statement starts with a name in the first column.
    if (open <= 0 && token.kind == Token::Kind::line_end && next.kind == Token::Kind::name &&
        next.where.begin == token.where.end)
      break;
  }
  return open <= 0;
}

ExprPtr ExpressionParser::wrap(Kind kind, Location start, ExprPtr operand) const {
  auto result = std::make_unique<Expr>(kind, since(start));
  result->operands.push_back(std::move(operand));
  return result;
}

std::optional<Operator> ExpressionParser::next_operator(Kind kind) {
  const Token& token = peek();
  // [1 -2] has two entries.
  if (kind == Kind::sum && setting_ == Setting::matrix && token.spaced && !peek_second().spaced &&
      peek_second().kind != Token::Kind::line_end)
    return std::nullopt;
  for (const ChainOperator& candidate : chain_operators) {
    if (candidate.chain != kind || !accept(candidate.symbol)) continue;
    skip_line_ends();
    return candidate.meaning;
  }
  return std::nullopt;
}

ExprPtr ExpressionParser::chain(Kind kind, Level operand) {
  const Location start = peek().where;
  ExprPtr result = (this->*operand)();
  for (bool first = true; const auto meaning = next_operator(kind); first = false) {
    if (first) result = wrap(kind, start, std::move(result));
    result->operators.push_back(*meaning);
    result->operands.push_back((this->*operand)());
    result->where = since(start);
  }
  return result;
}

ExprPtr ExpressionParser::expression() { return chain(Kind::disjunction, &ExpressionParser::conjunction); }
ExprPtr ExpressionParser::conjunction() { return chain(Kind::conjunction, &ExpressionParser::negation); }
ExprPtr ExpressionParser::comparison() { return chain(Kind::comparison, &ExpressionParser::range); }
ExprPtr ExpressionParser::sum() { return chain(Kind::sum, &ExpressionParser::product); }
ExprPtr ExpressionParser::product() { return chain(Kind::product, &ExpressionParser::unary); }
ExprPtr ExpressionParser::unary() { return signed_by(&ExpressionParser::power); }

ExprPtr ExpressionParser::negation() {
  const Location start = peek().where;
  if (!accept("not")) return comparison();
  const Nested nested(*this, setting_);
  return wrap(Kind::negation, start, negation());
}

ExprPtr ExpressionParser::range() {
  const Location start = peek().where;
  ExprPtr first = sum();
  if (!accept("..")) return first;
  skip_line_ends();
  ExprPtr last = sum();
  ExprPtr result = wrap(Kind::range, start, std::move(first));
  result->operands.push_back(std::move(last));
  return result;
}

ExprPtr ExpressionParser::signed_by(Level operand) {
  const Location start = peek().where;
  const bool negative = accept("-");
  if (!negative && !accept("+")) return (this->*operand)();
  const Nested nested(*this, setting_);
  ExprPtr value = signed_by(operand);
  return negative ? wrap(Kind::negative, start, std::move(value)) : std::move(value);
}

ExprPtr ExpressionParser::power() {
  const Location start = peek().where;
  ExprPtr base = postfix();
  if (!accept("^")) return base;
  skip_line_ends();
  ExprPtr exponent = signed_by(&ExpressionParser::postfix);
  if (tokens_[at_ - 1].is("'")) throw Fault(last_, "languages read A^2' differently; write (A^2)'");
  if (peek().is("^")) throw Fault(peek().where, "languages read a^b^c differently; write (a^b)^c or a^(b^c)");
  ExprPtr result = wrap(Kind::power, start, std::move(base));
  result->operands.push_back(std::move(exponent));
  return result;
}

/// In a matrix, a space before a bracket or a prime starts a new entry.
bool ExpressionParser::attached(std::string_view symbol) {
  return peek().is(symbol) && !(setting_ == Setting::matrix && peek().spaced);
}

ExprPtr ExpressionParser::postfix() {
  const Location start = peek().where;
  ExprPtr result = primary();
  for (int suffixes = 0;; require_shallow(depth_ + ++suffixes, last_)) {
    if (attached("'")) {
      take();
      result = wrap(Kind::transpose, start, std::move(result));
    } else if (attached("[")) {
      result = index(std::move(result));
      result->where = since(start);
    } else if (attached(".")) {
      take();
      const std::string& name = expect(Token::Kind::name, "the name of a field").value;
      result = wrap(Kind::field, start, std::move(result));
      result->name = name;
    } else if (attached("(") && result->kind == Kind::name && result->where.end == last_.end) {
      result = call(std::move(result));
    } else {
      return result;
    }
  }
}

void ExpressionParser::close(const Token& opening, std::string_view symbol) {
  if (accept(symbol)) return;
  const bool later_line = peek().where.line() > last_.line();
  if (peek().kind == Token::Kind::end || later_line)
    throw Fault(opening.where, fmt::format("this {} has no {} to close it", opening.value, symbol));
  unexpected(symbol);
}

ExprPtr ExpressionParser::primary() {
  if (peek().is("[")) return matrix();
  if (peek().is("(")) {
    const Token& opening = take();
    const Nested nested(*this, Setting::parentheses);
    ExprPtr inner = with_loops(expression());
    close(opening, ")");
    return inner;
  }
  const Token::Kind kind = peek().kind;
  if (kind != Token::Kind::name && kind != Token::Kind::text && kind != Token::Kind::number)
    unexpected("a value");
  const Token& token = take();
  auto result = std::make_unique<Expr>(kind == Token::Kind::name   ? Kind::name
                                       : kind == Token::Kind::text ? Kind::text
                                                                   : Kind::number,
                                       token.where);
  if (kind != Token::Kind::number) {
    result->name = token.value;
    return result;
  }
  try {
    result->number = parse_decimal(token.value).value().value();
  } catch (const Invalid& error) {
    throw Fault(token.where, error.what());
  }
  return result;
}

ExprPtr ExpressionParser::with_loops(ExprPtr body) {
  if (!accept_continuation("for")) return body;
  const Location start = body->where;
  ExprPtr result = wrap(Kind::generator, start, std::move(body));
  do {
    const bool own_for = tokens_[at_ - 1].is("for");
    skip_line_ends();
    require_shallow(static_cast<int>(result->loops.size()), last_);
    Loop loop{expect(Token::Kind::name, "the name of an index").value, {}, {}, own_for};
    if (peek().is("=")) throw Fault(peek().where, "write for k in 1..n");
    expect("in");
    loop.values = range();
    if (accept_continuation("if")) loop.filter = expression();
    result->loops.push_back(std::move(loop));
  } while (accept(",") || accept_continuation("for"));
  result->where = since(start);
  return result;
}

ExprPtr ExpressionParser::call(ExprPtr callee) {
  const Token& opening = take();
  const Nested nested(*this, Setting::parentheses);
  callee->kind = Kind::call;
  while (!peek().is(")")) {
    std::string keyword;
    if (peek().kind == Token::Kind::name && peek_second().is("=")) {
      keyword = take().value;
      take();
    }
    callee->keywords.push_back(std::move(keyword));
    callee->operands.push_back(with_loops(expression()));
    if (!accept(",")) break;
  }
  close(opening, ")");
  callee->where = since(callee->where);
  return callee;
}

ExprPtr ExpressionParser::index(ExprPtr target) {
  const Token& opening = take();
  const Nested nested(*this, Setting::parentheses);
  ExprPtr result = wrap(Kind::index, opening.where, std::move(target));
  do {
    result->operands.push_back(accept(":") ? std::make_unique<Expr>(Kind::everything, last_) : expression());
  } while (accept(","));
  close(opening, "]");
  return result;
}

ExprPtr ExpressionParser::row() {
  auto result = std::make_unique<Expr>(Kind::row, peek().where);
  for (;;) {
    result->operands.push_back(expression());
    result->where = since(result->where);
    const Token& next = peek();
    if (next.is("]") || next.is(";") || next.is("for") || next.kind == Token::Kind::line_end ||
        next.kind == Token::Kind::end)
      return result;
    if (accept(",")) {
      if (peek().kind == Token::Kind::line_end) {
        throw Fault(last_,
                    "languages differ on whether a comma at the end of a line ends the row; end a row with ; "
                    "and keep each row on one line");
      }
    } else if (!next.spaced) {
      unexpected("a comma, a space or ]");
    }
  }
}

ExprPtr ExpressionParser::matrix() {
  const Token& opening = take();
  const Nested nested(*this, Setting::matrix);
  auto result = std::make_unique<Expr>(Kind::matrix, opening.where);
  for (skip_line_ends(); !peek().is("]") && peek().kind != Token::Kind::end; skip_line_ends()) {
    ExprPtr entries = row();
    if (result->operands.empty() && entries->operands.size() == 1) {
      const Nested loops(*this, Setting::parentheses);
      const Expr* const entry = entries->operands.front().get();
      entries->operands.front() = with_loops(std::move(entries->operands.front()));
      if (entries->operands.front().get() != entry) {
        close(opening, "]");
        result = std::move(entries->operands.front());
        result->kind = Kind::comprehension;
        if (std::any_of(result->loops.begin() + 1, result->loops.end(),
                        [](const Loop& loop) { return loop.own_for; })) {
          throw Fault(since(opening.where),
                      "languages read a second for in [ ] as one long list; write for i in …, j in … for a "
                      "matrix, or vcat(… for …)");
        }
        result->where = since(opening.where);
        return result;
      }
    }
    result->operands.push_back(std::move(entries));
    accept(";");
  }
  close(opening, "]");
  result->where = since(opening.where);
  if (result->operands.empty())
    throw Fault(result->where, "an empty matrix needs a shape; write zeros(n, 0)");
  const auto& first_row = result->operands.front()->operands;
  const auto is_row_literal = [](const ExprPtr& entry) {
    return entry->kind == Kind::matrix && entry->operands.size() == 1;
  };
  if (result->operands.size() == 1 && first_row.size() > 1 &&
      std::all_of(first_row.begin(), first_row.end(), is_row_literal)) {
    throw Fault(result->where,
                "languages read [[1, 2], [3, 4]] differently; write [1, 2; 3, 4] for two rows, or [1, 2, 3, "
                "4] for one");
  }
  return result;
}

ExprPtr parse_expression(const Source& source) {
  ExpressionParser parser(source);
  parser.skip_line_ends();
  ExprPtr result = parser.with_loops(parser.expression());
  parser.skip_line_ends();
  parser.expect(Token::Kind::end, "the end of the expression");
  return result;
}

}  // namespace parseval
