// The checker of certificates. It shares no code with the engine, and searches for nothing.
// docs/certificates.md gives the format, and why each rule is sound.
#pragma once

#include <string>

namespace verify {

enum class Status { valid = 0, invalid = 1, unreadable = 2 };

struct Result {
  Status status;
  std::string text;     ///< What has been proved, and under which assumptions; or what is wrong.
  std::string latex{};  ///< What has been proved, as a LaTeX environment.
};

/// Unless it is `unlimited`, its work is bounded by the certificate's size.
Result check_certificate(const std::string& content, bool unlimited = false);

}  // namespace verify
