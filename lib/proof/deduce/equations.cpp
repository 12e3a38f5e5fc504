#include "parseval/proof/deduce/equations.hpp"

#include "parseval/proof/deduce/cancellation.hpp"
#include "parseval/proof/deduce/relevance.hpp"

namespace parseval {
namespace {

/// A scalar that a recurrence holds, or a loop with one letter at both ends.
bool may_be_a_unit(char16_t scalar, Knowledge& knowledge) {
  const Alphabet& alphabet = knowledge.symbols.alphabet();
  const Word loop = alphabet[scalar].loop;
  return (loop.empty() || knowledge.premises.coefficients().contains(scalar) ||
          loop.front() == alphabet[loop.back()].transpose) &&
         !is_zero(knowledge.value(scalar));
}

}  // namespace

Known Equations::zero(const Polynomial& goal) {
  std::set<Sandwich> banned;
  constexpr int most_tries = 4;
  for (int tries = 0; tries < most_tries; ++tries) {
    auto equations = relevant_equations(
        goal, knowledge, depth == 0 ? most_rows_ : std::min<std::size_t>(most_rows_, 500), banned);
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
        // Nor does it see the equation of a root that is zero.
        for (const Knowledge::Offer& offer :
             knowledge.symbols.is_root(scalar) ? knowledge.offers(scalar) : std::vector<Knowledge::Offer>()) {
          equations->push_back(offer.sandwich);
          ++grew;
        }
      }
      for (auto scalar = result.blocking.begin(); grew == 0 && scalar != result.blocking.end(); ++scalar)
        grew += may_be_a_unit(*scalar, knowledge) && learn_nonzero(*scalar) ? 1 : 0;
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
