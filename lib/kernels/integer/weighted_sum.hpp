#pragma once

#include <algorithm>
#include <vector>

#include "parseval/numbers/integer.hpp"

namespace parseval {

/// Σ weight · value for weights of one word, in two plain sums of limbs: one for each sign.
class WeightedSum {
 public:
  explicit WeightedSum(Index value_bits) : size_(value_bits / 64 + 3), limbs_(2 * size_) {}

  void add(Index weight, const Integer& value) {
    const Limbs magnitude(value);
    if (magnitude.size == 0) return;
    mp_limb_t* const sum = limbs_.data() + ((weight < 0) != magnitude.negative ? size_ : 0);
    const mp_limb_t carry = mpn_addmul_1(sum, magnitude.data, magnitude.size, std::abs(weight));
    mpn_add_1(sum + magnitude.size, sum + magnitude.size, size_ - magnitude.size, carry);
  }

  /// Also starts anew.
  Integer take() {
    mp_limb_t* const positive = limbs_.data();
    mp_limb_t* const negative = positive + size_;
    const bool below_zero = mpn_cmp(positive, negative, size_) < 0;
    mpn_sub_n(positive, below_zero ? negative : positive, below_zero ? positive : negative, size_);
    Integer total = Limbs::integer(positive, size_, below_zero);
    std::fill(limbs_.begin(), limbs_.end(), 0);
    return total;
  }

 private:
  Index size_;
  std::vector<mp_limb_t> limbs_;
};

}  // namespace parseval
