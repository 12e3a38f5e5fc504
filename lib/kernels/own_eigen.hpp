// Eigen as Parseval computes with it. Include this before any other header of Eigen's, and from no header
// that a user may include.
#pragma once

// A user's program has Eigen too, with other settings. Under one name, the linker would mix the two.
#define Eigen ParsevalEigen  // NOLINT(readability-identifier-naming)

// The order of every sum must depend neither on the processor nor on the size of a number, so that reports
// are the same everywhere, and float(53) gives the bits of float64. So no vector registers, and fixed blocks.
#define EIGEN_DONT_VECTORIZE
#define EIGEN_DONT_PARALLELIZE
#define EIGEN_NO_CPUID
#define EIGEN_TEST_SPECIFIC_BLOCKING_SIZES true
#define EIGEN_TEST_SPECIFIC_BLOCKING_SIZE_K 256
#define EIGEN_TEST_SPECIFIC_BLOCKING_SIZE_M 96
#define EIGEN_TEST_SPECIFIC_BLOCKING_SIZE_N 2048

#include <Eigen/Core>
