// What a name of a case stands for.
#pragma once

#include <map>

#include "checks/language/family.hpp"

namespace parseval {

/// What a piece of text asks of an arithmetic, to judge by its words. It chooses what to try first and what
/// to advise, and no verdict rests on it.
struct Demands {
  bool orders = false;       ///< Or definiteness.
  bool inequations = false;  ///< != or not
  bool reals = false;        ///< Roots, magnitudes, eigenvalues and the like.

  bool operator==(const Demands&) const = default;
  bool suit_a_prime() const { return !orders && !reals; }
  void include(const Demands& other) {
    orders = orders || other.orders;
    inequations = inequations || other.inequations;
    reals = reals || other.reals;
  }
};

/// What a piece of text refers to directly.
struct References {
  std::vector<std::size_t> definitions;
  std::vector<const Expr*> paths;  ///< The calls of load() and run().
  bool costly = false;  ///< It does more than make a matrix: claims that share it should share a worker.
  std::optional<Fault> fault;  ///< The first mistake that shows without evaluating.
  Demands demands{};
};

/// What a piece of text comes to, through any number of definitions.
struct Closure {
  const Fault* fault = nullptr;
  Demands demands{};
  bool costly = false;
  bool family = false;  ///< Of a given, or of a value that was set for one.
  bool given = false;

  /// Whether that added anything.
  bool include(const Closure& other) {
    const Closure before = *this;
    fault = fault != nullptr ? fault : other.fault;
    demands.include(other.demands);
    costly = costly || other.costly;
    family = family || other.family;
    given = given || other.given;
    return *this != before;
  }
  bool operator==(const Closure&) const = default;
};

struct Definition {
  enum class Kind { value, function, sequence, given, parameter };

  Kind kind = Kind::value;
  std::string name;
  const Statement* main = nullptr;                ///< The value, the function, or a sequence's rule.
  std::map<Index, const Statement*> first_terms;  ///< Of a sequence.
  std::optional<Family> family;                   ///< Of a given; it stays when --set makes that a value.
  References references;
  Closure closure{};

  std::vector<const Statement*> statements() const {
    std::vector<const Statement*> all;
    for (const auto& term : first_terms) all.push_back(term.second);
    if (main != nullptr) all.push_back(main);
    return all;
  }
  /// Whether --set gave a value to a given that is not a range.
  bool is_set_matrix() const { return kind == Kind::value && family && family->kind != Family::Kind::range; }
};

}  // namespace parseval
