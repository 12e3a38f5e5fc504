// A real number as the way to compute it. It gives balls as narrow as are asked for, and only when asked.
#pragma once

#include <memory>

#include "parseval/numbers/ball.hpp"
#include "parseval/numbers/effort.hpp"

namespace parseval {

class LazyReal;
using LazyPtr = std::shared_ptr<const LazyReal>;

/// Its caches make it unsafe to share between threads.
class LazyReal {
 public:
  /// Throws Undecided past limits::nested_operations.
  explicit LazyReal(Index depth = 1);
  LazyReal(const LazyReal&) = delete;
  LazyReal& operator=(const LazyReal&) = delete;
  virtual ~LazyReal() = default;

  /// The longest chain of operations that leads to it.
  const Index depth;
  mutable std::optional<int> known_sign;

  /// Valid until the next call.
  const Ball& enclosure(Effort effort) const;
  /// For a number that is enclosed by numerical means: the same in exact terms. Throws Undecided if that is
  /// out of reach.
  virtual LazyPtr definition() const { return nullptr; }
  /// Whether it is made in the same way, and so is equal. It gives up when `visits` run out.
  virtual bool is_like(const LazyReal& /*other*/, Index& /*visits*/) const { return false; }

 protected:
  /// Balls have the precision of `effort`.
  virtual Ball enclose(Effort effort) const = 0;

 private:
  mutable Ball ball_;
  mutable Effort spent_{0, 0};
};

/// A sufficient test of equality, which computes nothing.
bool are_alike(const LazyReal& a, const LazyReal& b);

template <class Kind>
const Kind* as(const LazyReal& number) {
  return dynamic_cast<const Kind*>(&number);
}

struct PlainReal final : LazyReal {
  explicit PlainReal(RootSum value) : value(std::move(value)) {}
  bool is_like(const LazyReal& other, Index& visits) const override;
  Ball enclose(Effort /*effort*/) const override { return Ball(value); }

  RootSum value;
};

struct Pi final : LazyReal {
  bool is_like(const LazyReal& other, Index& /*visits*/) const override { return as<Pi>(other) != nullptr; }
  Ball enclose(Effort /*effort*/) const override { return Ball::from(arb_const_pi); }
};

/// cos(π · fraction), for a fraction from 0 to 1.
struct CosineOfPi final : LazyReal {
  explicit CosineOfPi(Rational fraction) : fraction(std::move(fraction)) {}
  bool is_like(const LazyReal& other, Index& visits) const override;
  Ball enclose(Effort effort) const override;

  Rational fraction;
};

struct FunctionOfReal final : LazyReal {
  FunctionOfReal(RealFunction function, LazyPtr argument)
      : LazyReal(argument->depth + 1), function(function), argument(std::move(argument)) {}
  bool is_like(const LazyReal& other, Index& visits) const override;
  Ball enclose(Effort effort) const override { return apply(function, argument->enclosure(effort)); }

  RealFunction function;
  LazyPtr argument;
};

struct PairOfReals final : LazyReal {
  enum class Join { sum, product };
  PairOfReals(Join join, LazyPtr left, LazyPtr right)
      : LazyReal(std::max(left->depth, right->depth) + 1),
        join(join),
        left(std::move(left)),
        right(std::move(right)) {}
  bool is_like(const LazyReal& other, Index& visits) const override;
  Ball enclose(Effort effort) const override;

  Join join;
  LazyPtr left;
  LazyPtr right;
};

}  // namespace parseval
