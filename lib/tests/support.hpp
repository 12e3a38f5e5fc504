#pragma once

#include <boost/test/unit_test.hpp>

#include "parseval/kernels/simd/dispatch.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/generators.hpp"
#include "parseval/numbers/outcome.hpp"
#include "skip.hpp"

namespace parseval {

/// Of either sign. One in eight is all ones, and one in eight a power of two, which strain the carries.
inline Integer random_integer(Random& random, Index bits) {
  const Index style = random.between(0, 7);
  Integer value = style < 2 ? (Integer(1) << bits) - style : Integer();
  for (Index done = 0; style >= 2 && done < bits; done += 60) {
    const Index piece = std::min<Index>(60, bits - done);
    value = (value << piece) + random.between(0, (Index{1} << piece) - 1);
  }
  return random.one_in(2) ? value : -value;
}

inline Grid<Integer> random_grid(Random& random, Index rows, Index cols, Index bits) {
  auto grid = Grid<Integer>::zeros(rows, cols);
  for (Integer& value : grid.values)
    value = random.one_in(8) ? 0 : random_integer(random, random.one_in(4) ? random.between(1, bits) : bits);
  return grid;
}

inline Matrix random_spd(Random& random, Index size) {
  const Matrix b = random_integers(size, size, -9, 9, random);
  return transpose(b) * b + identity(exact_arithmetic(), size);
}

/// ctest runs a suite whose name ends in _paths once for each level.
inline boost::test_tools::assertion_result at_the_level_asked_for(boost::unit_test::test_unit_id /*suite*/) {
  const char* const level = std::getenv("PARSEVAL_KERNELS");
  return needs(level == nullptr || name_of(kernels()) == level, "a processor with these instructions");
}

/// The message of what `compute` throws.
template <class Exception, class Compute>
std::string complaint(Compute compute) {
  try {
    compute();
  } catch (const Exception& error) {
    return error.what();
  }
  return "nothing was thrown";
}

inline bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace parseval
