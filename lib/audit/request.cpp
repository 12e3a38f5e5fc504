#include "parseval/audit/request.hpp"

#include <fmt/format.h>

#include "parseval/arithmetics/floating/float64.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/solvers/preconditioner.hpp"

namespace parseval::auditing {
namespace {

Matrix rounded(const Matrix& x) { return x ? convert(x, float64_arithmetic()) : x; }

Vector values_of(const Matrix& x, std::string_view name) {
  const auto& values = float64_entries(x).values;
  Vector all(values.data(), values.size());
  if (!is_finite(all)) throw Invalid(fmt::format("{} has an entry that is NaN or infinite in float64", name));
  return all;
}

/// A row serves as a column.
Vector vector_of(const Matrix& x, Index size, std::string_view name) {
  const Matrix column = x.rows() == 1 ? transpose(x) : x;
  require_shape(column, size, 1, name);
  values_of(column, name);
  return column_of(column, 0);
}

/// Nothing for a symmetric matrix. One that is so only to rounding is what its solver had, so it may stand.
Matrix asymmetry_of(const Matrix& x, std::string_view name, const Precision& precision) {
  const Arithmetic& arithmetic = x.arithmetic();
  if (arithmetic.is_symmetric(x) == Answer::yes) return {};
  Matrix gap = arithmetic.absolute(x - transpose(x));
  if (values_of(gap, name).max() > std::sqrt(precision.epsilon) * std::abs(values_of(x, name)).max())
    require_symmetric(x, name);
  return gap;
}

Matrix k_inverse_of(const AuditOptions& options, MethodFamily family, Index size,
                    const Precision& precision) {
  if (options.precond && options.precond_inverse)
    throw Invalid("give the preconditioner as K or as K⁻¹, not as both");
  const Matrix& given = options.precond ? options.precond : options.precond_inverse;
  if (!given) return {};
  constexpr std::string_view name = "the preconditioner";
  require_shape(given, size, size, name);
  if (given.storage().implicit() == nullptr) {
    values_of(given, name);
    if (family != MethodFamily::gmres && family != MethodFamily::bicgstab)
      asymmetry_of(given, name, precision);
  }
  try {
    return options.precond ? Preconditioner::general(given, size).inverse() : given;
  } catch (const Undefined&) {
    throw Invalid("the preconditioner is singular");
  }
}

Subject plain_reading(MethodFamily family, const Matrix& a, const Matrix& b, const Matrix& iterates,
                      const AuditOptions& options) {
  if (family != MethodFamily::lsqr) require_square(a, "A");
  if (a.rows() == 0 || a.cols() == 0) throw Invalid("A has no entries");
  if (options.restart && (*options.restart < 1 || family == MethodFamily::bicgstab))
    throw Invalid(family == MethodFamily::bicgstab ? "bicgstab takes no restart"
                                                   : "restart must be at least 1");
  const Index n = a.cols();
  if (iterates.rows() != n && iterates.cols() != n && iterates.rows() * iterates.cols() != 0)
    throw Invalid(
        fmt::format("the iterates are a {} matrix, but each must have {} entries, as a column or as a row",
                    iterates.shape(), n));
  Subject subject;
  subject.family = family;
  subject.precision = Precision::of_iterates(iterates, options.format);
  subject.iterates = iterates.rows() * iterates.cols() == 0 ? zeros(a.arithmetic(), n, 0) : iterates;
  subject.in_rows = subject.iterates.rows() != n;
  subject.k_inverse = k_inverse_of(options, family, n, subject.precision);
  subject.from_the_left = family == MethodFamily::gmres;
  subject.restart = options.restart.value_or(Arithmetic::unlimited);

  const int a_exponent = exponent_of(values_of(a, "A"));
  if (const Matrix gap = needs_symmetry(family) ? asymmetry_of(a, "A", subject.precision) : Matrix())
    subject.asymmetry = shifted(gap, -a_exponent);
  subject.a = shifted(a, -a_exponent);
  subject.a_transposed = needs_symmetry(family) && !subject.asymmetry ? subject.a : transpose(subject.a);
  subject.magnitudes = a.arithmetic().absolute(subject.a);
  const Vector right_side = vector_of(b, a.rows(), "b");
  const Vector start = options.x0 ? vector_of(options.x0, n, "the start") : Vector(n);
  const int b_exponent = exponent_of(std::abs(right_side) + std::abs(a * start));
  subject.x_exponent = a_exponent - b_exponent;
  subject.b = times_power_of_two(right_side, -b_exponent);
  subject.start = times_power_of_two(start, subject.x_exponent);
  return subject;
}

/// A first vector that is the start, but for the digits that its file lost.
bool opens_with_the_start(const Subject& subject) {
  const double absolute = std::ldexp(subject.precision.absolute, subject.x_exponent);
  return (std::abs(subject.iterate(1) - subject.start) <=
          subject.precision.relative * std::abs(subject.start) + absolute)
      .min();
}

}  // namespace

AuditOptions in_float64(AuditOptions options) {
  for (Matrix* const x : {&options.x0, &options.precond, &options.precond_inverse}) *x = rounded(*x);
  return options;
}

std::vector<Subject> readings_of(MethodFamily family, const Matrix& a, const Matrix& b,
                                 const Matrix& iterates, const AuditOptions& options) {
  const Subject plain = plain_reading(family, rounded(a).formed(), rounded(b), rounded(iterates), options);
  std::vector<Subject> readings;
  for (const bool transposed : {false, true}) {
    if (transposed && !(plain.iterates.is_square() && plain.steps() > 1)) break;
    Subject as_given = plain;
    as_given.in_rows = plain.in_rows || transposed;
    Subject after_the_start = as_given;
    after_the_start.skipped = 1;
    const bool opens_with_it = plain.steps() > 0 && opens_with_the_start(as_given);
    if (opens_with_it) readings.push_back(after_the_start);
    readings.push_back(as_given);
    // A method with no memory goes on rightly from any point, so a wrong first step would pass as its start.
    const bool has_memory = family != MethodFamily::steepest && plain.restart > 1;
    if (!opens_with_it && !options.x0 && has_memory && plain.steps() > 1 && is_finite(as_given.iterate(1))) {
      after_the_start.start = as_given.iterate(1);
      readings.push_back(std::move(after_the_start));
    }
  }
  const auto double_them = [&](bool Subject::*setting) {
    for (std::size_t k = 0, count = readings.size(); k < count; ++k) {
      Subject other = readings[k];
      other.*setting = !(other.*setting);
      readings.push_back(std::move(other));
    }
  };
  if (plain.k_inverse && (family == MethodFamily::gmres || family == MethodFamily::bicgstab))
    double_them(&Subject::from_the_left);
  if (family == MethodFamily::gmres && options.restart > 1) double_them(&Subject::by_cycles);
  return readings;
}

}  // namespace parseval::auditing
