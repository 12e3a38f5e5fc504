// The equations that define an inverse, and Penrose's four.
#pragma once

#include "../algebra.hpp"

namespace verify {

inline bool is_about_pinv(const std::string& rule) { return rule.find("pinv") != std::string::npos; }

/// The difference of the sides of `rule`, where z is the inverse or the pseudoinverse of x.
inline Matrix inverse_equation(Algebra& algebra, const std::string& rule, const Matrix& x, const Matrix& z) {
  const Matrix xz = algebra.product(x, z);
  const Matrix zx = algebra.product(z, x);
  if (rule == "inv(X) * X == I") return algebra.sum(zx, algebra.identity(x.rows), -1);
  if (rule == "X * inv(X) == I") return algebra.sum(xz, algebra.identity(x.rows), -1);
  if (rule == "X * pinv(X) * X == X") return algebra.sum(algebra.product(xz, x), x, -1);
  if (rule == "pinv(X) * X * pinv(X) == pinv(X)") return algebra.sum(algebra.product(zx, z), z, -1);
  if (rule == "(X * pinv(X))' == X * pinv(X)") return algebra.sum(algebra.transpose(xz), xz, -1);
  require(rule == "(pinv(X) * X)' == pinv(X) * X", in_quotes(rule) + " is no premise");
  return algebra.sum(algebra.transpose(zx), zx, -1);
}

}  // namespace verify
