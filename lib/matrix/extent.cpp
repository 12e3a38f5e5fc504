#include "parseval/matrix/extent.hpp"

#include "parseval/numbers/outcome.hpp"

namespace parseval {

std::vector<Extent> Extent::parts() const {
  return is_open() && !open_->parts.empty() ? open_->parts : std::vector{*this};
}

std::string Extent::text() const { return is_open() ? open_->name : std::to_string(count_); }

void Extent::refuse_to_count() const {
  throw Undecided("this needs the size " + text() + " as a number, and the proof leaves it open");
}

}  // namespace parseval
