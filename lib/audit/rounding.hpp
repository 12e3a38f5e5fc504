// How coarse a solver's numbers are, and random changes of that size.
#pragma once

#include "parseval/audit/vector.hpp"
#include "parseval/numbers/random.hpp"

namespace parseval::auditing {

struct Precision {
  /// Throws Invalid unless it is float16, float32 or float64.
  static Precision of_format(std::string_view name);
  /// As far as the digits of these numbers tell. A format that is named stands, but text may be coarser.
  static Precision of_iterates(const Matrix& iterates, std::string_view format);

  std::string name;
  double epsilon;  ///< Of the solver's arithmetic.
  /// An entry x of an iterate is known to within relative · |x| + absolute.
  double relative;
  double absolute;
};

class Jitter {
 public:
  /// One that changes nothing.
  Jitter() = default;
  /// `of_sums` is the relative error of an inner product.
  Jitter(std::uint64_t seed, double of_sums) : random_(seed), of_sums_(of_sums) {}

  /// Each entry, changed by about that of `size`.
  Vector operator()(Vector x, const Vector& size);
  double dot(const Vector& x, const Vector& y);

 private:
  std::optional<Random> random_;
  double of_sums_ = 0;
};

}  // namespace parseval::auditing
