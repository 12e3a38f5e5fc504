// Formulas as the text of a certificate.
#pragma once

#include <map>

#include "parseval/proof/terms.hpp"

namespace parseval {

/// Whether a byte can be part of a name that needs no backquotes.
bool is_in_name(unsigned char c);

/// "k-1"
std::string place_text(Place place, const SymbolicArithmetic& arithmetic);

inline std::string bound_text(const Bound& bound, const SymbolicArithmetic& arithmetic) {
  return place_text(bound.low, arithmetic) + " <= " + place_text(bound.high, arithmetic);
}

/// Writes terms, and collects the definitions that the texts refer to. A name that is no plain
/// identifier, such as `gain(W)`, stands in backquotes.
class Notation {
 public:
  /// Version 2 divides by scalars, and its names are plain and none that the arithmetic has given out.
  enum class Version { one, two };

  struct Abbreviation {
    std::string name;
    std::string index;  ///< Empty where it has none.
    std::string formula;
  };

  /// The letters keep their own names. Long terms that occur twice in `formulas` get one, to keep texts
  /// short.
  Notation(const std::vector<Matrix>& letters, const std::vector<Matrix>& formulas,
           Version version = Version::one);

  std::string text(const Term& term) { return written(term, Level::sum); }
  /// Fit to be a factor.
  std::string factor(const Term& term) { return written(term, Level::atom); }
  /// A name for the term, defined if need be.
  std::string name(const Term& term, const std::string& wanted);

  /// Each refers only to earlier ones.
  const std::vector<Abbreviation>& definitions() const { return definitions_; }

 private:
  enum class Level { sum, product, atom };
  std::string written(const Term& term, Level least);
  std::pair<std::string, Level> spelled(const Term& term);
  std::pair<std::string, Level> spelled_product(const Term& term);
  void count_uses(const Term& term);

  Version version_;
  std::map<const Term*, int> uses_;
  std::map<const Term*, std::string> names_;
  std::map<std::pair<std::string, std::string>, std::string> name_of_wish_;  ///< By wanted name and formula.
  std::set<std::string> taken_;
  std::vector<Abbreviation> definitions_;
};

}  // namespace parseval
