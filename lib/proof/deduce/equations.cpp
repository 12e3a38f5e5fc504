#include "parseval/proof/deduce/equations.hpp"

#include "parseval/proof/deduce/cancellation.hpp"
#include "parseval/proof/deduce/relevance.hpp"

namespace parseval {

Known Equations::zero(const Polynomial& goal) {
  std::set<Sandwich> banned;
  constexpr int most_tries = 4;
  for (int tries = 0; tries < most_tries; ++tries) {
    auto equations = relevant_equations(goal, knowledge, most_rows_, banned);
    if (!equations) break;
    Cancellation result;
    std::set<char16_t> pursued;
    for (int round = 0, grew = 1; round < most_tries && std::exchange(grew, 0) != 0; ++round) {
      result = cancel(goal, *equations, knowledge);
      if (result.proof) return result.proof;
      // A gradient does not see a product of two zeros.
      for (const char16_t scalar : result.remainder) {
        if (!is_zero(knowledge.value(scalar)) || !pursued.insert(scalar).second) continue;
        const auto more =
            relevant_equations(knowledge.symbols.monomial({scalar}), knowledge, most_rows_ / 4, banned);
        if (more) equations->insert(equations->end(), more->begin(), more->end());
        grew += more ? 1 : 0;
      }
      for (auto scalar = result.blocking.begin(); grew == 0 && scalar != result.blocking.end(); ++scalar)
        grew += !is_zero(knowledge.value(*scalar)) && learn_nonzero(*scalar) ? 1 : 0;
    }
    note_divisors(result.blocking);
    if (undecided_divisor || equations->empty()) break;
    // The gradients may combine only after a division that is not allowed. Another way may need none.
    banned.insert(result.unused.empty() ? equations->back() : result.unused.back());
  }
  return nullptr;
}

void Equations::note_divisors(const std::vector<char16_t>& scalars) {
  for (const char16_t scalar : scalars) {
    const Matrix source = knowledge.symbols.source(scalar);
    if (source && source.is_scalar() && term_of(source).kind == Term::Kind::pseudoinverse &&
        !undecided_divisor)
      undecided_divisor = term_of(source).operands[0];
  }
}

}  // namespace parseval
