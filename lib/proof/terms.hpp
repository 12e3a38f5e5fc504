// An arithmetic whose matrices are formulas. Whatever is written against Matrix, such as infer(), builds
// its own formula when it runs here, so a proof is about the very code that the other arithmetics run.
#pragma once

#include <deque>
#include <set>

#include "parseval/matrix/matrix.hpp"
#include "parseval/proof/indices.hpp"

namespace parseval {

/// What is known of a letter besides its shape.
enum class Property { none, symmetric, semidefinite, definite, invertible };

/// A formula, for the indices that meet its bounds.
struct Branch {
  Bounds guard;
  Matrix formula;
};

/// A sequence, a value that depends on cases of the sizes, or a matrix that is given by its columns.
struct Rule {
  std::string name;
  Extent rows = 1;
  Extent cols = 1;
  Variable variable = 0;        ///< Of the formulas; 0 where they have none.
  std::vector<Branch> cases{};  ///< The first whose bounds hold counts.
  Matrix column{};              ///< In place of cases.
  std::size_t number = 0;       ///< In the order in which they were made.

  bool is_sequence() const { return variable != 0 && !column; }
};

struct Term : Storage, std::enable_shared_from_this<Term> {
  enum class Kind {
    letter,
    number,
    identity,
    zero,
    index,  ///< Its place, as a scalar.
    term,   ///< Of a rule, at its place.
    unit,   ///< The column of the identity at its place.
    units,  ///< The projector on the columns up to its place.
    named,  ///< Its operand, under the name that the user knows it by.
    sum,
    negative,
    scaled,  ///< A scalar times a matrix.
    product,
    transpose,
    inverse,
    pseudoinverse,
    root,
    trace,
    across,
    down,
  };

  Term(const Arithmetic& arithmetic, Kind kind, Extent rows, Extent cols, std::vector<Matrix> operands = {},
       Place place = {});

  Kind kind;
  std::vector<Matrix> operands;
  std::string name;
  Rational number;
  Property property = Property::none;
  Place place;
  const Rule* rule = nullptr;
  std::set<Variable> variables;  ///< Of the places in it.
  Matrix generic;                ///< For a named term with an index: the one that it is an instance of.

  const Term& operand(std::size_t k) const;
};

/// For a matrix of a SymbolicArithmetic.
const Term& term_of(const Matrix& x);
Matrix substituted(const Matrix& x, const Substitution& substitution);
/// With each outermost part replaced for which `replacement` gives a matrix.
Matrix rewritten(const Matrix& x, const std::function<Matrix(const Matrix&)>& replacement);
/// Each part of x once, after its operands.
void for_each_part(const Matrix& x, const std::function<void(const Matrix&)>& visit);

class SymbolicArithmetic final : public Arithmetic {
 public:
  SymbolicArithmetic() : Arithmetic("symbolic") {}

  /// Its name differs from that of every other size, index, letter and rule.
  Variable new_variable(const std::string& wanted) const;
  /// The index of a rule. It may share its name with another index.
  Variable new_local_variable(const std::string& wanted) const;
  bool is_local(Variable variable) const { return locals_.contains(variable); }
  const std::set<Variable>& locals() const { return locals_; }
  /// For a local one. No other size, index, letter or rule gets this name afterwards.
  void rename(Variable variable, const std::string& name) const {
    variable_names_[variable] = *names_.insert(name).first;
  }
  const std::string& name_of(Variable variable) const { return variable_names_[variable]; }
  bool has_name(const std::string& name) const { return names_.contains(name); }
  /// A name that nothing has yet.
  std::string reserve_name(const std::string& wanted) const;
  /// Of a rule that no formula uses.
  void release_name(const std::string& name) const { names_.erase(name); }
  /// The first of these letters that nothing has yet, or else the first with a number.
  std::string reserve_letter(std::string_view letters) const;
  /// These live as long as this arithmetic.
  Extent open_size(const std::string& name) const { return size_of(new_variable(name)); }
  Extent size_of(Variable variable) const;
  Rule& new_rule(const std::string& wanted) const;
  /// For a size that no blocks have made.
  Place place_of(Extent size) const;
  const std::map<Variable, Extent>& sizes() const { return sizes_; }

  Matrix letter(std::string name, Extent rows, Extent cols, Property property) const;
  Matrix index(Place place) const;
  Matrix term(const Rule& rule, Place place = {}) const;
  Matrix unit(Extent size, Place place) const;
  Matrix units(Extent size, Place place) const;
  Matrix number(Rational value) const;
  /// Lifts the limit on the size of formulas, for those that a search makes of them.
  void stop_counting() const { counts_terms_ = false; }

  Matrix named(const Matrix& x, std::string_view name) const override;
  Matrix size_as_number(Extent size) const override { return index(place_of(size)); }
  Matrix sqrt(const Matrix& scalar) const override { return make(Term::Kind::root, 1, 1, {scalar}); }
  Matrix trace(const Matrix& x) const override { return make(Term::Kind::trace, 1, 1, {x}); }
  Matrix from_exact(const Matrix& x) const override;
  Matrix zeros(Extent rows, Extent cols) const override { return make(Term::Kind::zero, rows, cols, {}); }
  Matrix identity(Extent size) const override { return make(Term::Kind::identity, size, size, {}); }
  Matrix add(const Matrix& x, const Matrix& y) const override {
    return make(Term::Kind::sum, x.height(), x.width(), {x, y});
  }
  Matrix negate(const Matrix& x) const override;
  Matrix scale(const Matrix& scalar, const Matrix& x) const override;
  Matrix divide(const Matrix& x, const Matrix& scalar) const override;
  Matrix multiply(const Matrix& x, const Matrix& y) const override;
  Matrix rearrange(const Matrix& x, Layout layout) const override;
  Matrix join(const std::vector<Matrix>& parts, Direction direction) const override;
  /// Asymmetry would make a claim an error and not false; trials find that, and the formula stands anyway.
  void require_symmetric(const Matrix& /*x*/, std::string_view /*name*/) const override {}
  bool prefers_inverse(Extent /*size*/) const override { return true; }
  std::shared_ptr<const Factorization> factor(const Matrix& x) const override;
  Matrix pseudoinverse(const Matrix& x) const override {
    return make(Term::Kind::pseudoinverse, x.width(), x.height(), {x});
  }

 private:
  Matrix make(Term::Kind kind, Extent rows, Extent cols, std::vector<Matrix> operands,
              Place place = {}) const;

  mutable std::deque<Extent::Open> open_sizes_;
  mutable std::map<Variable, Extent> sizes_;
  mutable std::deque<std::string> variable_names_{""};
  mutable std::set<Variable> locals_;
  mutable std::set<std::string> names_;
  mutable std::deque<Rule> rules_;
  mutable Index terms_made_ = 0;
  mutable bool counts_terms_ = true;
};

}  // namespace parseval
