// An audit as a predicate of Boost.Test.
#pragma once

#include <boost/test/tools/assertion_result.hpp>

#include "parseval/audit/eigen.hpp"

namespace parseval {

/// BOOST_TEST(parseval::is_consistent("cg", a, b, iterates)). It takes the arguments of audit(), and fails
/// with the reason, also where nothing could be told.
template <class A, class B, class Iterates>
boost::test_tools::predicate_result is_consistent(std::string_view method, const A& a, const B& b,
                                                  const Iterates& iterates,
                                                  const AuditOptions& options = {}) {
  const Audit found = audit(method, a, b, iterates, options);
  boost::test_tools::predicate_result result(found.outcome == Audit::Outcome::consistent);
  result.message() << found.reason();
  return result;
}

}  // namespace parseval
