// The number of rows or of columns, or a size that a proof leaves open.
#pragma once

#include <string>
#include <vector>

#include "parseval/runtime/limits.hpp"

namespace parseval {

/// It has no order and no sum, so an open size cannot be mistaken for a number.
class Extent {
 public:
  /// Two open sizes are equal only if they are one object, which must outlive them.
  struct Open {
    std::string name;
    std::vector<Extent> parts;  ///< Where blocks have made it.
  };

  Extent(Index count) : count_(count) {}
  explicit Extent(const Open& open) : open_(&open) {}

  bool is_open() const { return open_ != nullptr; }
  /// Throws Undecided for an open size.
  Index count() const {
    if (is_open()) refuse_to_count();
    return count_;
  }
  /// Itself, unless blocks made it.
  std::vector<Extent> parts() const;
  std::string text() const;

  friend bool operator==(const Extent&, const Extent&) = default;

 private:
  [[noreturn]] void refuse_to_count() const;

  Index count_ = 0;
  const Open* open_ = nullptr;
};

}  // namespace parseval
