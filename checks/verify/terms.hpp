// Formulas with indices. Each term of a sequence is a letter, and so is each inverse and each square root.
// One that is undefined stands for an arbitrary matrix, of which no rule says anything.
#pragma once

#include <set>

#include "formula.hpp"
#include "given.hpp"
#include "indices.hpp"

namespace verify {

/// What all theorems of a certificate share.
struct Vocabulary {
  std::set<Dimension> sizes;
  Names indices;  ///< The sizes are among them.
  std::map<std::string, Given> givens;
  std::map<std::string, const Json*> definitions;
};

/// A sequence and an index. A definition with no index stands at 0.
using Term = std::pair<std::string, Place>;

/// A formula is defined exactly when these are.
struct Needs {
  std::set<Term> terms;
  std::set<std::size_t> applications;  ///< Of inv and sqrt.

  /// Whether its inverses and roots are among the others, and each of its terms is, or passes the test.
  template <class Test>
  bool are_among(const Needs& others, Test test) const {
    return std::includes(others.applications.begin(), others.applications.end(), applications.begin(),
                         applications.end()) &&
           std::all_of(terms.begin(), terms.end(),
                       [&](const Term& term) { return others.terms.contains(term) || test(term); });
  }
  void include(const Needs& other) {
    charge(100 * static_cast<double>(other.terms.size() + other.applications.size()));
    terms.insert(other.terms.begin(), other.terms.end());
    applications.insert(other.applications.begin(), other.applications.end());
  }
};

struct Expanded {
  Matrix value;
  Needs needs;
};

class Terms {
 public:
  Terms(const Vocabulary& vocabulary, Region region) : vocabulary(vocabulary), region(std::move(region)) {}

  const Vocabulary& vocabulary;
  const Region region;
  Algebra algebra;

  Expanded read(const std::string& text, const Names& names) {
    Reading reading(*this, names);
    Matrix value = Formula(text, algebra, reading, depth_).value();
    return {std::move(value), std::move(reading.needs)};
  }

  /// The indices that a definition's texts may use.
  Names names_in(const Json& definition, Place at) const {
    Names names = vocabulary.indices;
    charge(100 * static_cast<double>(names.size()));
    if (definition.contains("index")) names[definition.at("index")] = at;
    return names;
  }

  Matrix letter(const Term& term, const Dimension& rows, const Dimension& cols, bool symmetric) {
    const Term key{term.first, region.normal(term.second)};
    if (!letters_.contains(key)) letters_.emplace(key, algebra.unknown({rows}, {cols}, symmetric));
    return letters_.at(key);
  }
  Matrix letter(const Term& term) {
    const Json& definition = *vocabulary.definitions.at(term.first);
    return letter(term, definition.at("rows"), definition.at("cols"), definition.value("symmetric", false));
  }

  /// An index as a scalar.
  Matrix number(Place at) {
    at = region.normal(at);
    const Matrix offset = algebra.identity({"1"}, at.offset);
    return at.variable == 0 ? offset : algebra.sum(offset, letter({"", {at.variable}}, "1", "1", true));
  }
  Place size(const Dimension& name) const { return place(name, vocabulary.indices); }
  Matrix trace(const Matrix& x) {
    return algebra.trace(x, [&](const Dimension& name) { return number(size(name)); });
  }
  /// trace(x'y)
  Matrix inner(const Matrix& x, const Matrix& y) {
    require(x.rows == y.rows && x.cols == y.cols, "the shapes of an inner product differ");
    return trace(algebra.product(algebra.transpose(x), y));
  }

  /// unit(n, k) is column k of eye(n), and units(n, k) is the projector on the first k of them.
  Matrix coordinates(const std::string& name, const Dimension& size, Place at) {
    return letter({name + "(" + size, at}, size, name == "unit" ? "1" : size, name != "unit");
  }

  /// The number of the letters of inv(x), pinv(x) or sqrt(x), and these letters. They are symmetric if x is.
  std::pair<std::size_t, Matrix> application(const std::string& function, const Matrix& x) {
    require(function == "pinv" || (x.rows == x.cols && (function == "inv" || x.is_scalar())),
            "the argument of " + function + " has the wrong shape");
    std::size_t k = 0;
    while (k < applied_.size() && (applied_[k].function != function || applied_[k].of != x)) ++k;
    if (k == applied_.size()) {
      const bool symmetric = x.blocks.size() == 1 && algebra.transpose(x) == x;
      applied_.push_back({function, x, algebra.unknown(x.cols, x.rows, symmetric)});
    }
    return {k, applied_[k].letters};
  }

 private:
  struct Applied {
    std::string function;
    Matrix of, letters;
  };

  struct Reading final : Meanings {
    Reading(Terms& terms, const Names& names) : terms(terms), names(names) {}

    Matrix name(const std::string& name, const std::optional<std::string>& index) override {
      const Vocabulary& known = terms.vocabulary;
      if (!index && names.contains(name)) return terms.number(names.at(name));
      if (const auto given = known.givens.find(name); !index && given != known.givens.end())
        return terms.letter({name, {}}, given->second.rows, given->second.cols, given->second.is_symmetric());
      require(known.definitions.contains(name), in_quotes(name) + " is not declared");
      const Json& definition = *known.definitions.at(name);
      require(index.has_value() == (definition.contains("index") && !definition.contains("column")),
              in_quotes(name) + " takes another number of indices");
      const Term term{name, terms.region.normal(index ? place(*index, names) : Place())};
      if (!definition.contains("is")) {
        needs.terms.insert(term);
        return terms.letter(term);
      }
      auto& expanded = terms.abbreviations_;  // A circle among them ends at the limit of nesting.
      if (!expanded.contains(term))
        expanded.emplace(term, terms.read(definition.at("is"), terms.names_in(definition, term.second)));
      needs.include(expanded.at(term).needs);
      return expanded.at(term).value;
    }
    Matrix function(const std::string& name, const Matrix& x, const std::string& /*text*/) override {
      if (name == "trace") return terms.trace(x);
      if (const auto value = x.number(); name == "inv" && value && *value != 0)
        return terms.algebra.identity({"1"}, 1 / *value);
      auto [number, letters] = terms.application(name, x);
      if (name != "pinv") needs.applications.insert(number);
      return std::move(letters);
    }
    Matrix coordinates(const std::string& name, const Dimension& size, const std::string& index) override {
      return terms.coordinates(name, size, place(index, names));
    }
    void vet(const Dimension& size) const override {
      require(terms.vocabulary.sizes.contains(size), in_quotes(size) + " is no size");
    }

    Terms& terms;
    const Names& names;
    Needs needs;
  };

  std::map<Term, Matrix> letters_;
  std::map<Term, Expanded> abbreviations_;
  std::vector<Applied> applied_;
  int depth_ = 0;
};

}  // namespace verify
