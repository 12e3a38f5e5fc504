#include "parseval/formats/contents.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "parseval/arithmetics/floating/float64.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

/// value = odd · 2^exponent
struct OddPart {
  explicit OddPart(double value) {
    const auto mantissa = static_cast<Index>(std::ldexp(std::frexp(value, &exponent), 53));
    const int zeros = std::countr_zero(static_cast<std::uint64_t>(mantissa));
    exponent += zeros - 53;
    odd = mantissa >> zeros;
  }
  int exponent = 0;
  Index odd = 0;
};

Matrix exactly(const Grid<double>& floats) {
  int lowest = std::numeric_limits<double>::max_exponent;
  floats.for_each([&](Index, Index, double value) { lowest = std::min(lowest, OddPart(value).exponent); });
  const auto whole = [&](Index, Index, double value) {
    const OddPart part(value);
    return Integer(part.odd) << (part.exponent - lowest);
  };
  return exact_matrix(map_nonzeros(floats, whole), dyadic(1, lowest));
}

}  // namespace

Contents::Contents(Grid<double> floats, int bits)
    : matrix_(float64_matrix(std::move(floats))), float_bits_(bits) {}

Matrix Contents::in(const Arithmetic& arithmetic) const {
  if (!float_bits_) return convert(matrix_, arithmetic);
  const Grid<double>& floats = float64_entries(matrix_);
  if (!exact_) {
    floats.for_each([](Index i, Index j, double value) {
      if (!std::isfinite(value))
        throw Invalid(fmt::format("its entry [{}, {}] is NaN or infinite", i + 1, j + 1));
    });
  }
  if (&arithmetic == &matrix_.arithmetic()) return matrix_;
  if (!exact_) exact_ = exactly(floats);
  return convert(exact_, arithmetic);
}

}  // namespace parseval
