// The facts that a proof may lean on before they are proved, and the order that keeps that from being a
// circle.
#pragma once

#include "parseval/proof/deduce/deduction.hpp"
#include "parseval/proof/induction/endings.hpp"

namespace parseval {

/// The proof of a goal, and the facts that it cites.
struct Argument {  // NOLINT(bugprone-exception-escape): the JSON library allocates as it frees
  CertificateJson step;
  std::vector<Fact*> facts{};

  /// Takes `other` as a part of this, under this key.
  void adopt(const std::string& key, Argument other) {
    step[key] = std::move(other.step);
    facts.insert(facts.end(), other.facts.begin(), other.facts.end());
  }
};

struct Candidate : Fact {
  /// A search takes in one tier after another.
  enum class Tier { cited, stated, guessed, minor };
  /// That terms are defined comes first. Facts with no index come before those with one, or after them all.
  enum class Stage { defined, before, induction, after };

  Tier tier = Tier::guessed;
  Stage stage = Stage::induction;
  double moment =
      0;  ///< When in its step its last term is computed. Within a level, earlier ones are cited first.
  int price = 0;  ///< Of citing it for the first time, in the search for equations.
  bool is_the_claim = false;
  bool is_guessed = false;
  bool has_failed = false;
  std::vector<Spanning> reasons{};
  std::optional<Argument> proof{};

  /// Those that its proof cites at its own level. They must come before it.
  std::vector<Candidate*> rests_on{};

  Place own(std::size_t k) const { return k < says.variables.size() ? Place{says.variables[k]} : Place(); }
  bool comes_after(const Candidate& other) const;
};

inline Candidate* as_candidate(Fact* fact) {
  return fact->kind == Fact::Kind::candidate ? static_cast<Candidate*>(fact) : nullptr;
}

/// Why an instance of one candidate may be cited in the proof of another.
struct Precedence {
  Bounds needs{};            ///< All true in the zone.
  bool is_by_order = false;  ///< Its level may be the same, so it must come first in the order of the facts.
};
/// An instance is lower by its stage, its level, the order of the facts, or its second index. With
/// `any_order`, a fact may come first though its moment is later.
std::optional<Precedence> precedence(const Candidate& cited, const std::vector<Place>& at,
                                     const Candidate& proving, const Zone& zone, bool any_order);

}  // namespace parseval
