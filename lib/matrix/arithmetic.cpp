#include "parseval/matrix/arithmetic.hpp"

#include <fmt/format.h>

#include "parseval/numbers/decimal.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

Judgement Arithmetic::cannot_tell(std::string_view question) const {
  return {.reason = fmt::format("{} arithmetic cannot decide {}", name_, question)};
}

void Arithmetic::cannot(std::string_view question) const { throw Undecided(cannot_tell(question).reason); }

std::string Arithmetic::brief(const Surd& value) const { return short_text(value); }

Matrix Arithmetic::approximation(std::string_view function,
                                 const std::function<Rational(Index)>& /*compute*/) const {
  throw Undecided(fmt::format(
      "{} needs floating point; write float64(…) around it, or choose such an arithmetic", function));
}

Judgement Arithmetic::equal(const Matrix& /*x*/, const Matrix& /*y*/) const {
  return cannot_tell("whether two values are equal");
}
Judgement Arithmetic::ordered(const Matrix& /*x*/, Order /*order*/, const Matrix& /*y*/,
                              const Leeway& /*leeway*/) const {
  return cannot_tell("order");
}
Judgement Arithmetic::positive(const Matrix& /*square*/, Definiteness /*wanted*/,
                               const Leeway& /*leeway*/) const {
  return cannot_tell("definiteness");
}

Matrix Arithmetic::to_exact(const Matrix& /*x*/) const { cannot("the value of a number"); }
Matrix Arithmetic::block(const Matrix& /*x*/, Span /*rows*/, Span /*cols*/) const { cannot("entries"); }
Matrix Arithmetic::restrict_to(const Matrix& /*x*/, Region /*region*/) const { cannot("entries"); }
Matrix Arithmetic::kron(const Matrix& /*x*/, const Matrix& /*y*/) const { cannot("Kronecker products"); }
std::optional<Position> Arithmetic::first_difference(const Matrix& /*x*/, const Matrix& /*y*/) const {
  cannot("whether two values are equal");
}
Position Arithmetic::largest_entry(const Matrix& /*x*/) const { cannot("order"); }
Matrix Arithmetic::greatest_magnitude(const Matrix& x) const {
  const Position at = largest_entry(x);
  return absolute(block(x, {at.row, 1}, {at.col, 1}));
}
Matrix Arithmetic::apply(RealFunction /*function*/, const Matrix& /*scalar*/) const {
  cannot("transcendental functions");
}
Matrix Arithmetic::singular_values(const Matrix& /*x*/) const { cannot("singular values"); }
Matrix Arithmetic::eigenvalues(const Matrix& /*a*/, const Matrix& /*b*/) const { cannot("eigenvalues"); }
std::pair<Surd, Surd> Arithmetic::ends_of_spectrum(const Matrix& /*a*/) const { cannot("eigenvalues"); }
Matrix Arithmetic::matrix_function(RealFunction /*function*/, const Matrix& /*a*/) const {
  cannot("eigenvalues");
}
Matrix Arithmetic::log_determinant(const Matrix& /*a*/) const { cannot("transcendental functions"); }
Matrix Arithmetic::absolute(const Matrix& /*x*/) const { cannot("order"); }
Matrix Arithmetic::sqrt(const Matrix& /*scalar*/) const { cannot("square roots"); }
Matrix Arithmetic::shift(const Matrix& /*x*/, Index /*exponent*/) const { cannot("powers of two"); }
Matrix Arithmetic::determinant(const Matrix& /*x*/) const { cannot("determinants"); }
std::vector<Index> Arithmetic::independent_rows(const Matrix& /*x*/) const { cannot("rank"); }
Ldl Arithmetic::ldl(const Matrix& /*x*/) const { cannot("factorizations"); }
Matrix Arithmetic::cholesky(const Matrix& /*x*/) const { cannot("factorizations"); }

Arithmetic::StoppingTest Arithmetic::stopping_test(const Matrix& /*first_residual*/) const {
  return [this](const Matrix& residual, Index, Fall) { return is_zero(residual); };
}

}  // namespace parseval
