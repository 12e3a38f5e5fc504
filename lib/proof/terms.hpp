// An arithmetic whose matrices are formulas. Whatever is written against Matrix, such as infer(), builds
// its own formula when it runs here, so a proof is about the very code that the other arithmetics run.
#pragma once

#include <deque>

#include "parseval/matrix/matrix.hpp"

namespace parseval {

/// What is known of a letter besides its shape.
enum class Property { none, symmetric, semidefinite, definite, invertible };

struct Term : Storage {
  enum class Kind {
    letter,
    number,
    identity,
    zero,
    named,  ///< Its operand, under the name that the user knows it by.
    sum,
    negative,
    scaled,  ///< A scalar times a matrix.
    product,
    transpose,
    inverse,
    pseudoinverse,
    across,
    down,
  };

  Term(const Arithmetic& arithmetic, Kind kind, Extent rows, Extent cols, std::vector<Matrix> operands = {})
      : Storage(arithmetic, rows, cols), kind(kind), operands(std::move(operands)) {}

  Kind kind;
  std::vector<Matrix> operands;
  std::string name;
  Rational number;
  Property property = Property::none;

  const Term& operand(std::size_t k) const;
};

/// For a matrix of a SymbolicArithmetic.
const Term& term_of(const Matrix& x);

class SymbolicArithmetic final : public Arithmetic {
 public:
  SymbolicArithmetic() : Arithmetic("symbolic") {}

  /// It lives as long as this arithmetic.
  Extent open_size(std::string name) const;

  Matrix letter(std::string name, Extent rows, Extent cols, Property property) const;
  Matrix named(const Matrix& x, std::string name) const;

  Matrix from_exact(const Matrix& x) const override;
  Matrix zeros(Extent rows, Extent cols) const override { return make(Term::Kind::zero, rows, cols, {}); }
  Matrix identity(Extent size) const override { return make(Term::Kind::identity, size, size, {}); }
  Matrix add(const Matrix& x, const Matrix& y) const override {
    return make(Term::Kind::sum, x.height(), x.width(), {x, y});
  }
  Matrix negate(const Matrix& x) const override {
    return make(Term::Kind::negative, x.height(), x.width(), {x});
  }
  Matrix scale(const Matrix& scalar, const Matrix& x) const override;
  Matrix divide(const Matrix& x, const Matrix& scalar) const override;
  Matrix multiply(const Matrix& x, const Matrix& y) const override {
    return make(Term::Kind::product, x.height(), y.width(), {x, y});
  }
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
  Matrix make(Term::Kind kind, Extent rows, Extent cols, std::vector<Matrix> operands) const;
  Matrix number(Rational value) const;

  mutable std::deque<Extent::Open> open_sizes_;
  mutable Index terms_made_ = 0;
};

}  // namespace parseval
