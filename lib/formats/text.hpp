// What the readers of text files share.
#pragma once

#include <filesystem>

#include "parseval/matrix/matrix.hpp"
#include "parseval/numbers/decimal.hpp"

namespace parseval {

/// Throws Invalid for a file, or what it unpacks to, of more than `most_bytes`.
void require_size_within(std::uintmax_t bytes, Index most_bytes);
/// Throws Invalid, with the system's reason, unless `path` is a readable file of at most `most_bytes`.
std::string read_file(const std::filesystem::path& path, Index most_bytes);

std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The first line end in a text, as a part of it; empty, and at its end, if there is none. These are
/// Unicode's: LF, CRLF, CR, VT, FF, U+0085, U+2028 and U+2029. An editor may show any of them as the start of
/// a new line.
std::string_view first_line_end(std::string_view text);

/// Throws Invalid: "line 7: <cause>".
[[noreturn]] void refuse_line(Index line, std::string_view cause);
/// A number on that line, which may have a typographic minus sign; nothing if `field` is not one.
std::optional<Decimal> decimal_in(std::string_view field, Index line);
/// Whether it is how programs print a NaN or an infinity.
bool is_non_finite(std::string_view field);
/// "\"nan\" is not a finite number"
std::string no_number_text(std::string_view field);

/// Hands out the lines of a text, after any byte-order mark.
class Lines {
 public:
  explicit Lines(std::string_view text);
  /// Nothing at the end.
  std::optional<std::string_view> next();
  /// Of the line handed out last, from 1.
  Index number() const { return number_; }
  /// What ended that line.
  std::string_view ending() const { return ending_; }
  /// As refuse_line(), for that line.
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  std::string_view rest_;
  std::string_view ending_;
  Index number_ = 0;
};

/// Decimals as integers times one power of ten.
class DecimalScale {
 public:
  void include(const Decimal& value) { lowest_ = std::min(lowest_, value.exponent); }
  /// For a value that was included.
  Integer integer(Decimal value);
  Rational scale() const { return Decimal{1, lowest_}.value(); }

 private:
  Index lowest_ = 0;
  std::vector<Integer> powers_;
};

}  // namespace parseval
