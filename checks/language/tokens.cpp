#include "checks/language/tokens.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

struct Spelling {
  std::string_view written;
  std::string_view meaning;
};

/// Forms of other languages, each with what to write in its place. They are tried before the symbols.
constexpr std::array look_alikes = std::to_array<Spelling>({
    {".*",
     "there is no entrywise product .*; write * for the matrix product, or [X[i, j] * Y[i, j] for i in 1..m, "
     "j in 1..n]"},
    {"./", "there is no entrywise quotient ./; write [X[i, j] / Y[i, j] for i in 1..m, j in 1..n]"},
    {".^", "there is no entrywise power .^; write [X[i, j]^2 for i in 1..m, j in 1..n]"},
    {".'", "write X' for the transpose"},
    {"...", "a line goes on after an operator or inside brackets, without ...; a range is 1..n"},
    {"~=", "write != for \"not equal\""},
    {"<>", "write != for \"not equal\""},
    {"**", "write ^ for a power"},
    {"//", "write / for a quotient, which is exact, and # for a comment"},
    {"&", "write and"},
    {"|", "write or; for a magnitude, write abs(x) or norm(v)"},
    {"@", "write * for the matrix product"},
    {"%", "a comment starts with #"},
    {"~", "write not"},
    {"×", "write * for a product"},
    {"·", "write * for a product, and x' * y for an inner product"},
    {"⋅", "write * for a product, and x' * y for an inner product"},
    {"ᵀ", "write X' for the transpose"},
    {"⊤", "write X' for the transpose"},
    {"⁻", "write ^-1 or inv(X)"},
    {"²", "write ^2"},
    {"√", "write sqrt(x)"},
    {"⊗", "write kron(X, Y)"},
    {"≈", "write ==; floating point compares within its tolerance"},
    {"–", "this is a dash; write - for a minus sign"},
    {"—", "this is a dash; write - for a minus sign"},
});

/// Longer spellings come first. The typographic ones are what a PDF gives when copied.
constexpr std::array symbols = std::to_array<Spelling>({
    {"==", "=="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="}, {"..", ".."}, {"≠", "!="},
    {"≤", "<="},  {"≥", ">="},  {"−", "-"},   {"∗", "*"},   {"′", "'"},   {"’", "'"},
    {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},   {"\\", "\\"}, {"^", "^"},
    {"'", "'"},   {"(", "("},   {")", ")"},   {"[", "["},   {"]", "]"},   {",", ","},
    {";", ";"},   {":", ":"},   {"=", "="},   {"<", "<"},   {">", ">"},   {".", "."},
});

constexpr std::array<std::string_view, 8> reserved_words{"for",    "in",  "if", "where",
                                                         "within", "and", "or", "not"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool starts_name(std::int32_t code) {
  const auto category = utf8proc_category(code);
  return code == '_' || category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL ||
         category == UTF8PROC_CATEGORY_LO;
}

bool continues_name(std::int32_t code) {
  const bool subscript = (code >= 0x2080 && code <= 0x2089) || (code >= 0x2090 && code <= 0x209C);
  return starts_name(code) || (code >= '0' && code <= '9') || subscript ||
         utf8proc_category(code) == UTF8PROC_CATEGORY_MN;
}

class Lexer {
 public:
  explicit Lexer(Location stretch) : source_(stretch.source), end_(stretch.end), rest_(stretch.text()) {}

  Token next() {
    Token token;
    token.spaced = skip_space() || after_line_end_;
    const std::size_t begin = offset();
    read(token);
    token.where = {source_, begin, offset()};
    after_line_end_ = token.kind == Token::Kind::line_end;
    return token;
  }

 private:
  std::size_t offset() const { return end_ - rest_.size(); }
  char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }
  bool accept(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }
  void skip_digits() {
    while (is_digit(peek())) rest_.remove_prefix(1);
  }

  bool skip_space() {
    const std::size_t before = rest_.size();
    while (!rest_.empty()) {
      const Character next = first_character(rest_);
      if (next.code == '#') {
        rest_.remove_prefix(first_line_end(rest_).data() - rest_.data());
      } else if (next.code == '\t' || utf8proc_category(next.code) == UTF8PROC_CATEGORY_ZS) {
        rest_.remove_prefix(next.bytes);
      } else {
        break;
      }
    }
    return rest_.size() != before;
  }

  static void set(Token& token, Token::Kind kind, std::string_view value) {
    token.kind = kind;
    token.value = value;
  }

  void read(Token& token) {
    if (rest_.empty()) return;
    constexpr std::size_t longest_ending = 3;
    if (const auto ending = first_line_end(rest_.substr(0, longest_ending)); ending.data() == rest_.data()) {
      accept(ending);
      return set(token, Token::Kind::line_end, "");
    }
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return read_number(token);
    if (accept("\"")) return read_text(token, false);
    if (accept("“") || accept("”") || accept("„")) return read_text(token, true);
    const Character first = first_character(rest_);
    if (starts_name(first.code)) return read_name(token);
    for (const Spelling& form : look_alikes) {
      if (accept(form.written)) return set(token, Token::Kind::broken, form.meaning);
    }
    for (const Spelling& form : symbols) {
      if (accept(form.written)) return set(token, Token::Kind::symbol, form.meaning);
    }
    const std::string_view character = rest_.substr(0, first.bytes);
    rest_.remove_prefix(first.bytes);
    if (first.code < 0) return set(token, Token::Kind::broken, not_utf8);
    set(token, Token::Kind::broken,
        first.code == '!'
            ? "write not"
            : fmt::format("the character {} (U+{:04X}) has no meaning here", character, first.code));
  }

  void read_name(Token& token) {
    const std::string_view from = rest_;
    for (Character next; !rest_.empty() && continues_name((next = first_character(rest_)).code);)
      rest_.remove_prefix(next.bytes);
    const std::string_view name = from.substr(0, from.size() - rest_.size());
    const bool reserved =
        std::find(reserved_words.begin(), reserved_words.end(), name) != reserved_words.end();
    set(token, reserved ? Token::Kind::symbol : Token::Kind::name, name);
  }

  void read_number(Token& token) {
    const std::string_view from = rest_;
    skip_digits();
    const bool entrywise = std::string_view(".*/^").find(peek(1)) != std::string_view::npos;
    if (peek() == '.' && !entrywise) {
      rest_.remove_prefix(1);
      if (!is_digit(peek())) return set(token, Token::Kind::broken, "a decimal point needs a digit after it");
      skip_digits();
    }
    std::string number(from.substr(0, from.size() - rest_.size()));
    const std::string_view mantissa_end = rest_;
    if (accept("e") || accept("E")) {
      const bool negative = accept("-") || accept("−");
      if (!negative) accept("+");
      const std::string_view digits = rest_;
      skip_digits();
      if (digits.size() == rest_.size()) {
        rest_ = mantissa_end;
      } else {
        number.append(negative ? "e-" : "e").append(digits.substr(0, digits.size() - rest_.size()));
      }
    }
    set(token, Token::Kind::number, number);
    for (const std::string_view unit : {"im", "i", "j"}) {
      if (!rest_.starts_with(unit)) continue;
      const std::string_view after = rest_.substr(unit.size());
      if (!after.empty() && continues_name(first_character(after).code)) continue;
      rest_ = after;
      return set(token, Token::Kind::broken, "there are no complex numbers; a product needs *");
    }
  }

  void read_text(Token& token, bool typographic) {
    std::string content;
    bool valid = true;
    while (!accept("\"") && !(typographic && (accept("”") || accept("“")))) {
      if (rest_.empty() || peek() == '\n')
        return set(token, Token::Kind::broken, "this text has no closing \" on its line");
      if (peek() == '\\' && (peek(1) == '"' || peek(1) == '\\')) rest_.remove_prefix(1);
      const Character next = first_character(rest_);
      valid = valid && next.code >= 0;
      content += rest_.substr(0, next.bytes);
      rest_.remove_prefix(next.bytes);
    }
    set(token, valid ? Token::Kind::text : Token::Kind::broken, valid ? content : not_utf8);
  }

  static constexpr std::string_view not_utf8 = "this is not UTF-8 text; save the file as UTF-8";
  const Source* source_;
  std::size_t end_;
  std::string_view rest_;
  bool after_line_end_ = false;
};

}  // namespace

std::vector<Token> tokenize(Location stretch) {
  Lexer lexer(stretch);
  std::vector<Token> tokens;
  do {
    tokens.push_back(lexer.next());
  } while (tokens.back().kind != Token::Kind::end);
  return tokens;
}

std::string compact_text(Location stretch) {
  const std::string_view written = stretch.text();
  if (first_line_end(written).empty()) return std::string(written);
  std::string result;
  std::vector<bool> in_matrix;
  bool after_value = false;
  bool row_ended = false;
  for (const Token& token : tokenize(stretch)) {
    if (token.kind == Token::Kind::end) break;
    if (token.kind == Token::Kind::line_end) {
      row_ended = after_value && !in_matrix.empty() && in_matrix.back();
      continue;
    }
    if (std::exchange(row_ended, false) && !token.is("]") && !token.is("for") && !token.is("if") &&
        !token.is(";"))
      result += ';';
    if (token.spaced && !result.empty()) result += ' ';
    result += token.where.text();
    if (token.is("(") || token.is("[")) in_matrix.push_back(token.is("[") && (token.spaced || !after_value));
    if ((token.is(")") || token.is("]")) && !in_matrix.empty()) in_matrix.pop_back();
    after_value = token.kind != Token::Kind::symbol || token.is(")") || token.is("]") || token.is("'");
  }
  return result;
}

}  // namespace parseval
