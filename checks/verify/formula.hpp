// Reads the formulas of a certificate, and expands them as it goes.
#pragma once

#include "algebra.hpp"

namespace verify {

inline bool is_in_name(unsigned char c) { return c >= 0x80 || c == '_' || c == '.' || std::isalnum(c) != 0; }
/// One that needs no backquotes.
inline bool is_name(const std::string& text) {
  return !text.empty() && (text[0] < '0' || text[0] > '9') &&
         std::all_of(text.begin(), text.end(), is_in_name);
}

/// What names and functions stand for.
class Meanings {
 public:
  virtual ~Meanings() = default;
  /// `index` is the text in [ ] behind it, if there is any.
  virtual Matrix name(const std::string& name, const std::optional<std::string>& index) = 0;
  /// Of inv, pinv, sqrt or trace. `text` is that of x.
  virtual Matrix function(const std::string& name, const Matrix& x, const std::string& text) = 0;
  /// Of unit or units.
  virtual Matrix coordinates(const std::string& name, const Dimension& size, const std::string& index) = 0;
  virtual void vet(const Dimension& /*size*/) const {}
};

class Formula {
 public:
  Formula(std::string text, Algebra& algebra, Meanings& meanings, int& depth)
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
      while (at_ < text_.size() && is_in_name(text_[at_])) ++at_;
    }
    if (at_ == start) fail();
    return text_.substr(start, at_ - start);
  }

  Parts parts() {
    Parts result{word()};
    while (accept("+")) result.push_back(word());
    for (const Dimension& part : result) meanings_.vet(part);
    return result;
  }

  std::string text_until(char end) {
    const std::size_t start = at_;
    at_ = text_.find(end, at_);
    if (at_ == std::string::npos) fail();
    return text_.substr(start, at_++ - start);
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
    for (Matrix result = suffixed();;) {
      if (accept("*")) {
        result = algebra_.product(result, suffixed());
      } else if (accept("/")) {
        result = algebra_.product(result, reciprocal());
      } else {
        return result;
      }
    }
  }

  Matrix reciprocal() {
    const std::size_t start = at_;
    const Matrix divisor = suffixed();
    require(divisor.is_scalar(), "a divisor is not a scalar");
    const auto number = divisor.number();
    return number && *number != 0 ? algebra_.identity({"1"}, 1 / *number) : applied("inv", divisor, start);
  }

  Matrix applied(const std::string& function, const Matrix& x, std::size_t start) {
    charge(10 * static_cast<double>(at_ - start));
    return meanings_.function(function, x, text_.substr(start, at_ - start));
  }

  /// X{k} is block k of X, counted row by row.
  Matrix suffixed() {
    for (Matrix result = atom();;) {
      if (accept("'")) {
        result = algebra_.transpose(result);
      } else if (accept("^")) {
        if (word() != "2") fail();
        result = algebra_.product(result, result);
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
    for (const std::string function : {"inv", "pinv", "sqrt", "trace"}) {
      if (!accept(function + "(")) continue;
      const std::size_t start = at_;
      const Matrix x = sum();
      return closed(applied(function, x, start));
    }
    for (const std::string function : {"unit", "units"}) {
      if (!accept(function + "(")) continue;
      const Dimension size = word();
      meanings_.vet(size);
      expect(",");
      return meanings_.coordinates(function, size, text_until(')'));
    }
    if (accept("eye(")) return closed(algebra_.identity(parts()));
    if (accept("zeros(")) {
      const Parts rows = parts();
      expect(",");
      return closed(Matrix(rows, parts()));
    }
    const std::string first = word();
    if (first[0] >= '0' && first[0] <= '9') return algebra_.identity({"1"}, fraction(first));
    return meanings_.name(first, accept("[") ? std::optional(text_until(']')) : std::nullopt);
  }

  std::string text_;
  std::size_t at_ = 0;
  Algebra& algebra_;
  Meanings& meanings_;
  int& depth_;
};

}  // namespace verify
