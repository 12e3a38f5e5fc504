#include "parseval/numbers/residue.hpp"

#include <flint/ulong_extras.h>

#include "parseval/numbers/outcome.hpp"

namespace parseval {

void Residue::use_prime(std::uint64_t prime) {
  if (modulus_.prime == prime) return;
  std::uint64_t inverse = prime;  // Right to 3 bits; each Newton step doubles that.
  for (int step = 0; step < 5; ++step) inverse *= 2 - prime * inverse;
  const DoubleWord radix = (DoubleWord{1} << 64) % prime;
  modulus_ = {prime, inverse, static_cast<std::uint64_t>(radix * radix % prime)};
}

Residue::Residue(const Integer& value)
    : Residue(value.is_small() ? *value.small()
                               : static_cast<Index>(fmpz_fdiv_ui(value.raw(), modulus_.prime))) {}

Index Residue::balanced() const {
  const std::uint64_t value = reduce(word_).word_;
  return static_cast<Index>(value > modulus_.prime / 2 ? value - modulus_.prime : value);
}

Residue reciprocal(Residue a) {
  if (is_zero(a)) throw Undefined("division by zero");
  return static_cast<Index>(n_invmod(Residue::reduce(a.word_).word_, Residue::modulus_.prime));
}

std::uint64_t random_prime(Random& random, int bits) {
  for (;;) {
    const std::uint64_t candidate = (random.next() >> (64 - bits)) | (std::uint64_t{1} << (bits - 1)) | 1;
    if (n_is_prime(candidate) != 0) return candidate;
  }
}

}  // namespace parseval
