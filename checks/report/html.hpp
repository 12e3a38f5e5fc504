#pragma once

#include "checks/report/outline.hpp"

namespace parseval {

/// One page that needs nothing else to be read; only its links to certificates and counterexamples lead out.
std::string html_report(const Outline& outline);

}  // namespace parseval
