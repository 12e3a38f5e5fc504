// One run of the recurrences on random numbers. It shows what is worth proving, and proves nothing.
#pragma once

#include "parseval/proof/generic/precise.hpp"
#include "parseval/proof/theory.hpp"

namespace parseval {

using Valuation = std::map<Variable, Index>;
inline Index value_at(Place place, const Valuation& values) {
  const auto found = values.find(place.variable);
  return place.offset + (found == values.end() ? 0 : found->second);
}

class Specimen {
 public:
  /// The sizes of the letters are about `typical_size`.
  Specimen(const Theory& theory, Index typical_size);

  /// `chosen`, with a value inside the zone for every other variable of it.
  Valuation completed(Valuation chosen, const Zone& zone) const;
  Index count(Extent size, const Valuation& values) const;
  /// Nothing where x is undefined.
  std::optional<Dense> numbers(const Matrix& x, const Valuation& values);

 private:
  using Memo = std::map<const Term*, Matrix>;
  using Key = std::pair<std::size_t, std::vector<Index>>;

  Matrix value(const Matrix& x, const Valuation& values, Memo& memo);
  Matrix operation(const Term& term, const std::vector<Matrix>& operands, const Valuation& values) const;
  Matrix letter(const Term& term, const Valuation& values);
  Key key_of(const Term& term, const Valuation& values);
  Matrix term_value(const Term& term, Valuation values);

  const Theory& theory_;
  const Arithmetic& arithmetic_;
  Index typical_size_;
  Valuation sizes_;
  std::set<const Term*> definite_;  ///< The letters that a hypothesis calls symmetric.
  std::map<std::tuple<std::string, Index, Index>, Matrix> letters_;
  std::map<const Rule*, std::set<Variable>> captured_;
  std::map<Key, Matrix> terms_;
  std::map<const Storage*, std::pair<Matrix, Dense>> rounded_;
};

}  // namespace parseval
