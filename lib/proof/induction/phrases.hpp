// Short products of the terms of a run, and their values in the specimen at any two levels j and i.
#pragma once

#include "parseval/proof/deduce/symbols.hpp"
#include "parseval/proof/induction/timing.hpp"

namespace parseval {

/// The indices of invariants, with i ≤ j ≤ horizon.
struct Levels {
  Variable j, i;
  Place horizon;
  Valuation values;  ///< Of the other variables, in the specimen.
};

class Phrases {
 public:
  enum class At { none, j, before_j, i };
  struct Factor {
    std::size_t atom;
    At at = At::none;
    bool transposed = false;

    auto operator<=>(const Factor&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
  };
  using Phrase = std::vector<Factor>;
  /// It says that the sum of the phrases, each with its sign, is zero.
  using Sum = std::vector<std::pair<int, Phrase>>;

  Phrases(Workshop& workshop, const Conjecture& conjecture, const Timing& timing, Levels levels);

  const Levels levels;
  /// The atoms that have no index, and those that have one.
  std::vector<std::size_t> fixed_scalars, fixed_columns, fixed_matrices, identities, first_matrices, scalars,
      columns, matrices;

  const SymbolicArithmetic& arithmetic() const { return workshop_.arithmetic; }
  Index count(Extent size) const { return workshop_.specimen.count(size, levels.values); }
  std::pair<Extent, Extent> shape(const Factor& factor) const;
  /// Nothing if its factors do not fit.
  std::optional<std::pair<Extent, Extent>> shape(const Phrase& phrase) const;
  Matrix formula(const Phrase& phrase) const;
  Assertion equation(const Sum& sum) const;

  /// Nothing where it is undefined.
  std::optional<Dense> value(const Phrase& phrase, Index j, Index i = 0);
  /// One number that stands for the whole of that value.
  std::optional<Precise> fingerprint(const Phrase& phrase, Index j, Index i = 0);
  bool holds(const Sum& sum, Index j, Index i = 0);
  /// A new atom, whose level is `levels.j`.
  std::size_t add(const Matrix& atom);

 private:
  void add_fixed(const Matrix& atom);
  void gather_fixed(const Conjecture& conjecture);

  Workshop& workshop_;
  std::vector<Matrix> atoms_;
  std::map<std::tuple<std::size_t, Index, bool>, std::optional<Dense>> values_;
};

}  // namespace parseval
