// The table of built-ins. It drives evaluation, the checking of calls, `parseval help` and the reference
// page.
#pragma once

#include "checks/language/signature.hpp"

namespace parseval {

const Vocabulary& builtins();

}  // namespace parseval
