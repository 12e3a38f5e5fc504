#pragma once

namespace parseval {

/// The functions of one real number. Whoever applies one knows that its argument lies in its domain.
enum class RealFunction { negation, reciprocal, abs, sqrt, exp, log, log10, sin, cos };

}  // namespace parseval
