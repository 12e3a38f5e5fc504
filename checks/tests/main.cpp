#define BOOST_TEST_MODULE runner
#include <boost/test/unit_test.hpp>

#include "checks/run/limits.hpp"

struct Stacks {
  Stacks() { parseval::reserve_stacks(); }
};
BOOST_TEST_GLOBAL_FIXTURE(Stacks);
