// The instances of a `for` clause.
#pragma once

#include "checks/evaluate/session.hpp"

namespace parseval {

/// Calls `visit` with the indices of each instance of a generator bound, until it returns false. With
/// `postpone`, a range or a filter that has no value costs only the instances that depend on it.
void for_each_instance(const Expr& generator, const Context& context,
                       const std::function<bool(const Context&)>& visit,
                       const std::function<void(const Fault&)>& postpone = {});
/// For a context that for_each_instance() made: {"1", "2"}, and "i = 1, j = 2".
std::vector<std::string> instance_values(const Expr& generator, const Context& instance);
std::string instance_text(const Expr& generator, const Context& instance);

/// For what is shown and not claimed: one value for each instance of a generator, or else one with no
/// instance.
void for_each_value(const Expr& expr, const Context& context,
                    const std::function<void(std::string instance, Value)>& visit);

/// [entry for i in …] and [entry for i in …, j in …]
Value comprehension(const Expr& expr, const Context& context);

/// For a generator with no instance: what its term shows of its shape where each index has the first value
/// that is written for it. Parts of the term that have no value there show nothing.
Zero shape_of_term(const Expr& generator, const Context& context);

}  // namespace parseval
