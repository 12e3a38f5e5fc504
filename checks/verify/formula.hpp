// Reads the formulas of a certificate, and expands them as it goes.
#pragma once

#include <functional>

#include "algebra.hpp"

namespace verify {

/// What names and inverses stand for.
struct Meanings {
  std::function<Matrix(const std::string& name)> name;
  std::function<Matrix(const Matrix& x, bool pseudo, const std::string& text)> inverse;
};

class Formula {
 public:
  Formula(std::string text, Algebra& algebra, const Meanings& meanings, int& depth)
      : text_(std::move(text)), algebra_(algebra), meanings_(meanings), depth_(depth) {
    charge(static_cast<double>(text_.size()));
  }

  Matrix value() { return ended(sum()); }
  /// For "X == Y": X − Y.
  Matrix difference() {
    const Matrix left = sum();
    expect("==");
    return ended(algebra_.sum(left, sum(), -1));
  }
  Dimension dimension() { return ended(word()); }

 private:
  template <class T>
  T ended(T result) {
    skip_spaces();
    if (at_ != text_.size()) fail();
    return result;
  }
  [[noreturn]] void fail() const { throw Unreadable("cannot read the formula " + in_quotes(text_)); }
  void skip_spaces() { at_ = std::min(text_.find_first_not_of(' ', at_), text_.size()); }
  bool accept(const std::string& symbol) {
    skip_spaces();
    if (text_.compare(at_, symbol.size(), symbol) != 0) return false;
    at_ += symbol.size();
    return true;
  }
  void expect(const std::string& symbol) {
    if (!accept(symbol)) fail();
  }

  /// A name, a name in backquotes, or digits.
  std::string word() {
    skip_spaces();
    const std::size_t start = at_;
    if (accept("`")) {
      at_ = text_.find('`', at_);
      if (at_++ == std::string::npos) fail();
    } else {
      const auto in_name = [](unsigned char c) { return c >= 0x80 || c == '_' || std::isalnum(c) != 0; };
      while (at_ < text_.size() && in_name(text_[at_])) ++at_;
    }
    if (at_ == start) fail();
    return text_.substr(start, at_ - start);
  }

  Parts parts() {
    Parts result{word()};
    while (accept("+")) result.push_back(word());
    return result;
  }

  Matrix sum() {
    if (++depth_ > 1000) throw Unreadable("formulas are nested past the limit of 1,000 levels");
    const bool negative = accept("-");
    Matrix result = product();
    if (negative) result = algebra_.sum(Matrix(result.rows, result.cols), result, -1);
    for (int sign = 0; (sign = accept("+") ? 1 : accept("-") ? -1 : 0) != 0;)
      result = algebra_.sum(std::move(result), product(), sign);
    --depth_;
    return result;
  }

  Matrix product() {
    Matrix result = suffixed();
    while (accept("*")) result = algebra_.product(result, suffixed());
    return result;
  }

  /// X{k} is block k of X, counted row by row.
  Matrix suffixed() {
    for (Matrix result = atom();;) {
      if (accept("'")) {
        result = algebra_.transpose(result);
      } else if (accept("{")) {
        result = result.block(position(Json::parse(word()), result.blocks.size(), "a block"));
        expect("}");
      } else {
        return result;
      }
    }
  }

  Matrix closed(Matrix result) {
    expect(")");
    return result;
  }

  Matrix blocks() {
    Matrix result = sum();
    if (accept(";")) {
      do result = Algebra::stack(result, sum());
      while (accept(";"));
    } else {
      while (accept(","))
        result = algebra_.transpose(Algebra::stack(algebra_.transpose(result), algebra_.transpose(sum())));
    }
    expect("]");
    return result;
  }

  Matrix atom() {
    if (accept("(")) return closed(sum());
    if (accept("[")) return blocks();
    if (const bool pseudo = accept("pinv("); pseudo || accept("inv(")) {
      const std::size_t start = at_;
      const Matrix x = sum();
      charge(10 * static_cast<double>(at_ - start));
      return closed(meanings_.inverse(x, pseudo, text_.substr(start, at_ - start)));
    }
    if (accept("eye(")) return closed(algebra_.identity(parts()));
    if (accept("zeros(")) {
      const Parts rows = parts();
      expect(",");
      return closed(Matrix(rows, parts()));
    }
    const std::string first = word();
    if (first[0] < '0' || first[0] > '9') return meanings_.name(first);
    return algebra_.identity({"1"}, fraction(accept("/") ? first + "/" + word() : first));
  }

  std::string text_;
  std::size_t at_ = 0;
  Algebra& algebra_;
  const Meanings& meanings_;
  int& depth_;
};

}  // namespace verify
