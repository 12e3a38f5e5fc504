// The facts that a proof may lean on before they are proved, and the order that keeps that from being a
// circle.
#pragma once

#include "parseval/proof/deduce/deduction.hpp"
#include "parseval/proof/induction/endings.hpp"

namespace parseval {

/// The proof of a goal, and the facts that it cites.
struct Argument {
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
  /// Facts with no index come before those with one, or after them all.
  enum class Stage { before, induction, after };

  Tier tier = Tier::guessed;
  Stage stage = Stage::induction;
  double moment = 0;   ///< When in its step its last term is computed.
  Index position = 0;  ///< In the order of those moments.
  bool is_the_claim = false;
  bool has_failed = false;
  std::vector<Spanning> reasons{};
  std::optional<Argument> proof{};

  /// The stage, the level, the position, and the lower index.
  std::array<Place, 4> rank(const std::vector<Place>& at) const {
    return {Place{0, static_cast<Index>(stage)},
            at.empty() ? Place() : at[0],
            {0, position},
            at.size() < 2 ? Place() : at[1]};
  }
  std::array<Place, 4> own_rank() const {
    std::vector<Place> at;
    for (const Variable variable : says.variables) at.push_back({variable});
    return rank(at);
  }
};

inline Candidate* as_candidate(Fact* fact) {
  return fact->kind == Fact::Kind::candidate ? static_cast<Candidate*>(fact) : nullptr;
}

/// The bounds, all true in the zone, by which the first rank is the lower in the order of a dictionary.
inline std::optional<Bounds> as_lower(const std::array<Place, 4>& rank, const std::array<Place, 4>& other,
                                      const Zone& zone, std::size_t from = 0) {
  if (from == rank.size() || !zone.entails(Bound{rank[from], other[from]})) return std::nullopt;
  if (auto rest = as_lower(rank, other, zone, from + 1))
    return joined(std::move(*rest), {{rank[from], other[from]}});
  const Bound strictly{rank[from] + 1, other[from]};
  return zone.entails(strictly) ? std::optional(Bounds{strictly}) : std::nullopt;
}

}  // namespace parseval
