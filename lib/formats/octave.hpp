// Octave's own text format is a table of numbers only for one full matrix. Its comments say what it holds.
#pragma once

#include "parseval/formats/text.hpp"

namespace parseval {

class OctaveComments {
 public:
  /// Refuses, through `lines`, a comment that announces anything else. `after_numbers`: a row has come before
  /// it.
  void read(std::string_view comment, bool after_numbers, const Lines& lines);

 private:
  bool named_ = false;
  bool typed_ = false;
};

}  // namespace parseval
