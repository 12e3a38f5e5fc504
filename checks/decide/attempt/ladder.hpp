// Doubling the precision, to tell rounding from a real difference where no exact arithmetic can.
#pragma once

#include "checks/decide/attempt/claim.hpp"

namespace parseval {

/// What a subject does as the precision doubles.
struct Ladder {
  enum class End {
    holds,
    settled_miss,  ///< The last two precisions miss at one place by the same amount, to six digits.
    open,          ///< The budget or the precisions ran out, or the subject had no value.
  };

  End end = End::open;
  Index bits = 0;  ///< Of the last precision that gave a result; 0 if none did.
  Attempt last{};
};

struct Widths {
  Index first_bits;
  /// A small term can be lost at two precisions alike. So while this says that work is cheap, the ladder goes
  /// on past an end that it has reached.
  std::function<bool(Ladder::End)> goes_on;
  /// A miss at half the first precision, if there is one to compare with.
  std::optional<Attempt> below{};
};

/// It ends quietly when the thread's budget of work does.
Ladder widen(const Subject& subject, Widths plan);

}  // namespace parseval
