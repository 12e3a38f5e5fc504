// The numbers behind figures. Drawing them is the reports' job.
#pragma once

#include "checks/decide/attempt/verdict.hpp"
#include "checks/evaluate/session.hpp"

namespace parseval {

/// From the body of a `plot` statement. Throws Fault.
Figure plotted_figure(const Expr& body, const Context& context);

/// The residual of a floating-point claim against its first index, with the tolerance.
Figure residual_figure(const std::string& index, const std::map<Index, Rational>& residuals,
                       const Rational& tolerance);

}  // namespace parseval
