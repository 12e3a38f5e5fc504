#pragma once

#include "checks/report/xml.hpp"

namespace parseval {

/// Typesets what to_short_literal() writes: a matrix, fractions and square roots.
void add_math(Node parent, const std::string& literal);

}  // namespace parseval
