// Results for a person at a terminal, or in a log.
#pragma once

#include <cstdio>

#include "checks/decide/attempt/verdict.hpp"

namespace parseval {

/// "file:line:column: error: cause", then the line and the caret.
std::string problem_text(const Problem& problem);

/// The summary and the details of each finding, one to a line.
std::string findings_text(const ItemResult& item);

class Terminal {
 public:
  /// Errors always go to standard error. Colour needs a terminal, and no NO_COLOR.
  explicit Terminal(std::FILE* stream);

  /// The items of `result` must have their labels already.
  void begin_case(const CaseResult& result);
  void item(const ItemResult& item);
  /// Under GitHub Actions it also annotates all that did not pass.
  void summary(const std::vector<CaseResult>& results);
  /// One line that the next output replaces; nothing unless standard error is a terminal.
  void progress(const std::string& text);

 private:
  std::string painted(std::string_view text, std::string_view code) const;
  void write(std::FILE* stream, std::string_view text);
  void write_as_is(std::FILE* stream, std::string_view text);

  std::FILE* stream_;
  bool colour_;
  bool progress_shown_ = false;
  std::size_t label_width_ = 0;
};

}  // namespace parseval
