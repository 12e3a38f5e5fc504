#pragma once

#include <cstdint>

#include "checks/language/source.hpp"

namespace parseval {

struct Token {
  enum class Kind { name, number, text, symbol, line_end, broken, end };

  Kind kind = Kind::end;
  /// A symbol or a reserved word in its plain spelling, a string's content, or why the token is broken.
  std::string value;
  Location where;
  bool spaced = false;  ///< White space comes before it.

  bool is(std::string_view symbol) const { return kind == Kind::symbol && value == symbol; }
};

/// Never throws: what cannot be read becomes a broken token. The last token is `end`.
std::vector<Token> tokenize(Location stretch);

/// Without comments, and on one line.
std::string compact_text(Location stretch);

}  // namespace parseval
