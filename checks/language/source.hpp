// Text, and places in it.
#pragma once

#include <exception>
#include <filesystem>
#include <string>
#include <vector>

namespace parseval {

struct Source {
  /// CR and CRLF become LF, and a byte-order mark is dropped. The rarer line ends stay, as a text in quotes
  /// may hold them.
  Source(std::string name, std::string_view content, std::filesystem::path folder);

  std::string name;  ///< As messages show it.
  std::string text;
  std::filesystem::path folder;  ///< What the paths in the text are relative to.
  std::vector<std::size_t> line_starts;
};

/// A stretch of a source, in bytes.
struct Location {
  const Source* source = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;

  std::string_view text() const { return std::string_view(source->text).substr(begin, end - begin); }
  std::size_t line() const;
  /// "file:line:column"
  std::string position() const;
  /// The line, and below it a caret under the stretch.
  std::string excerpt() const;
};

/// Something that stops a statement from having a value, and where.
struct Fault : std::exception {
  enum class Kind {
    mistake,    ///< Of syntax, name, shape or index.
    undefined,  ///< A division by zero, a singular inverse, a breakdown.
    undecided,  ///< Outside this arithmetic, or past a limit.
    rounding,   ///< A floating-point NaN or infinity, or a run that rounding may have ended early.
  };

  Fault(Location where, std::string cause, Kind kind = Kind::mistake)
      : kind(kind), where(where), cause(std::move(cause)) {}
  const char* what() const noexcept override { return cause.c_str(); }
  /// "file:line:column: cause"
  std::string headline() const;

  Kind kind;
  Location where;
  std::string cause;
  /// Of what is undecided in a run or a sequence: the step, and how many were asked for. Zero where not
  /// known.
  std::int64_t step = 0;
  std::int64_t steps = 0;
};

/// "; did you mean NAME?" for the candidate nearest to a misspelt word, or nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates);

struct Character {
  std::int32_t code = -1;  ///< Negative for a byte that is not UTF-8.
  std::size_t bytes = 1;
};
Character first_character(std::string_view text);

/// Columns on a terminal.
std::size_t display_width(std::string_view text);

/// Valid UTF-8 with no control character but line ends and tabs; anything else becomes U+FFFD.
std::string printable(std::string_view text);

}  // namespace parseval
