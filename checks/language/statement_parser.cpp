#include <fmt/format.h>

#include <array>

#include "checks/language/expression_parser.hpp"

namespace parseval {
namespace {

using StatementKind = Statement::Kind;

constexpr std::array keywords = std::to_array<std::pair<std::string_view, StatementKind>>({
    {"title", StatementKind::title},
    {"note", StatementKind::note},
    {"include", StatementKind::include},
    {"arithmetic", StatementKind::arithmetic},
    {"tolerance", StatementKind::tolerance},
    {"given", StatementKind::given},
    {"assume", StatementKind::assume},
    {"check", StatementKind::check},
    {"refute", StatementKind::refute},
    {"prove", StatementKind::prove},
    {"show", StatementKind::show},
    {"plot", StatementKind::plot},
});

class StatementParser {
 public:
  explicit StatementParser(const Source& source) : parser_(source) {}

  std::vector<Statement> all() {
    std::vector<Statement> statements;
    for (parser_.skip_line_ends(); parser_.peek().kind != Token::Kind::end; parser_.skip_line_ends())
      statements.push_back(next());
    return statements;
  }

 private:
  Statement next() {
    const std::size_t start = parser_.position();
    Statement statement;
    statement.where = parser_.peek().where;
    try {
      read(statement);
      parser_.accept(";");
      if (parser_.peek().kind != Token::Kind::end)
        parser_.expect(Token::Kind::line_end, "the end of the line");
    } catch (const Fault& fault) {
      if (statement.claim.source == nullptr || !parser_.skip_statement(start)) throw;
      statement.fault = fault;
      statement.claim = parser_.since(statement.claim);
      statement.where = parser_.since(statement.where);
    }
    return statement;
  }

  void read(Statement& statement) {
    const Token& first = parser_.expect(Token::Kind::name, "a definition or a statement such as check");
    const Token& second = parser_.peek();
    const bool defines =
        second.is("=") || (!second.spaced && (second.is("(") || second.is("[")) && first.value != "assume");
    const auto* keyword = std::find_if(keywords.begin(), keywords.end(),
                                       [&](const auto& known) { return known.first == first.value; });
    if (keyword != keywords.end() && !defines) {
      statement.kind = keyword->second;
      read_after_keyword(statement);
    } else if (second.is("=") || second.is("(") || second.is("[")) {
      statement.name = first.value;
      read_definition(statement);
    } else {
      std::vector<std::string_view> words;
      words.reserve(keywords.size());
      for (const auto& known : keywords) words.push_back(known.first);
      const std::string hint = did_you_mean(first.value, words);
      throw Fault(first.where,
                  fmt::format("a line must be a definition, name = …, or start with a word such as check{}",
                              hint.empty() ? "; a comment starts with #" : hint));
    }
    statement.where = parser_.since(statement.where);
  }

  void read_after_keyword(Statement& statement) {
    switch (statement.kind) {
      case StatementKind::title:
      case StatementKind::note:
      case StatementKind::include:
        statement.name = parser_.expect(Token::Kind::text, "a text in double quotes").value;
        break;
      case StatementKind::arithmetic: statement.body = list(); break;
      case StatementKind::tolerance: statement.body = parser_.expression(); break;
      case StatementKind::assume: statement.body = parser_.with_loops(parser_.expression()); break;
      case StatementKind::given:
        statement.name = parser_.expect(Token::Kind::name, "a name").value;
        parser_.expect("in");
        statement.body = parser_.expression();
        break;
      default: read_labelled(statement);
    }
  }

  ExprPtr list() {
    auto items = std::make_unique<Expr>(Expr::Kind::row, parser_.peek().where);
    do {
      if (!items->operands.empty()) parser_.skip_line_ends();
      items->operands.push_back(parser_.expression());
    } while (parser_.accept(","));
    items->where = parser_.since(items->where);
    return items;
  }

  void read_labelled(Statement& statement) {
    statement.name = parser_.expect(Token::Kind::text, "a label in double quotes").value;
    read_headline(statement);
    parser_.expect(":");
    const std::size_t after_colon = parser_.since(statement.where).end;
    statement.claim = {statement.where.source, after_colon, after_colon};
    parser_.skip_line_ends();
    statement.claim = parser_.peek().where;
    statement.body =
        parser_.with_loops(statement.kind == StatementKind::plot ? list() : parser_.expression());
    while (statement.is_claim() && parser_.accept_continuation("where")) {
      ExprPtr conditions = list();
      for (ExprPtr& condition : conditions->operands) add_condition(statement, std::move(condition));
    }
    if (statement.is_claim() && parser_.accept_continuation("within"))
      statement.within = parser_.expression();
    if (parser_.accept_continuation("for") || parser_.accept_continuation("where")) {
      throw Fault(parser_.since(statement.claim), "a claim's clauses stand in the order for, where, within");
    }
    statement.claim = parser_.since(statement.claim);
  }

  /// The word has a meaning only after a label, so it stays free as a name.
  void read_headline(Statement& statement) {
    if (parser_.peek().kind != Token::Kind::name || parser_.peek().value != "headline") return;
    const Location word = parser_.take().where;
    if (!statement.is_claim()) throw Fault(word, "only a check, a refute or a prove can be a headline");
    statement.headline = parser_.peek().kind == Token::Kind::text ? parser_.take().value : statement.name;
    if (statement.headline->empty())
      throw Fault(parser_.since(word), "a headline needs a name, of its own or from the label");
  }

  static void add_condition(Statement& statement, ExprPtr condition) {
    if (condition->kind == Expr::Kind::conjunction) {
      for (ExprPtr& part : condition->operands) add_condition(statement, std::move(part));
    } else if (condition->kind == Expr::Kind::name && condition->name == "defined") {
      statement.where_defined = true;
    } else {
      statement.conditions.push_back(std::move(condition));
    }
  }

  void read_definition(Statement& statement) {
    if (parser_.accept("(")) {
      statement.kind = StatementKind::function;
      do {
        const Token& parameter = parser_.expect(
            Token::Kind::name, "the name of a parameter (entries of a matrix cannot be assigned)");
        if (std::count(statement.parameters.begin(), statement.parameters.end(), parameter.value) != 0) {
          throw Fault(parameter.where, "this parameter is named twice");
        }
        statement.parameters.push_back(parameter.value);
      } while (parser_.accept(","));
      parser_.expect(")");
    } else if (parser_.accept("[")) {
      read_term_index(statement);
    }
    if (parser_.peek().is("=="))
      throw Fault(parser_.peek().where, "a claim starts with check \"label\":, and a definition has one =");
    parser_.expect("=");
    parser_.skip_line_ends();
    statement.body = parser_.with_loops(parser_.expression());
  }

  void read_term_index(Statement& statement) {
    statement.kind =
        parser_.peek().kind == Token::Kind::name ? StatementKind::rule : StatementKind::first_term;
    if (statement.kind == StatementKind::rule) statement.parameters.push_back(parser_.take().value);
    const bool negative = parser_.accept("-");
    if (negative || statement.kind == StatementKind::first_term || parser_.accept("+")) {
      const Token& number = parser_.expect(Token::Kind::number, "an index such as 0, k or k+1");
      if (number.value.size() > 15 || number.value.find_first_not_of("0123456789") != std::string::npos) {
        throw Fault(number.where, "the index of a term must be a whole number of at most 15 digits");
      }
      statement.offset = std::stoll(number.value) * (negative ? -1 : 1);
    }
    if (parser_.peek().is(",")) {
      throw Fault(parser_.peek().where,
                  "a sequence has one index; write a matrix as [… for i in 1..m, j in 1..n], or a function "
                  "as f(i, j) = …");
    }
    parser_.expect("]");
  }

  ExpressionParser parser_;
};

}  // namespace

std::string_view keyword_of(Statement::Kind kind) {
  const auto* keyword =
      std::find_if(keywords.begin(), keywords.end(), [&](const auto& known) { return known.second == kind; });
  return keyword == keywords.end() ? "" : keyword->first;
}

std::vector<Statement> parse_statements(const Source& source) { return StatementParser(source).all(); }

}  // namespace parseval
