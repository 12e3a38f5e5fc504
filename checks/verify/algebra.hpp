// Block matrices of polynomials in letters with shapes. Two formulas that expand to the same thing here
// are equal for all matrices of those shapes, at every size.
#pragma once

#include <bit>
#include <functional>
#include <map>
#include <optional>

#include "work.hpp"

namespace verify {

using Dimension = std::string;  ///< "1" is the dimension of scalars.
using Parts = std::vector<Dimension>;
using Word = std::vector<std::size_t>;
/// A sorted list of 1×1 words, which commute with everything, times a word that holds no 1×1 stretch.
using Monomial = std::pair<std::vector<Word>, Word>;
using Polynomial = std::map<Monomial, Fraction>;

inline double weight(const Monomial& monomial) {
  double total = 150 + 30 * static_cast<double>(monomial.second.size());
  for (const Word& word : monomial.first) total += 60 + 30 * static_cast<double>(word.size());
  return total;
}

inline double weight(const Parts& parts) {
  double total = 0;
  for (const Dimension& part : parts) total += 40 + static_cast<double>(part.size());
  return total;
}

struct Matrix {
  Parts rows, cols;
  std::vector<Polynomial> blocks;  ///< Row by row.

  Matrix(Parts row_parts, Parts col_parts) : rows(std::move(row_parts)), cols(std::move(col_parts)) {
    if (rows.size() * cols.size() > 10'000) throw Unreadable("a matrix is past the limit of 10,000 blocks");
    blocks.resize(rows.size() * cols.size());
    pay();
  }
  Matrix(const Matrix& other) : rows(other.pay().rows), cols(other.cols), blocks(other.blocks) {}
  Matrix(Matrix&&) = default;
  Matrix& operator=(Matrix&&) = default;
  bool operator==(const Matrix& other) const {
    return pay().rows == other.rows && cols == other.cols && blocks == other.blocks;
  }

  /// For one pass over it.
  const Matrix& pay() const {
    double total = weight(rows) + weight(cols) + 60 * static_cast<double>(blocks.size());
    for (const Polynomial& block : blocks) {
      for (const auto& [monomial, coefficient] : block) total += weight(monomial) + 10 * words(coefficient);
    }
    charge(total);
    return *this;
  }
  bool is_scalar() const { return rows == Parts{"1"} && cols == rows; }
  /// The number that it is, if it is one.
  std::optional<Fraction> number() const {
    if (!is_scalar() || blocks[0].size() != blocks[0].count({})) return std::nullopt;
    return blocks[0].empty() ? Fraction(0) : blocks[0].begin()->second;
  }
  Matrix block(std::size_t k) const {
    Matrix result({rows[k / cols.size()]}, {cols[k % cols.size()]});
    result.blocks[0] = blocks[k];
    result.pay();
    return result;
  }
};

class Algebra {
 public:
  /// A matrix of new letters, one for each block.
  Matrix unknown(const Parts& rows, const Parts& cols, bool symmetric) {
    Matrix result(rows, cols);
    for (std::size_t k = 0; k < result.blocks.size(); ++k) {
      const std::size_t letter = letters_.size();
      charge(2 * weight(Parts{rows[k / cols.size()], cols[k % cols.size()]}));
      letters_.push_back({rows[k / cols.size()], cols[k % cols.size()], symmetric ? letter : letter + 1});
      if (!symmetric) letters_.push_back({letters_[letter].cols, letters_[letter].rows, letter});
      add(result.blocks[k], {{}, {letter}}, 1);
    }
    return result;
  }

  Matrix identity(const Parts& parts, const Fraction& factor = 1) {
    Matrix result(parts, parts);
    for (std::size_t k = 0; k < parts.size(); ++k) add(result.blocks[k * parts.size() + k], {}, factor);
    return result;
  }

  Matrix sum(Matrix x, const Matrix& y, int sign = 1) {
    require(x.rows == y.pay().rows && x.cols == y.cols, "the shapes of a sum or an equation differ");
    for (std::size_t k = 0; k < x.blocks.size(); ++k) {
      for (const auto& [monomial, coefficient] : y.blocks[k])
        add(x.blocks[k], monomial, sign < 0 ? -coefficient : coefficient);
    }
    return x;
  }

  Matrix product(const Matrix& x, const Matrix& y) {
    if (y.is_scalar() && !x.is_scalar()) return product(y, x);
    require(x.is_scalar() || x.cols == y.rows, "the shapes of a product do not fit");
    Matrix result(x.is_scalar() ? y.rows : x.rows, y.cols);
    const std::size_t width = y.cols.size();
    charge(weight(x.cols) + 10 * static_cast<double>(result.blocks.size() * x.cols.size()));
    for (std::size_t at = 0; at < result.blocks.size(); ++at) {
      if (x.is_scalar()) add_product(result.blocks[at], x.blocks[0], y.blocks[at]);
      for (std::size_t k = 0; k < x.cols.size() && !x.is_scalar(); ++k) {
        add_product(result.blocks[at], x.blocks[at / width * x.cols.size() + k],
                    y.blocks[k * width + at % width]);
      }
    }
    return result;
  }

  Matrix transpose(const Matrix& x) {
    Matrix result(x.cols, x.rows);
    for (std::size_t k = 0; k < x.blocks.size(); ++k) {
      Polynomial& target = result.blocks[k % x.cols.size() * x.rows.size() + k / x.cols.size()];
      for (const auto& [monomial, coefficient] : x.blocks[k])
        add(target, {monomial.first, mirror(monomial.second)}, coefficient);
    }
    return result;
  }

  /// `size` gives the scalar that a dimension is. A word with no 1×1 stretch in any rotation joins the
  /// scalars as the least of its rotations and their transposes.
  Matrix trace(const Matrix& x, const std::function<Matrix(const Dimension&)>& size) {
    require(x.rows == x.cols, "a matrix that is not square has no trace");
    Matrix result({"1"}, {"1"});
    for (std::size_t k = 0; k < x.rows.size(); ++k) {
      for (const auto& [monomial, coefficient] : x.blocks[k * x.rows.size() + k]) {
        auto [scalars, word] = monomial;
        const auto start = std::find_if(word.begin(), word.end(),
                                        [&](std::size_t letter) { return letters_[letter].rows == "1"; });
        if (word.empty()) {
          add_product(result.blocks[0], {{monomial, coefficient}}, size(x.rows[k]).blocks[0]);
        } else if (start != word.end()) {
          std::rotate(word.begin(), start, word.end());
          add(result.blocks[0], {scalars, word}, coefficient);
        } else {
          scalars.push_back(word);
          for (std::size_t turn = 0; turn < word.size(); ++turn) {
            charge(weight(monomial));
            std::rotate(word.begin(), word.begin() + 1, word.end());
            scalars.back() = std::min({scalars.back(), word, mirror(word)});
          }
          add(result.blocks[0], {scalars, {}}, coefficient);
        }
      }
    }
    return result;
  }

  static Matrix stack(const Matrix& above, const Matrix& below) {
    require(above.cols == below.cols, "the shapes of two blocks do not fit");
    Parts rows = above.rows;
    rows.insert(rows.end(), below.rows.begin(), below.rows.end());
    Matrix result(rows, above.pay().cols);
    below.pay();
    std::copy(below.blocks.begin(), below.blocks.end(),
              std::copy(above.blocks.begin(), above.blocks.end(), result.blocks.begin()));
    return result;
  }

 private:
  struct Letter {
    Dimension rows, cols;
    std::size_t transpose;
  };

  Word mirror(const Word& word) const {
    Word result(word.rbegin(), word.rend());
    for (std::size_t& letter : result) letter = letters_[letter].transpose;
    return result;
  }

  /// Moves each 1×1 stretch of the word among the scalars, as the lesser of itself and its transpose.
  void add(Polynomial& sum, const Monomial& monomial, const Fraction& coefficient) {
    if (monomial.first.size() + monomial.second.size() > 2'000'000)
      throw Unreadable("a product is past the limit of 2,000,000 letters");
    // Finding its place in the sum takes a comparison for each bit of the sum's size.
    charge(weight(monomial) + 50 * static_cast<double>(std::bit_width(sum.size())));
    Monomial normal{monomial.first, {}};
    Word loop;
    for (const std::size_t letter : monomial.second) {
      (loop.empty() && letters_[letter].rows != "1" ? normal.second : loop).push_back(letter);
      if (loop.empty() || letters_[letter].cols != "1") continue;
      normal.first.push_back(std::min(loop, mirror(loop)));
      loop.clear();
    }
    normal.second.insert(normal.second.end(), loop.begin(), loop.end());
    std::sort(normal.first.begin(), normal.first.end());
    const auto term = sum.try_emplace(std::move(normal)).first;
    increase(term->second, coefficient);
    if (term->second == 0) sum.erase(term);
  }

  void add_product(Polynomial& sum, const Polynomial& x, const Polynomial& y) {
    for (const auto& [left, a] : x) {
      for (const auto& [right, b] : y) {
        Monomial both = left;
        both.first.insert(both.first.end(), right.first.begin(), right.first.end());
        both.second.insert(both.second.end(), right.second.begin(), right.second.end());
        add(sum, both, times(a, b));
      }
    }
  }

  std::vector<Letter> letters_;
};

}  // namespace verify
