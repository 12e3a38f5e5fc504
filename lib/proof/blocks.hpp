// Formulas as block matrices of polynomials.
#pragma once

#include "parseval/proof/polynomial.hpp"
#include "parseval/proof/terms.hpp"

namespace parseval {

struct Blocks {
  std::vector<Extent> rows;
  std::vector<Extent> cols;
  std::vector<Polynomial> entries;  ///< Row by row.

  Polynomial& operator()(std::size_t i, std::size_t j) { return entries[i * cols.size() + j]; }
  const Polynomial& operator()(std::size_t i, std::size_t j) const { return entries[i * cols.size() + j]; }
};

Blocks zero_blocks(std::vector<Extent> rows, std::vector<Extent> cols);
/// x + factor · y
Blocks sum(Blocks x, const Blocks& y, const Rational& factor);
bool same(const Blocks& x, const Blocks& y);

/// Multiplies out sums, products, transposes and blocks. The rest is for a derived class to name.
class Expander {
 public:
  Expander() = default;
  Expander(const Expander&) = delete;
  Expander& operator=(const Expander&) = delete;
  virtual ~Expander() = default;

  /// The term must outlive this object.
  const Blocks& of(const Term& term);
  Blocks difference(const Matrix& left, const Matrix& right);
  Alphabet& alphabet() { return alphabet_; }

 protected:
  virtual Blocks atom(const Term& term) = 0;
  Blocks transposed(const Blocks& x) const;
  /// By their names in a certificate, the equations that make z the inverse or the pseudoinverse of x.
  std::vector<std::pair<std::string, Blocks>> equations_of(Term::Kind kind, const Blocks& x,
                                                           const Blocks& z) const;

  Alphabet alphabet_;
  std::map<const Term*, Blocks> known_;

 private:
  Blocks compute(const Term& term);
  Blocks product(const Blocks& x, const Blocks& y) const;
};

}  // namespace parseval
