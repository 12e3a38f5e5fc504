// Sizes past which a request is refused at once. docs/command-line.md lists them for users.
#pragma once

#include <cstdint>

namespace parseval {

using Index = std::int64_t;

namespace limits {
constexpr Index dimension = 100'000'000;
constexpr Index stored_entries = 400'000'000;
constexpr Index decimal_exponent = 100'000;
constexpr Index power_bits = Index{1} << 28;
constexpr Index independent_roots = 4096;
constexpr Index nested_operations = 5000;
constexpr Index algebraic_degree = 50'000;
constexpr Index exact_eigenvalues = 200;
constexpr Index parts_of_pi = 1000;
constexpr Index ball_bits = Index{1} << 20;
constexpr Index data_file_bytes = Index{4} << 30;
constexpr Index fewest_float_bits = 11;
constexpr Index most_float_bits = 65536;
}  // namespace limits

}  // namespace parseval
