#include "parseval/proof/induction/candidates.hpp"

namespace parseval {

bool Candidate::comes_after(const Candidate& other) const {
  std::vector<const Candidate*> below{this};
  for (std::size_t k = 0; k < below.size(); ++k) {
    for (const Candidate* next : below[k]->rests_on) {
      if (next == &other) return true;
      if (std::count(below.begin(), below.end(), next) == 0) below.push_back(next);
    }
  }
  return false;
}

std::optional<Precedence> precedence(const Candidate& cited, const std::vector<Place>& at,
                                     const Candidate& proving, const Zone& zone, bool any_order) {
  if (cited.stage != proving.stage)
    return cited.stage < proving.stage ? std::optional(Precedence()) : std::nullopt;
  const Bound not_higher{at.empty() ? Place() : at[0], proving.own(0)};
  const Bound lower{not_higher.low + 1, not_higher.high};
  if (!zone.entails(not_higher)) return std::nullopt;
  if (&cited == &proving) {
    const Bound inner{at.size() < 2 ? Place{0, 1} : at[1] + 1, proving.own(1)};
    if (zone.entails(inner)) return Precedence{{not_higher, inner}};
  }
  const bool is_earlier = cited.moment < proving.moment;
  const bool is_near = zone.least(not_higher.low, not_higher.high) != -Zone::unbounded;
  if (zone.entails(lower) && (is_near || !is_earlier)) return Precedence{{lower}};
  if (&cited != &proving && (is_earlier || any_order) && !cited.comes_after(proving))
    return Precedence{{not_higher}, true};
  return zone.entails(lower) ? std::optional(Precedence{{lower}}) : std::nullopt;
}

}  // namespace parseval
