#pragma once

#include <boost/test/unit_test.hpp>
#include <iostream>

namespace parseval {

/// For the precondition of a whole suite. ctest takes the line that this prints for a skip, and not for a
/// pass.
inline boost::test_tools::assertion_result needs(bool is_there, std::string_view what) {
  if (!is_there) std::cout << "SKIPPED: this needs " << what << std::endl;
  return is_there;
}

}  // namespace parseval
